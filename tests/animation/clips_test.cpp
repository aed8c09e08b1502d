#include "animation/animated_game.hpp"
#include "support/markdown.hpp"
#include "troupe/animation/animators.hpp"
#include "troupe/assets/check_files.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/borrowed_registry.hpp"
#include "troupe/world/components.hpp"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Gadget {
    double level = 0;
    std::uint8_t count = 0;
    std::optional<float> maybe;
    std::vector<Vec3> points{{}};
    std::map<std::string, float> dials;
    std::variant<float, std::string> choice;
    std::string label;
    ron::Value data = ron::Value::map({});
};

TEST_F(Animation, AClipKeysAnyReflectedField) {
    app.types().describe<decltype(Gadget::choice)>("Choice").variant<float>("Size").variant<std::string>("Word");
    app.types()
        .add<Gadget>("Gadget")
        .field<&Gadget::level>("level")
        .field<&Gadget::count>("count")
        .field<&Gadget::maybe>("maybe")
        .field<&Gadget::points>("points")
        .field<&Gadget::dials>("dials")
        .field<&Gadget::choice>("choice")
        .field<&Gadget::label>("label")
        .field<&Gadget::data>("data");
    give("Gadget", R"((label: "rest"))");
    give("MeshRenderer", "(color: (1, 1, 1, 0.5))");
    clip("all", R"(length: 2, tracks: [
        (field: "gadget.level", keys: [(0, 0), (time: 1, value: 1)], easing: "ease_in"),
        (field: "Gadget.count", keys: [(0, 0), (1, 5), (1, 999)]),
        (field: "Gadget.maybe", keys: [(0, 0), (1, Some(2))]),
        (field: "Gadget.points.0", keys: [(0, (x: 0)), (1, (2, 4, 6))]),
        (field: "Gadget.dials.heat", keys: [(0, 0), (1, 8)]),
        (field: "Gadget.choice", keys: [(0, Size(1)), (0.5, Word("hi"))]),
        (field: "Gadget.label", keys: [(0, "first"), (0.75, "second")]),
        (field: "Gadget.data.size", keys: [(0, 0), (1, 3)]),
        (field: "MeshRenderer.color", keys: [(0, (0, 0, 0)), (1, (1, 0.5, 0))]),
        (field: "MeshRenderer.shape", keys: [(0, Cone), (1, Torus)]),
        (field: "Node.visible", keys: [(0, true), (0.5, false)]),
    ])");
    clip("none", "");
    animate(R"(start: "all")");
    run(2);
    EXPECT_THAT(warnings(), IsEmpty());
    const Gadget& gadget = *scene().get<const Gadget>(a);
    EXPECT_EQ(gadget.level, 0.25);
    EXPECT_EQ(gadget.count, 3);
    EXPECT_EQ(gadget.maybe, 1);
    EXPECT_THAT(gadget.points.at(0), IsAt(1, 4, 6));
    EXPECT_EQ(gadget.dials.at("heat"), 4);
    EXPECT_EQ(std::get<std::string>(gadget.choice), "hi");
    EXPECT_EQ(gadget.label, "first");
    EXPECT_EQ(gadget.data.find("size")->as_double(), 1.5);
    EXPECT_EQ(*scene().get<const MeshRenderer>(a), (MeshRenderer{.shape = Shape::Cone, .color = {0.5, 0.25, 0, 0.5}}));
    EXPECT_FALSE(scene().get<const Node>(a)->visible);
    run(2);
    EXPECT_EQ(gadget.count, 255);

    play("none");
    run();
    EXPECT_EQ(gadget.label, "rest");
    EXPECT_EQ(gadget.count, 0);
    EXPECT_TRUE(scene().get<const Node>(a)->visible);
}

std::vector<std::string> described(const Diagnostics& problems) {
    std::vector<std::string> lines;
    for (const Diagnostic& each : problems)
        lines.push_back(std::format("{}: {}; {}", each.line, each.message, each.hint));
    return lines;
}

