#include "support/test_game.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/components.hpp"

#include <gmock/gmock.h>

#include <set>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Spawning, AHandleWorksAtOnceAndStaysValid) {
    TestGame game;
    game.spawn_scripted("a.rhai", R"rhai(
        let coin = spawn_entity("Coin");
        set_component(coin, "Transform", "(translation: (1, 2, 3))");
        spawn_entity();
        spawn_entity(7);
        fn update(dt) { print(is_alive(coin)); })rhai");
    game.step();
    EXPECT_EQ(game.position(game.scene().find("Coin")), (Vec3{1, 2, 3}));
    EXPECT_EQ(game.scene().size(), 4);
    EXPECT_TRUE(game.scene().find("7"));
    EXPECT_THAT(game.printed(), ElementsAre("true"));
}

TEST(Spawning, AScriptGivenInOneFrameStartsInTheNext) {
    TestGame game;
    game.folder.write("child.rhai", "fn update(dt) { print(entity_index()); }");
    game.spawn_scripted("a.rhai", R"rhai(set_component(spawn_entity(), "Script", `(source: "child.rhai")`);)rhai");
    game.step();
    EXPECT_THAT(game.printed(), IsEmpty());
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("1"));
}

TEST(Spawning, NoIdIsGivenTwiceEvenAcrossARestart) {
    constexpr std::string_view source = R"(
        fn one() { let made = spawn_entity(); print(made); despawn(made); }
        one();
        fn init() { one(); }
        fn update() { one(); one(); })";
    TestGame game;
    const Entity spawner = game.spawn_crowd("a.rhai", source, 2).front();
    game.scene().insert(spawner, Scripts{{Script{"a.rhai"}}});
    game.step(2);
    game.rewrite("a.rhai", std::string{source} + " ");
    game.step(2);
    const std::vector<std::string> ids = game.printed();
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 36);
}

TEST(Despawning, ADeadHandleNeverNamesANewcomer) {
    TestGame game;
    game.spawn_scripted("a.rhai", R"(
        let old = spawn_entity("old");
        let frame = 0;
        fn update(dt) {
            frame += 1;
            if frame == 1 {
                despawn(old);
                for i in 0..5000 { despawn(spawn_entity()); }
                spawn_entity("new");
            } else {
                print(is_alive(old));
                despawn(old);
            }
        })");
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("false"));
    EXPECT_TRUE(game.scene().find("new"));
    EXPECT_EQ(game.scene().size(), 2);
    EXPECT_THAT(game.warnings(), ElementsAre(HasSubstr("a.rhai:12: despawn")));
}

TEST(Despawning, SpawnSetAndDespawnInOneCallLeaveNothing) {
    TestGame game;
    game.folder.write("ghost.rhai", R"(print("boo");)");
    game.spawn_scripted("a.rhai", R"rhai(
        let ghost = spawn_entity();
        set_component(ghost, "Script", `(source: "ghost.rhai")`);
        despawn(ghost);)rhai");
    game.step(2);
    EXPECT_EQ(game.scene().size(), 1);
    EXPECT_THAT(game.log.lines, IsEmpty());
}

TEST(Despawning, ANameOrANumberFindsTheEntityAndItsChildrenGoToo) {
    TestGame game;
    const Entity door = game.scene().spawn("Door").value();
    ASSERT_TRUE(game.scene().spawn({.name = "Knob", .parent = door}));
    ASSERT_TRUE(game.scene().spawn("12"));
    game.spawn_scripted("a.rhai", R"(
        despawn("Door");
        despawn(12);
        print(is_alive("Knob"));
        fn update(dt) { print(is_alive("Knob")); })");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("true", "false"));
    EXPECT_EQ(game.scene().size(), 1);
}

TEST(Despawning, AfterDespawnSelfTheCallEndsButNoHookFollows) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", R"(
        despawn_self();
        despawn_self();
        print("bye");
        fn init() { print("init"); }
        fn update(dt) { print("update"); })");
    game.step(2);
    EXPECT_FALSE(game.scene().is_alive(entity));
    ASSERT_EQ(game.log.lines.size(), 1);
    EXPECT_EQ(game.log.lines[0].message, "bye");
    EXPECT_EQ(game.log.lines[0].entity, "a");
}

TEST(Components, AreAddedReplacedAndRemoved) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", R"rhai(
        let frame = 0;
        fn update(dt) {
            frame += 1;
            if frame <= 3 { add_component(entity(), "MeshRenderer"); }
            if frame == 2 { set_component(entity(), "MeshRenderer", "(shape: Torus)"); }
            if frame == 4 { remove_component(entity(), "MeshRenderer"); }
        })rhai");
    game.step();
    EXPECT_EQ(game.scene().get<const MeshRenderer>(entity)->shape, Shape::Cube);
    game.step(2);
    EXPECT_EQ(game.scene().get<const MeshRenderer>(entity)->shape, Shape::Torus);
    game.step();
    EXPECT_FALSE(game.scene().has<MeshRenderer>(entity));
    EXPECT_THAT(game.warnings(), IsEmpty());
}

TEST(Commands, ABadOneIsLoggedWithItsLineAndTheRestApply) {
    struct Secret {};
    TestGame game;
    game.app.types().add<Secret>("Secret");
    const Entity entity = game.spawn_scripted("a.rhai", R"rhai(add_component(entity(), "MeshRendrer");
        set_component(entity(), "MeshRenderer", "(shape: ");
        remove_component("Nobody", "MeshRenderer");
        add_component(entity(), "Secret");
        set_component(entity(), "Transform", "(scale: (NaN, 1, 1))");
        spawn_entity("last");)rhai");
    game.step();
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("a.rhai:1"), HasSubstr("did you mean `MeshRenderer`")),
                                             HasSubstr("a.rhai:2"), AllOf(HasSubstr("a.rhai:3"), HasSubstr("Nobody")),
                                             AllOf(HasSubstr("a.rhai:4"), HasSubstr("not addable")),
                                             AllOf(HasSubstr("a.rhai:5"), HasSubstr("NaN"))));
    EXPECT_EQ(game.transform(entity), Transform{});
    EXPECT_TRUE(game.scene().find("last"));
    EXPECT_EQ(game.state_of(entity), ScriptState::Running);
    EXPECT_THAT(game.log.problems, IsEmpty());
}

TEST(BaseApiModule, TakesItsFunctionsAwayWithIt) {
    TestGame game;
    const Entity entity = game.spawn_scripted("a.rhai", "fn update(dt) { translate(1, 0, 0); }");
    game.step();
    game.app.remove_module("base_api");
    game.step();
    EXPECT_EQ(game.error_code(entity), "FunctionNotFound");
    EXPECT_EQ(game.position(entity).x, 1);
}

} // namespace
} // namespace troupe::testing
