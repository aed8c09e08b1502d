#include "troupe/test_api/test_context.hpp"

#include "troupe/api/game_state.hpp"
#include "troupe/api/scene_loader.hpp"
#include "troupe/base/random_stream.hpp"
#include "troupe/script/hash.hpp"
#include "troupe/script/prelude.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/test_api/test_functions.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::test_api {
namespace {

/// Tells a test's hashes from those of a game's passes.
std::uint64_t hash_in_test(std::uint64_t number) {
    return script::mix(number, "test");
}

} // namespace

TestContext::TestContext(App& world, Options options)
    : world_(&world), options_(std::move(options)), random_(hash_in_test(world.seed())) {}

TestContext& TestContext::of(WorldContext& context) {
    auto* test = dynamic_cast<TestContext*>(&context);
    if (test == nullptr) vm::fail("NotInATest", "this can be called only from a test", "`troupe test` runs those");
    return *test;
}

void TestContext::stop(std::string code, std::string message, std::string hint) {
    throw vm::Fault{.kind = vm::Fault::Kind::Limit,
                    .code = std::move(code),
                    .message = std::move(message),
                    .hint = std::move(hint)};
}

bool TestContext::is_in_test_code() const {
    const ScriptPlace here = site_->place();
    return here.file->name() == options_.file || is_test_file(here.file->name());
}

void TestContext::load_scene(std::string_view path) {
    // A load counts against the limit as a frame does, so that a test which only loads, for ever, ends too.
    check_time(static_cast<double>(loads_++));
    if (const auto loaded = api::need<SceneLoader>(*world_).load(*world_, path); !loaded) {
        const Diagnostic& cause = loaded.error();
        if (cause.line == 0) {
            stop(cause.code, std::format("cannot load `{:.200}`: {}", path, cause.message), cause.hint);
        }
        world_->log().report(cause);
    } else {
        start_scripts();
    }
    note_change();
    options_.on_time_passed();
}

// With the clock of the frame to come, so that their `dt`, timers and waits are what they would be in a game.
void TestContext::start_scripts() {
    Time& time = *world_->resource<Time>();
    const Time now = time;
    ++time.frame;
    time.dt = Time::fixed_dt;
    time.elapsed += time.dt;
    script::run_preludes(*world_);
    api::need<ScriptHost>(*world_).start();
    time = now;
}

void TestContext::run_for(double seconds) {
    run_frames(std::max(std::ceil((script::Agenda::length_of(seconds) - Time::slack) / Time::fixed_dt), 1.0));
}

void TestContext::run_frames(double count) {
    if (count == 0) return;
    check_time(static_cast<double>(world_->time().frame) + count);
    for (auto left = static_cast<std::uint64_t>(std::min(count, 0x1p63)); left > 0; --left) {
        commands_ = 0;
        world_->step(Time::fixed_dt);
        timers_.finish_timers(0, elapsed(), world_->time().frame);
        note_change();
    }
    options_.on_time_passed();
}

void TestContext::check_time(double frames) const {
    if (frames * Time::fixed_dt <= options_.max_seconds + Time::slack) return;
    stop("TimeLimit", std::format("the test passed the limit of {} seconds of game time", options_.max_seconds),
         "`--max-seconds` raises it");
}

void TestContext::note_change() {
    ++changes_;
    options_.watch();
}

std::uint64_t TestContext::random_bits() {
    return random_bits_at(random_ += random_step);
}

void TestContext::seed_random(std::uint64_t seed) {
    random_ = script::mix(world_->seed(), seed);
}

void TestContext::start_timer(std::string_view name, double seconds, bool repeats) {
    stop_timer(name);
    if (timers_.timer_count(0) >= limits().timers) {
        vm::fail_limit("TimerLimit", "the timers of this test", limits().timers, "timers");
    }
    if (timer_totals_.timer_bytes + name.size() > limits().heap_bytes) {
        vm::fail_limit("HeapLimit", "the memory of this test's timers", limits().heap_bytes, "heap_bytes");
    }
    timers_.start_timer(0, name, elapsed(), seconds, repeats);
}

std::vector<std::string> TestContext::timers_finished() const {
    const std::span<const std::string> names = timers_.finished(0, world_->time().frame);
    return {names.begin(), names.end()};
}

void TestContext::log(LogLevel level, std::string_view text) {
    const ScriptPlace here = site_->place();
    world_->log().write({.level = level,
                         .channel = log_channel,
                         .message = text,
                         .script = here.file->name(),
                         .file = here.file->name(),
                         .line = here.file->line_of(here.span.offset)});
}

void TestContext::queue(Command command, std::size_t held_bytes) {
    constexpr std::size_t bytes_per_command = 256;
    commands_ += 1 + (held_bytes / bytes_per_command);
    if (commands_ > limits().commands) {
        vm::fail_limit("CommandLimit", "the commands of one frame", limits().commands, "commands");
    }
    // A game goes on without such a command, but a test would no longer test what it says.
    if (std::expected<void, std::string> done = command(*world_); !done) stop("CommandFailed", std::move(done.error()));
    note_change();
}

Entity TestContext::reserve_entity() {
    if (Scene::Result<void> room = scene().check_room(1); !room) {
        stop(std::move(room.error().code), std::move(room.error().message), std::move(room.error().hint));
    }
    return {hash_in_test(++spawns_) | chosen_id_bit};
}

void TestContext::send(std::optional<Who> target, std::string name, ScriptValue::Map args) {
    args.insert_or_assign("sender", entity());
    const std::vector<ScriptValue> arguments{std::move(name), std::move(args)};
    const auto post = [&](App& game) -> std::expected<void, std::string> {
        const std::expected<Entity, std::string> found = target ? target->find_in(game.scene()) : Entity{};
        if (!found) return std::unexpected{"send: " + found.error()};
        api::need<ScriptHost>(game).post(ScriptHook::Event, *found, arguments);
        return {};
    };
    queue(post, arguments[0].bytes() + arguments[1].bytes());
}

std::uint64_t TestContext::pass_stamp() const {
    return hash_in_test(changes_) | 1U;
}

} // namespace troupe::test_api