TEST_F(Animation, EachFaultOfAClipFileHasItsLineAndCauseAndTheRestPlays) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"(field: "Transfrom.scale", keys: [(0, 1)])", "did you mean `Transform`?"},
        {R"(field: "Transform.scael", keys: [(0, 1)])", "did you mean `scale`?"},
        {R"(field: "Transform", keys: [(0, 1)])", "names no field"},
        {R"(field: "Transform.rotation.y", keys: [(0, 90)])", "three angles in degrees"},
        {R"(field: "Transform.rotation", keys: [(0, (x: 0, y: 90, z: 0))])", "needs its `w`"},
        {R"(field: "Transform.rotation", keys: [(0, (0, 0, 0)), (1, (0, 0, 0, 1))])", "cannot mix"},
        {R"(field: "Transform.rotation", keys: [(0, (0, NaN, 0, 1))])", "finite"},
        {R"(field: "Transform.scale", keys: [(0, (1, 2))])", "expected 3 values"},
        {R"(field: "Transform.scale", keys: [(0, (9, 9, inf))])", "finite"},
        {R"(field: "Transform.scale.x", keys: [(0, 1e300)])", "finite"},
        {R"(field: "Transform.scale.x", keys: [(0, "big")])", "expected a number"},
        {R"(field: "Transform.scale.x", keys: [(1, 1), (0, 1)])", "in order of time"},
        {R"(field: "Transform.scale.x", keys: [(-1, 1)])", "0 or more"},
        {R"(field: "Transform.scale.x", keys: [1])", "a key must be `(time, value)`"},
        {R"(field: "Transform.scale.x", keys: [(0, 1, "ease_ni")])", "did you mean `ease_in`?"},
        {R"(field: "Transform.scale.x", keys: [(0, 1)], taget: "B")", "did you mean `target`?"},
        {R"(field: "Transform.scale.x")", "has no `keys`"},
        {R"(keys: [(0, 1)])", "needs a `field`"},
        {R"(field: "MeshRenderer.shape", keys: [(0, Cueb)])", "did you mean `Cube`?"},
        {R"(field: "AnimatorReadState.time", keys: [(0, 1)])", "read-only"},
    };
    std::string tracks;
    for (const auto& [track, cause] : faults) tracks += std::format("({}),\n", track);
    clip("bad", std::format(R"(tracks: [{}(field: "Transform.translation.x", keys: [(0, 3)])])", tracks));

    const std::vector<std::string> found = described(check_file(app, "bad.anim.ron", CheckDepth::Full));
    ASSERT_EQ(found.size(), faults.size()) << ::testing::PrintToString(found);
    for (std::size_t index = 0; index < faults.size(); ++index) {
        EXPECT_THAT(found[index], ::testing::StartsWith(std::format("{}: ", index + 1)));
        EXPECT_THAT(found[index], HasSubstr(faults[index].second));
    }
    animate(R"(start: "bad")");
    EXPECT_THAT(run(3), IsAt(3, 0, 0));
    EXPECT_THAT(transform(a).scale, IsAt(1, 1, 1));
    EXPECT_EQ(warnings().size(), faults.size());
}

TEST_F(Animation, ACheckFindsClipsByTheirNamesAndThroughAnimators) {
    folder.write("animations/New.ANIM.RON", "(version: 2)");
    folder.write("animations/intro.ron", "(entities: [])");
    folder.write("plain.ron", "\n(trakcs: [])");
    folder.write("scenes/main.ron", R"((entities: [(components: {"Animator": (
        clips: {"a": "plain.ron", "b": "plian.ron"},
        states: [(name: "a")], transitions: [(from: "a", to: "c")])})]))");
    EXPECT_THAT(described(check_project_files(app, CheckDepth::Full)),
                ElementsAre(HasSubstr("1: this clip file has version 2"),
                            "2: a clip has no field `trakcs`; did you mean `tracks`?",
                            "2: no file named `plian.ron`; did you mean `plain.ron`?",
                            "3: no state named `c`; there is `a`"));
    EXPECT_TRUE(load_scene(app, "animations/intro.ron"));
}

