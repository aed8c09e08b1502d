#pragma once

#include "troupe/script/agenda.hpp"
#include "troupe/script/script_backend.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::test_api {

/// The code of the error that ends a test whose assertion fails.
inline constexpr std::string_view assertion_failed = "AssertionFailed";
/// Of the lines that a test writes itself.
inline constexpr std::string_view log_channel = "test";

/// What a test's calls reach. A test runs between the frames of its world and is no part of it, so its commands apply
/// at once, it outlives any scene, and the game cannot tell that it is there. Its own entity is a dead handle, with a
/// transform and timers that only it sees.
class TestContext final : public WorldContext {
public:
    struct Options {
        /// The test's own, from the project root.
        std::string file;
        /// Of the game's clock.
        double max_seconds = 0;
        /// Called whenever the game has acted. It may `stop` the test.
        std::function<void()> watch;
        /// Called when frames have run inside one of the test's calls.
        std::function<void()> on_time_passed;
    };

    /// `world` needs the base API, and must outlive it.
    TestContext(App& world, Options options);

    /// The test that a declared function was called from. Throws a `vm::Fault` if there is none.
    [[nodiscard]] static TestContext& of(WorldContext& context);
    /// Ends the test with an error at its current line, which neither `try` nor `pcall` can catch.
    [[noreturn]] static void stop(std::string code, std::string message, std::string hint = {});

    /// Before a call. `site` must last until that ends.
    void begin(const CallSite& site) { site_ = &site; }
    /// Whether the call comes from the test's file or another in the tests' folder, rather than a module of the game.
    [[nodiscard]] bool is_in_test_code() const;
    [[nodiscard]] App& world() { return *world_; }

    /// Replaces the scene, and runs its scripts' top levels and `init` hooks. No time passes.
    void load_scene(std::string_view path);
    /// As a script's `wait`.
    void run_for(double seconds);
    /// `count` is whole, and may be infinite.
    void run_frames(double count);

    /// The values of the assertion that failed, if it had two.
    std::optional<std::pair<ScriptValue, ScriptValue>> compared;

    [[nodiscard]] double dt() const override { return Time::fixed_dt; }
    [[nodiscard]] double elapsed() const override { return world_->time().elapsed; }
    [[nodiscard]] bool is_fixed_step() const override { return false; }
    void charge(std::uint64_t operations) const override { site_->charge(operations); }

    [[nodiscard]] Entity entity() const override { return {}; }
    [[nodiscard]] std::uint64_t entity_index() const override { return 0; }
    [[nodiscard]] Transform transform() const override { return transform_; }
    [[nodiscard]] Transform transform_as_found() const override { return transform_; }
    void set_translation(Vec3 translation) override { transform_.translation = translation; }
    void set_rotation(Quat rotation) override { transform_.rotation = rotation; }
    void set_scale(Vec3 scale) override { transform_.scale = scale; }
    std::uint64_t random_bits() override;
    void seed_random(std::uint64_t seed) override;
    void start_timer(std::string_view name, double seconds, bool repeats) override;
    void stop_timer(std::string_view name) override { timers_.stop_timer(0, name); }
    [[nodiscard]] std::vector<std::string> timers_finished() const override;
    void log(LogLevel level, std::string_view text) override;

    void queue(Command command, std::size_t held_bytes) override;
    Entity reserve_entity() override;
    void despawn_self() override {}
    void send(std::optional<Who> target, std::string name, ScriptValue::Map args) override;
    [[nodiscard]] std::uint64_t pass_stamp() const override;

private:
    [[nodiscard]] const App& app() const override { return *world_; }
    [[nodiscard]] const void* find_component(std::type_index /*type*/) const override { return nullptr; }

    void check_time(double frames) const;
    void start_scripts();
    void note_change();

    App* world_;
    Options options_;
    const CallSite* site_ = nullptr;
    Transform transform_;
    std::uint64_t random_ = 0;
    script::AgendaTotals timer_totals_;
    script::Agenda timers_{timer_totals_};
    std::uint64_t loads_ = 0;
    /// Since the last frame.
    std::uint64_t commands_ = 0;
    std::uint64_t spawns_ = 0;
    /// How often the world may have changed.
    std::uint64_t changes_ = 0;
};

} // namespace troupe::test_api
