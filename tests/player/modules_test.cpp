#include "support/log_record.hpp"
#include "support/sounds.hpp"
#include "support/temp_folder.hpp"
#include "troupe/api/absent_modules.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_bindings.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <format>
#include <set>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

struct StandardGame {
    explicit StandardGame(unsigned threads = 1, bool batch = true) : app({.threads = threads}) {
        player::add_standard_modules(app, folder.path(), {.batch = batch});
    }

    [[nodiscard]] ScriptHost& host() { return *app.resource<ScriptHost>(); }

    [[nodiscard]] bool has_all(std::initializer_list<std::string_view> modules) const {
        return std::ranges::all_of(modules, [&](std::string_view name) { return app.has_module(name); });
    }

    /// Of every function and component.
    [[nodiscard]] std::set<std::string> names() {
        std::set<std::string> found;
        const auto bindings = host().bindings();
        for (const ScriptApi::Function& function : bindings->functions()) found.insert(function->name);
        for (const TypeInfo* type : app.types().components()) found.emplace(type->name);
        return found;
    }

    void load(std::string_view scene) {
        folder.write("main.ron", scene);
        ASSERT_TRUE(load_scene(app, "main.ron"));
    }

    void step(int frames) {
        for (int frame = 0; frame < frames; ++frame) app.step(Time::fixed_dt);
    }

    TempFolder folder;
    App app;
    LogRecord log{app.log()};
};

/// Navigation can do without physics, so their colliders are a module apart.
void remove_whole(App& app, std::string_view module) {
    app.remove_module(module == "script objects" ? "objects" : module);
    if (module != "physics") return;
    app.remove_module("navigation");
    app.remove_module("colliders");
}

TEST(OptionalModules, EveryNameThatLeavesWithOneIsExplained) {
    for (const api::OptionalModule& module : api::optional_modules()) {
        StandardGame game;
        if (module.name == "physics") game.app.remove_module("navigation");
        std::set<std::string> lost = game.names();
        remove_whole(game.app, module.name);
        const std::set<std::string> left = game.names();
        std::erase_if(lost, [&](const std::string& name) { return left.contains(name); });
        for (const auto& names : {module.functions, module.components}) {
            for (const std::string_view name : names) {
                EXPECT_FALSE(left.contains(std::string{name})) << name;
                lost.erase(std::string{name});
            }
        }
        EXPECT_THAT(lost, IsEmpty()) << module.name;
    }
}

TEST(OptionalModules, UsingOneThatIsGoneSaysSoInBothLanguages) {
    for (const api::OptionalModule& module : api::optional_modules()) {
        StandardGame game;
        game.step(1);
        remove_whole(game.app, module.name);
        const std::string says = std::format("needs the {} module", module.name);
        const Entity plain = game.app.scene().spawn().value();
        for (const std::string_view component : module.components) {
            EXPECT_THAT(game.app.scene().add_component(plain, component).error().hint, HasSubstr(says));
        }
        for (const std::string_view function : module.functions) {
            for (const char* language : {"rhai", "lua"}) {
                const std::string path = std::format("{}.{}", function, language);
                game.folder.write(path, std::format("{}(1, 2, 3);", function));
                const Entity caller = game.app.scene().spawn().value();
                game.app.scene().insert(caller, Script{path});
                game.step(1);
                const ScriptError* error = game.host().error_of(caller);
                ASSERT_NE(error, nullptr) << path;
                EXPECT_THAT(error->message(), HasSubstr(says));
            }
        }
    }
}

TEST(AllModules, ABadModelIsWarnedOfOnceWhoeverWantsIt) {
    StandardGame game;
    if (!game.has_all({"importers", "physics", "animation"})) GTEST_SKIP();
    game.folder.write("broken.glb", "glTF and no more");
    game.load(R"((entities: [
        (name: "Drawn", components: {"MeshRenderer": (mesh: "gone.glb")}),
        (name: "Twin", components: {"MeshRenderer": (mesh: "gone.glb")}),
        (name: "All", components: {"MeshRenderer": (mesh: "broken.glb"), "Collider": (shape: Mesh), "Animator": ()})]))");
    game.step(3);
    EXPECT_THAT(game.log.messages(LogLevel::Warn),
                UnorderedElementsAre(HasSubstr("gone.glb"), HasSubstr("broken.glb")));
    EXPECT_THAT(game.log.problems, IsEmpty());
}

