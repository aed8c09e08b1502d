#include "animation/animated_game.hpp"
#include "troupe/animation/playback.hpp"
#include "troupe/base/rotation.hpp"

#include <array>
#include <cmath>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* x = "Transform.translation.x";
constexpr const char* y = "Transform.translation.y";

TEST_F(Animation, AClipThatDoesNotLoopEndsAndLeavesItsFieldsToScripts) {
    track("slide", x, "(0, 0), (1, 4)");
    animate();
    play("slide", false);
    EXPECT_THAT(run(3), IsAt(3, 0, 0));
    EXPECT_TRUE(state().playing);
    EXPECT_THAT(run(2), IsAt(4, 0, 0));
    EXPECT_FALSE(state().playing);
    EXPECT_EQ(state().time, 1);
    give("Transform", "(translation: (9, 0, 0))");
    EXPECT_THAT(run(), IsAt(9, 0, 0));
    fade("slide", 0.5);
    EXPECT_THAT(run(), IsAt(5, 0, 0));
}

TEST_F(Animation, PlayingInEveryFrameNeitherRestartsNorRepeats) {
    track("slide", x, "(0, 0), (1, 4)");
    animate();
    for (int frame = 1; frame <= 7; ++frame) {
        play("slide", false);
        EXPECT_THAT(run(), IsAt(std::min(frame, 4), 0, 0));
    }
    run();
    play("slide", false);
    EXPECT_THAT(run(), IsAt(1, 0, 0));
}

TEST_F(Animation, ANegativeSpeedStartsFromTheEndOrTurnsBack) {
    track("slide", x, "(0, 0), (1, 4)");
    animate();
    play("slide", false, -1);
    EXPECT_THAT(run(), IsAt(3, 0, 0));
    EXPECT_THAT(run(5), IsAt(0, 0, 0));
    EXPECT_FALSE(state().playing);
    send("set_animation_speed", {{"x", 2.0}});
    EXPECT_THAT(run(), IsAt(2, 0, 0));
    send("stop_animation");
    play("slide", false);
    send("set_animation_speed", {{"x", -1.0}});
    EXPECT_THAT(run(), IsAt(3, 0, 0));
}

TEST(Markers, ArePassedOnceForEachTimeThatTheClipGoesBy) {
    struct Case {
        bool loop;
        double speed;
        std::optional<double> seek;
        /// What each of five frames passes.
        std::string passed;
    };
    const animation::Clip clip{.length = 1, .markers = {{0, "a"}, {0.5, "b"}, {1, "c"}}};
    for (const Case& each :
         {Case{false, 1, {}, "a,b,,c,,"}, Case{true, 1, {}, "a,b,,ca,,"}, Case{false, -1, {}, "c,b,,a,,"},
          Case{true, -1, {}, "c,b,,ac,,"}, Case{true, 0, {}, ",,,,,"}, Case{false, 1e30, {}, "abc,,,,,"},
          Case{true, 9, {}, "abcabca,bcabcab,cabcab,cabcabca,bcabca,"}, Case{false, 1, 0.5, "b,c,,,,"},
          Case{false, 1, 0.6, ",c,,,,"}, Case{false, 1, 7, "c,,,,,"}, Case{true, 1, -0.25, "ca,,b,,ca,"}}) {
        animation::Playback playback{&clip, each.loop, each.speed};
        playback.rewind(1);
        if (each.seek) playback.seek(*each.seek);
        std::string passed;
        for (int frame = 0; frame < 5; ++frame) {
            playback.advance(0.25, 1, [&](const std::string& name) { passed += name; });
            passed += ',';
        }
        EXPECT_EQ(passed, each.passed) << each.loop << ' ' << each.speed;
    }
}

TEST(Markers, KeepToTheirFramesAndAreBoundedAtAnySpeed) {
    const animation::Clip clip{.length = 0.1, .markers = {{0.05, "tick"}}};
    animation::Playback playback{&clip};
    for (int frame = 1; frame <= 6000; ++frame) {
        int passed = 0;
        playback.advance(1.0 / 60, 1, [&](const std::string& /*name*/) { ++passed; });
        ASSERT_EQ(passed, frame % 6 == 3 ? 1 : 0) << frame;
    }
    int passed = 0;
    playback.advance(1e300, 1e38, [&](const std::string& /*name*/) { ++passed; });
    EXPECT_THAT(passed, ::testing::AnyOf(16, 17));
    EXPECT_LE(playback.time, clip.length);
}

