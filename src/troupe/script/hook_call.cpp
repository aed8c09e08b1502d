#include "troupe/script/hook_call.hpp"

#include "troupe/base/derived_limits.hpp"
#include "troupe/base/operation_rates.hpp"
#include "troupe/base/random_stream.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/own_handle.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/world/scene_state.hpp"

#include <typeinfo>
#include <utility>

namespace troupe::script {
namespace {

constexpr std::size_t bytes_per_command = 256;
/// A call adds to `Pass::hoarded` each time that it has queued another such part of the limit.
constexpr std::uint64_t parts_of_limit = 32;
/// A worker keeps at most this small a part of either limit to itself.
constexpr std::uint64_t unpublished_parts_of_limit = 4096;

} // namespace

Handle own_handle(const WorldContext& world) {
    if (typeid(world) != typeid(HookCall)) return world.scene().handle_of(world.entity());
    const Handle handle = static_cast<const HookCall&>(world).handle();
    return detail::SceneState::of(world.scene()).table.contains(handle) ? handle : Handle::Null;
}

bool is_own(const WorldContext& world, Handle handle) {
    if (typeid(world) != typeid(HookCall)) return handle == own_handle(world);
    return static_cast<const HookCall&>(world).is_own(handle);
}

bool HookCall::is_own(Handle other) const {
    if (call_.lanes != nullptr) call_.lanes->note_compared(other);
    return other == group_->handles()[call_.row];
}

bool HookCall::end() {
    if (spoiled_at_ && !is_finite(transform())) [[unlikely]] {
        fail(spoiled_at_->file->error(spoiled_at_->span, Phase::Runtime, "NonFiniteTransform",
                                      "this leaves NaN or infinity in the entity's transform"),
             false);
        return false;
    }
    spoiled_at_.reset();
    if (origin_.caller) origin_.caller.reset();
    if (!call_.has_queued) [[likely]]
        return true;
    if (call_.hoarded != 0) pass_->hoarded -= call_.hoarded;
    unpublished_weight_ += call_.weight;
    unpublished_spawns_ += call_.spawns;
    if (unpublished_weight_ > pass_->limits.commands / unpublished_parts_of_limit ||
        unpublished_spawns_ > pass_->limits.entities / unpublished_parts_of_limit) {
        publish();
    }
    if (call_.is_leaving) group_->set_enabled(call_.row, false, pass_->clock);
    return true;
}

void HookCall::publish() {
    if (unpublished_weight_ == 0) return;
    pass_->commands += std::exchange(unpublished_weight_, 0);
    pass_->spawns.fetch_add(std::exchange(unpublished_spawns_, 0), std::memory_order_relaxed);
}

void HookCall::undo() {
    if (call_.has_edited) transforms_->edit()[call_.row] = original_;
    if (call_.has_queued) queue_->drop_call();
    if (call_.hoarded != 0) pass_->hoarded -= call_.hoarded;
    spoiled_at_.reset();
    begin(call_.row, call_.site);
}

void HookCall::fail(Diagnostic cause, bool passed_limit) {
    undo();
    ScriptUnit& script = group_->script();
    if (passed_limit) script.past_limit.fetch_add(1, std::memory_order_relaxed);
    if (!last_error_ || last_error_->diagnostic != cause || last_error_->script != script.path()) {
        last_error_ = std::make_shared<const ScriptError>(script.path(), std::move(cause));
    }
    group_->pause(call_.row, last_error_);
    failures_->add({.first = next_origin().caller, .error = last_error_, .passed_limit = passed_limit});
    origin_.caller.reset();
}

bool HookCall::suspend(ScriptHook hook, double seconds, std::int64_t token) {
    Agenda& agenda = group_->assure_agenda();
    if (agenda.wait_count(call_.row) >= pass_->limits.waits) {
        try {
            vm::fail_limit("WaitLimit", "the calls that this instance has waiting", pass_->limits.waits, "waits");
        } catch (const vm::Fault& fault) {
            const ScriptPlace here = call_.site->place();
            fail(here.file->error(here.span, Phase::Runtime, fault.code, fault.message, fault.hint), true);
        }
        return false;
    }
    if (!end()) return false;
    agenda.add_wait(call_.row, {pass_->clock + Agenda::length_of(seconds), pass_->frame, token, hook});
    return true;
}

void HookCall::rehearse(FunctionRef<void()> work) {
    const std::size_t row = call_.row;
    // Most scripts never draw a number, and need no streams.
    const bool had_stream = group_->has_random_streams();
    const auto first_state = [&] { return group_->first_random_state(row, pass_->app); };
    const std::uint64_t state = had_stream ? std::exchange(group_->random_streams(pass_->app)[row], first_state()) : 0;
    const auto forget = [&] {
        undo();
        if (group_->has_random_streams()) group_->random_streams(pass_->app)[row] = had_stream ? state : first_state();
    };
    call_.is_rehearsal = true;
    try {
        work();
    } catch (...) {
        forget();
        throw;
    }
    forget();
}

Entity HookCall::entity() const {
    const Entity entity = pass_->scene.entity_of(handle());
    if (entity) [[likely]]
        return entity;
    const auto departed = pass_->departed.find(handle());
    return departed != pass_->departed.end() ? departed->second : Entity{};
}

std::uint64_t HookCall::entity_index() const {
    return pass_->scene.creation_number(handle()).value_or(0);
}

const void* HookCall::find_component(std::type_index type) const {
    const detail::Column* column = detail::SceneState::of(pass_->scene).find_column(type);
    return column != nullptr && column->has(handle()) ? column->store->find(handle()) : nullptr;
}

Transform HookCall::transform() const {
    return call_.lanes != nullptr ? call_.lanes->transform_of(own_row()) : transforms_->read()[call_.row];
}

Transform& HookCall::edit(bool finite) {
    Transform& row = transforms_->edit()[call_.row];
    if (!std::exchange(call_.has_edited, true)) original_ = row;
    if (!finite && !spoiled_at_) [[unlikely]]
        spoiled_at_ = call_.site->place();
    return row;
}

std::uint64_t HookCall::random_bits() {
    return random_bits_at(group_->random_streams(pass_->app)[call_.row] += random_step);
}

void HookCall::seed_random(std::uint64_t seed) {
    group_->random_streams(pass_->app)[call_.row] = mix(pass_->app.seed(), seed);
}

void HookCall::start_timer(std::string_view name, double seconds, bool repeats) {
    if (call_.is_rehearsal) return;
    const Limits& limits = pass_->limits;
    stop_timer(name);
    Agenda& agenda = group_->assure_agenda();
    if (agenda.timer_count(call_.row) >= limits.timers) {
        vm::fail_limit("TimerLimit", "the timers of this instance", limits.timers, "timers");
    }
    const ScriptUnit& script = group_->script();
    const std::uint64_t held = script.agendas.timer_bytes.load(std::memory_order_relaxed) + name.size();
    if (held > heap_bytes_for(limits, script.instances)) {
        vm::fail_limit("HeapLimit", "the memory of this script's timers", limits.heap_bytes, "heap_bytes");
    }
    agenda.start_timer(call_.row, name, pass_->clock, seconds, repeats);
}

void HookCall::stop_timer(std::string_view name) {
    Agenda* agenda = group_->agenda();
    if (agenda == nullptr || call_.is_rehearsal) return;
    charge(agenda->timer_count(call_.row) / items_per_operation);
    agenda->stop_timer(call_.row, name);
}

std::vector<std::string> HookCall::timers_finished() const {
    if (group_->agenda() == nullptr) return {};
    const std::span<const std::string> names = group_->agenda()->finished(own_row(), pass_->frame);
    return {names.begin(), names.end()};
}

// The start pass takes the slots in turn, and transforms land between them.
std::uint64_t HookCall::pass_stamp() const {
    return (pass_->stamp + (std::uint64_t{group_->slot()} << 1U)) | 1U;
}

const Origin& HookCall::next_origin() {
    if (!origin_.caller) origin_.caller = group_->caller(call_.row, pass_->scene);
    ++origin_.sequence;
    return origin_;
}

void HookCall::log(LogLevel level, std::string_view text) {
    if (!call_.is_rehearsal) queue_->push_line(next_origin(), level, text, call_.site->place());
}

void HookCall::queue(Command command, std::size_t held_bytes) {
    queue_packed(*this, std::move(command), held_bytes);
}

void HookCall::take(const PackedCommand& command, std::size_t held_bytes) {
    call_.weight += 1 + (held_bytes / bytes_per_command);
    // Read before `hoarded`, the reverse of the order in `end`, so that no call is counted in both.
    std::uint64_t total = pass_->commands + unpublished_weight_ + call_.weight;
    if (const std::uint64_t more = call_.weight - call_.hoarded; more > pass_->limits.commands / parts_of_limit) {
        total += pass_->hoarded.fetch_add(more) - std::exchange(call_.hoarded, call_.weight);
    }
    if (total > pass_->limits.commands) {
        vm::fail_limit("CommandLimit", "the commands and message deliveries of one frame", pass_->limits.commands,
                       "commands");
    }
    if (!call_.has_queued) {
        const detail::SceneState& scene = detail::SceneState::of(pass_->scene);
        Turn turn{.slot = group_->slot()};
        Speaker speaker{.script = &group_->script(), .entity_id = scene.table.entity_of(handle())};
        if (speaker.entity_id) {
            turn.creation_number = scene.table.number_of(handle());
            speaker.entity = scene.basics[slot_of(handle())].node.name;
        }
        queue_->open_call(turn, speaker);
        call_.has_queued = true;
    }
    queue_->push(command, ++origin_.sequence, *call_.site);
}

Entity HookCall::reserve_entity() {
    const std::uint64_t pending = ++call_.spawns + unpublished_spawns_ + pass_->spawns.load(std::memory_order_relaxed);
    if (!detail::SceneState::of(pass_->scene).has_room(pending)) {
        Diagnostic full = pass_->scene.check_room(pending).error();
        throw vm::Fault{.kind = vm::Fault::Kind::Limit,
                        .code = std::move(full.code),
                        .message = std::move(full.message),
                        .hint = std::move(full.hint)};
    }
    // The spawn is counted within its pass. A count for life would have to be kept for each instance, and would start
    // again with a restart and so give a dead entity's id to a newcomer. Rehearsed spawns all get one id, which no
    // entity has, so that a new spawn in a top level does not change the starting values of those below it.
    has_spawned_ = true;
    const std::uint64_t count = mix(pass_->stamp, call_.is_rehearsal ? 0 : ++spawns_by_row_[call_.row]);
    return {mix(mix(entity().id, group_->slot()), count) | chosen_id_bit};
}

void HookCall::despawn_self() {
    if (call_.is_leaving) return;
    const Entity self = entity();
    queue_packed(*this,
                 [self](App& game) -> std::expected<void, std::string> {
                     game.resource<ScriptHost>()->despawn(self);
                     return {};
                 },
                 0, {.entity = self, .is_despawned = true});
    call_.is_leaving = true;
}

void HookCall::send(std::optional<Who> target, std::string name, ScriptValue::Map args) {
    args.insert_or_assign("sender", entity());
    std::vector<ScriptValue> arguments(2);
    arguments[0] = std::move(name);
    arguments[1] = std::move(args);
    const std::size_t copied = arguments[0].bytes() + arguments[1].bytes();
    const std::size_t held_bytes = copied + (target ? target->bytes() : 0);
    // Each listener makes its own copy.
    if (!target) call_.weight += pass_->listeners * (1 + (copied / (bytes_per_command * items_per_operation)));
    const CommandSubject subject = target ? subject_of(*target) : CommandSubject{};
    queue_packed(
        *this,
        [target = std::move(target),
         arguments = std::move(arguments)](App& game) mutable -> std::expected<void, std::string> {
            const std::expected<Entity, std::string> found = target ? target->find_in(game.scene()) : Entity{};
            if (!found) return std::unexpected{"send: " + found.error()};
            game.resource<ScriptHost>()->post(ScriptHook::Event, *found, std::move(arguments));
            return {};
        },
        held_bytes, subject);
}

} // namespace troupe::script