TEST_F(Animation, ACheckFindsUnknownClipsUnlessAModelOrPrefabMayBringThem) {
    clip("walk", "");
    folder.write("prefabs/Hero.ron", R"((name: "Hero", components: {"Animator": (clips: {"run": "walk.anim.ron"})}))");
    folder.write("box.obj", "");
    folder.write("a.ron", R"((entities: [
        (prefab: "Cube", components: {"Animator": (clips: {"walk": "walk.anim.ron"}, start: "wakl")}),
        (components: {"Animator": (states: [(name: "idle"), (name: "still", clip: "")], start: "stil")}),
        (components: {"Animator": (layers: [(name: "arm", clip: "wave")])}),
        (prefab: "Hero", components: {"Animator": (start: "run")}),
        (components: {"Animator": (start: "run"), "MeshRenderer": (mesh: "box.obj")})]))");
    const Diagnostics problems = check_file(app, "a.ron", CheckDepth::Full);
    ASSERT_THAT(described(problems),
                ElementsAre("2: no clip named `wakl`; did you mean `walk`?", "3: no clip named `idle`; there are none",
                            "3: no state named `stil`; did you mean `still`?",
                            "4: no clip named `wave`; there are none"));
    EXPECT_EQ(problems[0].severity, Severity::Warning);
}

TEST_F(Animation, AnAnimatorPastItsLimitIsRefusedUntilItIsSmaller) {
    std::string states;
    for (std::size_t index = 0; index < animation::most_animator_parts; ++index) states += "(),";
    track("slide", "Transform.translation.x", "(0, 0), (1, 4)");
    animate(std::format(R"(start: "slide", states: [{}])", states));
    EXPECT_THAT(run(), IsAt(0, 0, 0));
    give("Animator", "(states: [])");
    EXPECT_THAT(run(), IsAt(1, 0, 0));
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("at most 4096")));

    folder.write("a.ron", std::format(R"((entities: [(components: {{"Animator": (states: [{}()])}})]))", states));
    EXPECT_THAT(described(check_file(app, "a.ron", CheckDepth::Full)), ElementsAre(HasSubstr("at most 4096")));
}

TEST_F(Animation, AFileThatDoesNotLoadIsOneWarningHoweverMuchDependsOnIt) {
    give("MeshRenderer", R"((mesh: "gone.glb"))");
    clip("nod", R"(tracks: [(target: "Head", field: "Transform.scale.x", keys: [(0, 2)])])");
    animate(R"(states: [(name: "Walk")], layers: [(name: "nod", only: ["Spine"])], markers: {"Walk": []})");
    give("Animator", R"((clips: {"nod": "nod.anim.ron", "blank": ""}))");
    play("Run");
    run(2);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("gone.glb"), "`A`: the clip `blank` names no file"));
}

TEST_F(Animation, AClipThatIsMissingAtFirstPlaysOnceItIsThere) {
    give("Animator", R"((clips: {"late": "late.anim.ron"}, start: "late"))");
    run(2);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("no file named `late.anim.ron`")));
    track("late", "Transform.translation.x", "(0, 0), (1, 4)");
    EXPECT_THAT(run(), IsAt(1, 0, 0));
}

struct Models : Animation {
    /// Each node is the child of the last. The clip moves them all from 0 to `rise` along Y in a second.
    void model(const std::string& path, const std::vector<std::string>& nodes, float rise, bool is_skinned = false) {
        ModelData data{.clips = {{"Rise", 1}}};
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            data.nodes.push_back({nodes[index], index == 0 ? std::nullopt : std::optional{index - 1}});
            data.clips[0].tracks.push_back({.node = index, .translation = {{0, 1}, {{}, {0, rise, 0}}}});
        }
        if (is_skinned) data.parts.push_back({.joints = {{}}});
        app.resource<AssetServer>()->add(path, std::move(data));
    }

    [[nodiscard]] std::span<const Transform> pose() { return app.resource<animation::Animators>()->node_pose(a); }
};