TEST_F(Animation, AClipOfNoLengthSetsItsPoseAndPassesItsMarkersOnce) {
    clip("pose", R"(tracks: [(field: "Transform.translation.x", keys: [(0, 3)])], markers: [(0, "struck")])");
    spawn_scripted("ear.rhai", "fn on_animation_event(name, id) { print(name); }");
    animate(R"(start: "pose")");
    EXPECT_THAT(run(4), IsAt(3, 0, 0));
    EXPECT_THAT(printed(), ElementsAre("struck"));
}

TEST_F(Animation, AFieldThatOnlyOneClipKeysBlendsWithItsRestingValue) {
    track("across", x, "(0, 8), (9, 8)");
    track("up", y, "(0, 4), (9, 4)");
    give("Transform", "(translation: (2, 2, 2))");
    animate(R"(start: "across")");
    EXPECT_THAT(run(), IsAt(8, 2, 2));
    fade("up", 0.5);
    EXPECT_THAT(run(), IsAt(5, 3, 2));
    EXPECT_THAT(run(), IsAt(2, 4, 2));
    give("Transform", "(translation: (-1, 0, -1))");
    EXPECT_THAT(run(), IsAt(-1, 4, -1));
}

TEST_F(Animation, ACrossfadeThatInterruptsAnotherStartsFromThePoseReached) {
    track("a", x, "(0, 0), (9, 0)");
    track("b", "Transform.translation", "(0, (8, 0, 0)), (9, (8, 0, 0))");
    track("c", x, "(0, -4), (9, -4)");
    animate(R"(start: "a")");
    fade("b", 1);
    EXPECT_THAT(run(2), IsAt(4, 0, 0));
    fade("c", 1);
    EXPECT_THAT(run(), IsAt(2, 0, 0));
    EXPECT_THAT(run(3), IsAt(-4, 0, 0));
}

TEST_F(Animation, RotationsBlendTheShortWayAndAnglesTheWayThatTheyAreWritten) {
    track("left", "Transform.rotation", "(0, (0, 160, 0))");
    track("right", "Transform.rotation", "(0, (0, -160, 0))");
    track("spin", "Transform.rotation", "(0, (0, 0, 0)), (1, (0, 360, 0))");
    track("quaternions", "Transform.rotation", "(0, (0, 0, 0, 1)), (1, (0, -1, 0, -1))");
    animate(R"(start: "left")");
    fade("right", 1);
    run();
    EXPECT_NEAR(yaw(), 170, 1e-3);
    play("spin");
    run();
    EXPECT_NEAR(yaw(), 90, 1e-3);
    play("quaternions");
    run();
    EXPECT_NEAR(yaw(), 22.5, 1e-3);
}

TEST_F(Animation, LayersOverrideAddAndKeepToTheirTargets) {
    const Entity arm = scene().spawn({.name = "Arm", .parent = a}).value();
    track("base", x, "(0, 2), (9, 2)");
    track("nudge", x, "(0, 100), (1, 104)");
    clip("wave", R"(tracks: [(field: "Transform.translation.x", keys: [(0, 50)]),
                             (target: "Arm", field: "Transform.translation.y", keys: [(0, 8)])])");
    animate(R"(start: "base", layers: [(name: "wave", weight: 0.5, only: ["Arm"]),
                                       (name: "nudge", additive: true, loop: false, weight: 0)])");
    EXPECT_THAT(run(3), IsAt(2, 0, 0));
    EXPECT_THAT(position(arm), IsAt(0, 4, 0));
    send("set_layer_weight", {{"layer", "nudge"}, {"w", 7.0}});
    send("set_layer_weight", {{"layer", "wave"}, {"w", 0.0}});
    EXPECT_THAT(run(), IsAt(3, 0, 0));
    EXPECT_THAT(position(arm), IsAt(0, 0, 0));
}

