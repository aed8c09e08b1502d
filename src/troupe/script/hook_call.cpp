#include "troupe/script/hook_call.hpp"

#include "troupe/script/hash.hpp"
#include "troupe/vm/fault.hpp"

#include <utility>

namespace troupe::script {
namespace {

constexpr std::size_t bytes_per_command = 256;
/// A call adds to `Pass::hoarded` each time that it has queued another such part of the limit.
constexpr std::uint64_t parts_of_limit = 32;

template <class T>
std::expected<void, std::string> outcome_of(const Scene::Result<T>& result) {
    if (result) return {};
    return std::unexpected{result.error().message};
}

} // namespace

void HookCall::end() {
    if (spoiled_at_ && !is_finite(transform())) [[unlikely]] {
        fail(spoiled_at_->file->error(spoiled_at_->span, Phase::Runtime, "NonFiniteTransform",
                                      "this leaves NaN or infinity in the entity's transform"),
             false);
        return;
    }
    spoiled_at_.reset();
    if (!origin_.caller) [[likely]]
        return;
    origin_ = {};
    if (call_.hoarded != 0) pass_->hoarded -= call_.hoarded;
    if (call_.weight != 0) pass_->commands += call_.weight;
    if (call_.spawns != 0) pass_->spawns.fetch_add(call_.spawns, std::memory_order_relaxed);
    if (call_.is_leaving) call_.group->set_enabled(call_.row, false);
}

void HookCall::fail(Diagnostic cause, bool passed_limit) {
    if (call_.has_edited) transforms_->edit()[call_.row] = original_;
    queue_->roll_back(queue_->command_count() - call_.commands);
    if (call_.hoarded != 0) pass_->hoarded -= call_.hoarded;

    ScriptUnit& script = call_.group->script();
    if (passed_limit) script.past_limit.fetch_add(1, std::memory_order_relaxed);
    if (!last_error_ || last_error_->diagnostic != cause || last_error_->script != script.path()) {
        last_error_ = std::make_shared<const ScriptError>(script.path(), std::move(cause));
    }
    call_.group->pause(call_.row, last_error_);
    failures_->add({.first = next_origin().caller, .error = last_error_, .passed_limit = passed_limit});
    spoiled_at_.reset();
    origin_ = {};
}

Entity HookCall::entity() const {
    return pass_->scene.entity_of(handle());
}

std::uint64_t HookCall::entity_index() const {
    return pass_->scene.creation_number(handle()).value_or(0);
}

Transform& HookCall::edit(bool finite) {
    Transform& row = transforms_->edit()[call_.row];
    if (!std::exchange(call_.has_edited, true)) original_ = row;
    if (!finite && !spoiled_at_) [[unlikely]]
        spoiled_at_ = call_.locator->place();
    return row;
}

const Origin& HookCall::next_origin() {
    if (!origin_.caller) origin_.caller = call_.group->caller(call_.row, call_.hook, pass_->scene);
    ++origin_.sequence;
    return origin_;
}

void HookCall::log(LogLevel level, std::string_view text) {
    queue_->push_line(next_origin(), level, text);
}

bool HookCall::is_alive(const Who& who) const {
    return who.find_in(pass_->scene).has_value();
}

void HookCall::queue(Command command, std::size_t held_bytes) {
    call_.weight += 1 + (held_bytes / bytes_per_command);
    // Read before `hoarded`, the reverse of the order in `end`, so that no call is counted in both.
    std::uint64_t total = pass_->commands + call_.weight;
    if (const std::uint64_t more = call_.weight - call_.hoarded; more > pass_->limits.commands / parts_of_limit) {
        total += pass_->hoarded.fetch_add(more) - std::exchange(call_.hoarded, call_.weight);
    }
    if (total > pass_->limits.commands) {
        vm::fail_limit("CommandLimit", "the commands queued in one frame", pass_->limits.commands, "commands");
    }
    queue_->push(next_origin(), std::move(command), call_.locator->place());
    ++call_.commands;
}

Entity HookCall::spawn(std::string name) {
    const std::uint64_t pending = ++call_.spawns + pass_->spawns.load(std::memory_order_relaxed);
    if (auto room = pass_->scene.check_room(pending); !room) {
        throw vm::Fault{.kind = vm::Fault::Kind::Limit,
                        .code = std::move(room.error().code),
                        .message = std::move(room.error().message),
                        .hint = std::move(room.error().hint)};
    }
    // The spawn is counted by pass, hook and call order. A plain count would have to be kept for each instance, and
    // would start again with a restart and so give a dead entity's id to a newcomer.
    const std::uint64_t spawner = mix(entity().id, call_.group->slot());
    const std::uint64_t count = mix(mix(pass_->stamp, std::to_underlying(call_.hook)), call_.spawns);
    const Entity id{mix(spawner, count) | chosen_id_bit};
    const std::size_t held_bytes = name.size();
    queue([id, name = std::move(name)](Scene& scene) { return outcome_of(scene.spawn({.name = name, .id = id})); },
          held_bytes);
    return id;
}

void HookCall::despawn_self() {
    if (call_.is_leaving) return;
    queue(
        [self = entity()](Scene& scene) -> std::expected<void, std::string> {
            scene.despawn(self);
            return {};
        },
        0);
    call_.is_leaving = true;
}

} // namespace troupe::script