TEST_F(Models, NodesDriveTheirNamesakesAndAreAllInThePose) {
    model("hero.glb", {"Hips", "Arm", "Hand"}, 4, true);
    const Entity hand = scene().spawn({.name = "Hand", .transform = {.scale = {2, 2, 2}}, .parent = a}).value();
    give("MeshRenderer", R"((mesh: "hero.glb"))");
    animate(R"(start: "Rise", markers: {"Rise": [(0.25, "step")]})");
    spawn_scripted("ear.rhai", "fn on_animation_event(name, id) { print(name); }");
    EXPECT_THAT(run(2), IsAt(0, 0, 0));
    EXPECT_EQ(transform(hand), (Transform{.translation = {0, 2, 0}, .scale = {2, 2, 2}}));
    EXPECT_THAT(pose(), ::testing::AllOf(::testing::SizeIs(3), ::testing::Each(Transform{.translation = {0, 2, 0}})));
    EXPECT_THAT(printed(), ElementsAre("step"));

    model("hero.glb", {"Hips", "Hand"}, 8, true);
    run();
    EXPECT_THAT(position(hand), IsAt(0, 6, 0));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Models, ALayerKeepsToASubtreeAndAnotherModelsClipMatchesByName) {
    model("hero.glb", {"Hips", "Arm", "Hand"}, 4, true);
    model("wave.glb", {"Hand", "Hips"}, 40);
    give("MeshRenderer", R"((mesh: "hero.glb"))");
    give("Animator", R"((clips: {"wave": "wave.glb"}, start: "Rise", layers: [(name: "wave", only: ["Arm"])]))");
    run();
    EXPECT_THAT(pose()[0].translation, IsAt(0, 1, 0));
    EXPECT_THAT(pose()[2].translation, IsAt(0, 10, 0));
}

TEST_F(Models, ARigidRootMovesTheEntityFromWhereverItIsPut) {
    model("lift.glb", {"Cabin"}, 4);
    model("fast.glb", {"Cabin"}, 8);
    scene().set_transform(a, {{5, 0, 0}, from_euler({0, 0, -90}), {2, 2, 2}});
    give("MeshRenderer", R"((mesh: "lift.glb"))");
    animate(R"(start: "Rise")");
    EXPECT_THAT(run(), IsAt(7, 0, 0));
    EXPECT_EQ(pose()[0], Transform{});
    give("Transform", "(translation: (z: 3))");
    EXPECT_THAT(run(400), IsAt(7, 0, 3));
    give("MeshRenderer", R"((mesh: "fast.glb"))");
    EXPECT_THAT(run(), IsAt(13, 0, 3));
}

TEST_F(Models, ARootThatRestsAtNoSizeGrows) {
    const ModelTrack growth{.scale = {{0, 1}, {{}, {4, 4, 4}}}};
    app.resource<AssetServer>()->add(
        "pop.glb", ModelData{.nodes = {{.name = "Coin", .transform = {.scale = {}}}}, .clips = {{"Pop", 1, {growth}}}});
    give("Transform", "(scale: (1, 3, 1))");
    give("MeshRenderer", R"((mesh: "pop.glb"))");
    animate(R"(start: "Pop")");
    run(2);
    EXPECT_THAT(transform(a).scale, IsAt(2, 6, 2));
    EXPECT_THAT(pose()[0].scale, IsAt(1, 1, 1));
    run(2);
    EXPECT_THAT(transform(a).scale, IsAt(0, 0, 0));
    run();
    EXPECT_THAT(transform(a).scale, IsAt(1, 3, 1));
}