TEST(AllModules, AModelThatHasMovedIsFoundByItsUidWhoeverWantsIt) {
    StandardGame game;
    if (!game.has_all({"importers", "physics", "animation"})) GTEST_SKIP();
    game.folder.write("art/new.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    game.folder.write("art/new.obj.meta", R"((uid: "a1"))");
    game.load(R"((entities: [(components: {
        "MeshRenderer": (mesh: (path: "old.obj", uid: "a1")), "Collider": (shape: Mesh), "Animator": ()})]))");
    game.step(3);
    EXPECT_THAT(game.log.messages(LogLevel::Warn), IsEmpty());
    EXPECT_THAT(game.log.problems, IsEmpty());
}

/// Bodies rain on a yard that agents cross, while a paddle sweeps it and plays a sound.
void build_fair(StandardGame& game) {
    game.folder.write("ding.wav", wav_file(tone(440, 0.5, 0.05, 8'000), 8'000));
    game.folder.write("sweep.anim.ron", R"((markers: [(0.25, "ding")], tracks: [
        (field: "Transform.translation.x", keys: [(0.0, -4.0), (0.5, 4.0), (1.0, -4.0)])]))");
    game.folder.write("paddle.lua",
                      R"(function on_animation_event() play_sound("ding.wav") shared_add("dings", 1) end)");
    game.folder.write("hop.rhai", R"(
        fn fixed_update() { if get("PhysicsReadState.grounded") { apply_impulse(random(), 3, 0); } }
        fn on_collision(other) { shared_add("touches", 1); })");
    game.folder.write("walk.rhai", "fn init() { nav_set_destination(8, 0, random_range(-8, 8)); }");
    std::string scene = R"((entities: [
        (components: {"Transform": (translation: (0, -0.5, 0)), "Collider": (shape: Box((12, 0.5, 12)))}),
        (components: {"Transform": (translation: (-6, 1, 0)), "Collider": (shape: Box((0.25, 1, 2)))}),
        (components: {"Collider": (), "RigidBody": (body_type: Kinematic), "Script": (source: "paddle.lua"),
                      "Animator": (clips: {"sweep": "sweep.anim.ron"}, start: "sweep")}),)";
    // More than one chunk of each script, so that threads share them.
    for (int index = 0; index < 140; ++index) {
        const int row = index / 10;
        scene += std::format(R"(
            (name: "Ball", components: {{"Transform": (translation: ({}, {}, {})), "Collider": (shape: Sphere(0.4)),
                                        "RigidBody": (), "Script": (source: "hop.rhai")}}),
            (name: "Walker", components: {{"Transform": (translation: (-9, 0, {})), "NavAgent": (),
                                          "Script": (source: "walk.rhai")}}),)",
                             index % 10 - 4, 0.6 + index % 3 * 0.4, row * 0.7 - 4, index * 0.1 - 7);
    }
    game.load(scene + "])");
}

TEST(AllModules, AGameWithAllFourIsTheSameOnEveryRunAndThreadCount) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> hashes;
    for (const auto& [threads, batch] : {std::pair{1U, true}, {1U, false}, {2U, true}, {4U, true}}) {
        StandardGame game{threads, batch};
        if (!game.has_all({"importers", "physics", "navigation", "animation", "audio"})) GTEST_SKIP();
        build_fair(game);
        game.folder.write("judge.rhai",
                          R"(fn init() { wait(0.6); print([shared_get("dings"), shared_get("touches") > 139]); })");
        Scene& scene = game.app.scene();
        scene.insert(scene.spawn().value(), Script{"judge.rhai"});
        game.step(40);
        EXPECT_THAT(game.log.messages(LogLevel::Warn), IsEmpty());
        EXPECT_THAT(game.log.messages(LogLevel::Info), ElementsAre("[1, true]"));
        EXPECT_GT(scene.transform(scene.find("Walker"))->translation.x, -8);
        hashes.emplace(scene.state_hash(), game.host().state_hash());
    }
    EXPECT_EQ(hashes.size(), 1);
}

} // namespace
} // namespace troupe::testing