TEST_F(Animation, ATargetIsFollowedAsItComesAndGoes) {
    clip("wave", R"(tracks: [(target: "Arm", field: "Transform.translation.y", keys: [(0, 0), (4, 16)])])");
    const Entity arm = scene().spawn("Arm").value();
    animate(R"(start: "wave")");
    run(2);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("no descendant named `Arm`")));
    ASSERT_TRUE(scene().set_parent(arm, a));
    run();
    ASSERT_TRUE(scene().set_parent(arm, {}));
    run();
    EXPECT_THAT(position(arm), IsAt(0, 3, 0));
}

struct StateMachine : Animation {
    void start(std::string_view transitions) {
        for (const char* name : {"idle", "run", "hit", "wave"}) clip(name, "length: 1");
        animate(std::format(R"(states: [(name: "idle"), (name: "run"), (name: "hit", loop: false)], transitions: [{}])",
                            transitions));
    }

    /// The first letter of the clip after each frame.
    std::string clips(int frames) {
        std::string letters;
        for (; frames > 0; --frames) {
            run();
            letters += state().current_clip.substr(0, 1);
        }
        return letters;
    }
};

TEST_F(StateMachine, ATriggerWaitsForTheExitTimeAndIsUsedUpOnce) {
    start(R"((from: "idle", to: "hit", when: [Trigger("t")], exit_time: 0.5), (from: "hit", to: "idle"))");
    trigger("t");
    EXPECT_EQ(clips(12), "iihhhhiiiiii");
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(StateMachine, FromAnyStateOnlyATriggerStartsTheSameStateAgain) {
    start(R"((to: "run", when: [Trigger("again")]), (to: "run", when: [Is("fast", true)]))");
    send("set_anim_bool", {{"name", "fast"}, {"flag", true}});
    run(3);
    EXPECT_EQ(state().state_time, 0.75);
    trigger("again");
    run();
    EXPECT_EQ(state().state_time, 0.25);
}

TEST_F(StateMachine, ALoopOfTransitionsTakesOneStepAFrame) {
    start(R"((from: "idle", to: "run", exit_time: 0), (from: "run", to: "idle", when: [Below("x", 1)]))");
    EXPECT_EQ(clips(4), "riri");
}

TEST_F(StateMachine, AScriptsClipPlaysInTheStatesPlaceUntilItEndsOrATriggerComes) {
    start(R"((from: "idle", to: "run", when: [Above("speed", 1)]), (to: "hit", when: [Trigger("t")]))");
    play("wave", false);
    send("set_anim_param", {{"name", "speed"}, {"x", 2.0}});
    EXPECT_EQ(state().current_state, "");
    EXPECT_EQ(clips(6), "wwwwir");
    play("wave");
    EXPECT_EQ(clips(6), "wwwwww");
    trigger("t");
    EXPECT_EQ(clips(1), "h");
    play("idle");
    EXPECT_EQ(state().current_state, "idle");
    EXPECT_EQ(clips(1), "r");
    send("stop_animation");
    EXPECT_EQ(clips(2), "");
    send("resume_animation");
    EXPECT_EQ(state().current_state, "idle");
}

TEST_F(StateMachine, AnEditCarriesOverWhatIsRunningByName) {
    start(R"((from: "idle", to: "run", when: [Above("speed", 1)]))");
    send("set_anim_param", {{"name", "speed"}, {"x", 2.0}});
    run();
    give("Animator", R"((speed: 2, states: [(name: "run"), (name: "idle")], params: {"other": 1}))");
    run();
    EXPECT_EQ(state().current_state, "run");
    EXPECT_EQ(state().time, 0.75);
    EXPECT_EQ(state().params.at("speed"), 2);
    give("Animator", R"((states: [(name: "hit")], transitions: []))");
    EXPECT_EQ(clips(1), "h");
    scene().remove<Animator>(a);
    run();
    EXPECT_FALSE(scene().has<AnimatorReadState>(a));
}

TEST_F(StateMachine, UnknownNamesAndNaNsAreEachOneWarning) {
    start(R"((from: "idel", to: "run", when: [Above("speed", 1)]))");
    give("Animator", R"((speed: -NaN, layers: [(name: "wave"), (name: "nod")]))");
    for (int frame = 0; frame < 3; ++frame) {
        send("set_anim_param", {{"name", "sped"}, {"x", 1.0}});
        send("set_anim_param", {{"name", "speed"}, {"x", std::nan("")}});
        trigger("speed");
        send("set_layer_weight", {{"layer", "wav"}, {"w", 1.0}});
        send("play_animation", {{"name", "run"}});
        run();
    }
    EXPECT_THAT(warnings(),
                ElementsAre("`A`: the animator's speed is nan, so 1 is used",
                            "`A`: the transition to `run`: no state named `idel`; did you mean `idle`?",
                            "`A`: the layer `nod`: no clip named `nod`; there are `hit`, `idle`, `run`, `wave`",
                            "`A`: its animator has no float parameter named `sped`; did you mean `speed`?",
                            "`A`: set_anim_param: `x` must be a finite number, so nothing is done",
                            "`A`: `speed` is a float parameter, not a trigger",
                            "`A`: set_layer_weight: no layer named `wav`; did you mean `wave`?",
                            "`A`: play_animation: no argument named `name`; there are `clip`, `loop`, `speed`",
                            "`A`: play_animation: `clip` must be given, so nothing is done"));
    EXPECT_EQ(state().params.at("sped"), 1);
    EXPECT_EQ(state().time, 0.75);
}

TEST_F(Animation, NoOrderOfControlsAndEditsTakesAPoseOutsideItsClips) {
    track("a", x, "(0, 1), (1, 4)");
    track("b", "Transform.translation", "(0, (2, 0, 0)), (0.4, (3, 0, 0))");
    track("c", x, "(0, 4)");
    give("Transform", "(translation: (2, 0, 0))");
    animate(R"(states: [(name: "s", clip: "a"), (name: "b", loop: false)], layers: [(name: "c", weight: 0)],
               transitions: [(to: "b", when: [Trigger("t")], fade: 0.6), (from: "b", to: "s", fade: 0.3)])");
    std::mt19937 random{1};
    const auto name = [&] { return std::string(1, "abcs"[random() % 4]); };
    const auto number = [&] { return std::array{0.0, 0.3, 1.0, -1.0, 2.5, 1e-30, 1e30}[random() % 7]; };
    for (int turn = 0; turn < 1500; ++turn) {
        const std::string clip = name();
        const double value = number();
        switch (random() % 16) {
        case 0: play(clip, turn % 2 == 0, value); break;
        case 1: fade(clip, std::abs(value)); break;
        case 2: trigger("t"); break;
        case 3: send("stop_animation"); break;
        case 4: send("pause_animation"); break;
        case 5: send("resume_animation"); break;
        case 6: send("seek_animation", {{"secs", value}}); break;
        case 7: send("set_animation_speed", {{"x", value}}); break;
        case 8: send("set_layer_weight", {{"layer", "c"}, {"w", value}}); break;
        case 9: give("Animator", std::format(R"((start: "{}", speed: {}))", clip, value)); break;
        case 10: give("Animator", std::format(R"((markers: {{"a": [(0, "{}")]}}))", clip)); break;
        default: ASSERT_NEAR(run().x, 2.5, 1.5001) << turn;
        }
        ASSERT_GE(state().time, 0) << turn;
        ASSERT_LE(state().time, state().current_clip.empty() ? 0 : state().clip_lengths.at(state().current_clip))
            << turn;
    }
    EXPECT_THAT(warnings(), IsEmpty());
}

struct Tweens : Animation {
    void tween(const std::string& what, Vec3 target, double duration = 1, const std::string& easing = "linear") {
        send("tween_" + what, {{"target", target}, {"duration", duration}, {"easing", easing}});
    }
};

TEST_F(Tweens, EveryEasingHasItsCustomaryCurveAndEndsExactly) {
    const std::map<std::string, double> after_a_quarter{
        {"linear", 0.25},
        {"ease_in", 0.0625},
        {"ease_out", 0.4375},
        {"ease_in_out", 0.125},
        {"ease_in_quad", 0.0625},
        {"ease_out_quad", 0.4375},
        {"ease_in_out_quad", 0.125},
        {"ease_in_cubic", 0.015625},
        {"ease_out_cubic", 0.578125},
        {"ease_in_out_cubic", 0.0625},
        {"ease_in_back", -0.064137},
        {"ease_out_back", 0.817410},
        {"ease_in_out_back", -0.099682},
        {"ease_in_elastic", -0.005524},
        {"ease_out_elastic", 0.911612},
        {"ease_in_bounce", 0.027344},
        {"ease_out_bounce", 0.472656},
        {"step", 0},
    };
    for (const auto& [easing, share] : after_a_quarter) {
        tween("position", {}, 0);
        tween("position", {1, 0.1F, 0}, 1, easing);
        EXPECT_NEAR(run().x, share, 1e-5) << easing;
        EXPECT_EQ(run(3), (Vec3{1, 0.1F, 0})) << easing;
    }
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Tweens, OneTakesOverFromAnotherButNotFromItself) {
    for (int frame = 1; frame <= 2; ++frame) {
        tween("position", {4, 0, 0});
        EXPECT_THAT(run(), IsAt(frame, 0, 0));
    }
    tween("position", {2, 4, 0});
    EXPECT_THAT(run(), IsAt(2, 1, 0));
    tween("position", {7, 7, 7}, 0);
    EXPECT_THAT(position(a), IsAt(7, 7, 7));
    EXPECT_THAT(run(), IsAt(7, 7, 7));
}

TEST_F(Tweens, ARotationTakesTheShortWayUnlessItNamesATurn) {
    struct Case {
        Vec3 from;
        Vec3 to;
        Vec3 after_a_quarter;
    };
    for (const Case& each : {Case{{0, 160, 0}, {0, -160, 0}, {0, 170, 0}}, Case{{}, {0, 360, 0}, {0, 90, 0}},
                             Case{{0, 360, 0}, {0, -360, 0}, {0, -90, 0}}, Case{{0, 280, 0}, {0, 360, 0}, {0, 300, 0}},
                             Case{{}, {0, 180, 0}, {0, 45, 0}}, Case{{}, {0, 0, 720}, {0, 0, 180}},
                             Case{{180, 0, 0}, {360, 0, 0}, {225, 0, 0}}}) {
        tween("rotation", each.from, 0);
        tween("rotation", each.to);
        run();
        const Quat difference = transform(a).rotation * conjugate(from_euler(each.after_a_quarter));
        EXPECT_NEAR(std::abs(difference.w), 1, 1e-5) << each.to.x << ' ' << each.to.y << ' ' << each.to.z;
    }
}

TEST_F(Tweens, NothingThatIsNotFiniteReachesATransform) {
    tween("position", {NAN, 0, 0});
    tween("rotation", {}, INFINITY);
    tween("scale", {3.4e38F, 1, 1}, 1, "ease_out_back");
    tween("position", {8, 0, 0}, 1, "ease_otu");
    EXPECT_THAT(run(), IsAt(1, 0, 0));
    for (int frame = 0; frame < 3; ++frame) {
        run();
        EXPECT_TRUE(is_finite(transform(a)));
    }
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("`target` must be finite"), HasSubstr("`duration` must be a finite"),
                                        HasSubstr("did you mean `ease_out`?"), HasSubstr("not finite")));
}

TEST_F(Tweens, RestoringASnapshotEndsTweensAndRestartsAnimators) {
    track("rise", y, "(0, 0), (4, 16)");
    animate(R"(start: "rise")");
    const Snapshot before = scene().snapshot();
    tween("scale", {5, 5, 5});
    run(2);
    ASSERT_TRUE(scene().restore(before));
    EXPECT_THAT(run(), IsAt(0, 1, 0));
    EXPECT_THAT(transform(a).scale, IsAt(1, 1, 1));
}

} // namespace
} // namespace troupe::testing
