#pragma once

#include "support/test_game.hpp"
#include "troupe/animation/animation_module.hpp"
#include "troupe/animation/animator.hpp"
#include "troupe/script/rotations.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::testing {

/// A game with animation and one entity, `A`. A frame lasts a quarter of a second.
class AnimatedGame : public TestGame {
public:
    explicit AnimatedGame(const GameOptions& options = {}) : TestGame(options) { app.add_module<AnimationModule>(); }

    /// Writes a clip file, which each later `animate` names.
    void clip(const std::string& name, std::string_view fields) {
        rewrite(name + ".anim.ron", std::format("({})", fields));
        clips_ += std::format(R"("{0}": "{0}.anim.ron",)", name);
    }
    /// A clip of one track.
    void track(const std::string& name, std::string_view field, std::string_view keys) {
        clip(name, std::format(R"(tracks: [(field: "{}", keys: [{}])])", field, keys));
    }
    void animate(std::string_view fields = {}) { give("Animator", std::format("(clips: {{{}}}, {})", clips_, fields)); }
    void give(std::string_view component, std::string_view ron) {
        const auto done = scene().merge_component(a, component, ron);
        if (!done) ADD_FAILURE() << done.error().message;
    }

    void send(const std::string& action, ScriptActionArguments args = {}) {
        EXPECT_TRUE(app.dispatch({action, {}, a, std::move(args)}));
    }
    void play(const std::string& name, bool loop = true, double speed = 1) {
        send("play_animation", {{"clip", name}, {"loop", loop}, {"speed", speed}});
    }
    void fade(const std::string& name, double secs) { send("crossfade_animation", {{"clip", name}, {"secs", secs}}); }
    void trigger(const std::string& name) { send("trigger_anim", {{"name", name}}); }

    /// Gives where `A` then is.
    Vec3 run(int frames = 1) {
        step(frames, 0.25);
        return position(a);
    }
    [[nodiscard]] const AnimatorReadState& state() { return *scene().get<const AnimatorReadState>(a); }
    [[nodiscard]] float yaw() { return euler_degrees_of(transform(a).rotation).y; }

    Entity a = scene().spawn("A").value();

private:
    std::string clips_;
};

struct Animation : ::testing::Test, AnimatedGame {};

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << std::format("it is at ({}, {}, {})", arg.x, arg.y, arg.z);
    return length(arg - Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}) < 1e-4F;
}

} // namespace troupe::testing