TEST_F(Models, AnEntityWithNoModelStandsForTheOnlyNodeOfItsClips) {
    model("lift.glb", {"Cabin"}, 4);
    give("Transform", "(translation: (5, 0, 0))");
    give("Animator", R"((clips: {"up": "lift.glb"}, start: "up"))");
    EXPECT_THAT(run(), IsAt(5, 1, 0));
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Animation, TheModuleLeavesNothingBehindAndCanComeBack) {
    track("slide", "Transform.translation.x", "(0, 0), (1, 4)");
    animate(R"(start: "slide")");
    send("tween_scale", {{"target", 3.0}});
    run();
    ASSERT_TRUE(app.remove_module("animation"));
    EXPECT_THAT(run(), IsAt(1, 0, 0));
    EXPECT_EQ(scene().components_of(a).size(), 3);
    app.add_module<AnimationModule>();
    animate(R"(start: "slide", speed: 2)");
    EXPECT_THAT(run(), IsAt(2, 0, 0));
}

TEST(BorrowedAnimation, WritesAHostsOwnTransform) {
    struct Place {
        double x = 0;
    };
    const auto read = [](const Place& place) { return Transform{.translation = {static_cast<float>(place.x), 0, 0}}; };
    const auto write = [](Place& place, const Transform& value) { place.x = value.translation.x; };
    entt::registry registry;
    const BorrowedRegistry borrowed = BorrowedRegistry(registry).transform<Place>(read, write);
    AnimatedGame game{{.borrowed = &borrowed}};
    game.track("slide", "Transform.translation.x", "(0, 0), (1, 4)");
    game.animate(R"(start: "slide")");
    game.run(2);
    EXPECT_EQ(registry.get<Place>(to_entt(game.scene().handle_of(game.a))).x, 2);
}

TEST(AnimatedCrowd, HasOneStateWhateverTheThreadsAndBatching) {
    const auto hash = [](const GameOptions& options) {
        AnimatedGame game{options};
        game.clip("a", R"(tracks: [(field: "Transform.rotation", keys: [(0, (0, 0, 0)), (0.7, (40, 200, 0))])])");
        game.track("b", "Transform.scale.x", "(0, 1), (0.3, 2)");
        game.animate(R"(start: "a")");
        const Animator animator = *game.scene().get<const Animator>(game.a);
        const char* script = R"(fn update() { if random() < get_animation_time() { crossfade_animation("b", 0.4); } })";
        for (const Entity each : game.spawn_crowd("crowd.rhai", script, 140)) game.scene().insert(each, animator);
        game.step(10, 0.05);
        EXPECT_THAT(game.warnings(), IsEmpty());
        return game.state_hash();
    };
    EXPECT_EQ(hash({.threads = 1, .batch = false}), hash({.threads = 3}));
}

TEST(AnimationPage, ItsExamplesDoWhatItSays) {
    const auto play = [](const std::string& path) {
        AnimatedGame game;
        game.app.add_module<LuaModule>();
        for (const char* language : {"ron", "rhai", "lua"}) {
            // The first line of each is a comment that names its file.
            for (const std::string& block : code_blocks("docs/animation.md", language)) {
                game.folder.write(block.substr(3, block.find('\n') - 3), block);
            }
        }
        EXPECT_THAT(described(check_project_files(game.app, CheckDepth::Full)), IsEmpty());
        game.scene().insert(game.a, Script{"scripts/lift.rhai"});
        EXPECT_TRUE(load_scene(game.app, path));
        game.step(120);
        EXPECT_THAT(game.position(game.a), IsAt(0, 3, 0));
        EXPECT_THAT(game.warnings(), IsEmpty());
        return game.printed();
    };
    EXPECT_THAT(play("scenes/frog.ron"), ElementsAre("top at 2.0", "top at 2.0"));
    EXPECT_THAT(play("scenes/hero.ron"), ElementsAre("top of jump"));
}

} // namespace
} // namespace troupe::testing
