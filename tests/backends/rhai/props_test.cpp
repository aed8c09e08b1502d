#include "support/test_game.hpp"
#include "troupe/ron/value.hpp"

#include <gmock/gmock.h>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

void override_prop(TestGame& game, Entity entity, std::string_view name, ron::Value value) {
    game.scene().patch<Script>(entity, [&](Script& script) { script.props.set(name, std::move(value)); });
}

TEST(Props, AreVariablesThatAreSetBeforeTheTopLevelAndAfterIt) {
    TestGame game;
    const std::vector<Entity> pair = game.spawn_crowd("a.rhai", R"(
        let before = speed;
        let speed = 1;
        let reader = || speed;
        let speed = 0;
        const SIZE = 4;
        fn props() { print("no effect"); #{speed: #{value: 2.0, hint: "m/s"}, SIZE: SIZE} }
        fn faster() { speed += 1; }
        fn update() { faster(); print([before, reader.call(), SIZE]); })",
                                                      2);
    override_prop(game, pair[1], "speed", ron::Value::integer(5));
    override_prop(game, pair[1], "SIZE", ron::Value::integer(6));
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("[2.0, 3.0, 4]", "[5.0, 6.0, 6]"));
    EXPECT_THAT(game.variables(pair[1]), ::testing::StartsWith(R"({"SIZE": 6, "speed": 6.0, "before": 5.0,)"));
    EXPECT_EQ(game.host().props_of(pair[0], 0).at(1).hint, "m/s");

    override_prop(game, pair[0], "speed", ron::Value::integer(10));
    game.step();
    EXPECT_EQ(game.printed().at(2), "[2.0, 11.0, 4]");
}

TEST(Props, MayComeFromTheTopLevelEvenIfThatUsesThem) {
    TestGame game;
    game.folder.write("lib.rhai", "export let tint = #{r: 1, g: 0, b: 0};");
    const Entity entity = game.spawn_scripted("a.rhai", R"(
        import "lib" as lib;
        let reach = way * 2.0;
        const UP = vec3(0, 1, 0);
        fn tip(value) { #{value: value, hint: "tip"} }
        fn props() { #{way: tip(UP), tint: lib::tint} })");
    game.step();
    EXPECT_EQ(game.variables(entity), R"({"tint": {"b": 0.0, "g": 0.0, "r": 1.0}, "way": (0.0, 1.0, 0.0), )"
                                      R"("reach": (0.0, 2.0, 0.0), "UP": (0.0, 1.0, 0.0)})");
}

TEST(Props, ThatFailAreTheScriptsErrorButACheckRunsNothing) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"\nfn props() { loop {} }", "OperationLimit"}, {"fn props() {\n#{a: nope} }", "VariableNotFound"},
        {"\nfn props() { 3 }", "InvalidProps"},         {"\nfn props() { #{a: [1]} }", "InvalidProps"},
        {"fn props() {\nthrow [1]; }", "Thrown"},
    };
    for (const auto& [source, code] : cases) {
        SCOPED_TRACE(source);
        TestGame game{{.limits = {.operations = 1000}}};
        const Entity entity = game.spawn_scripted("a.rhai", source);
        const bool shows_in_the_text = std::string_view{code} == "VariableNotFound";
        EXPECT_EQ(has_errors(game.host().check(AssetRef<ScriptAsset>{"a.rhai"})), shows_in_the_text);
        game.step();
        ASSERT_EQ(game.error_code(entity), code);
        EXPECT_EQ(game.host().error_of(entity)->diagnostic.line, 2);
    }
}

TEST(Props, OfAFileAreReadWithNoEntityAndNoEffect) {
    TestGame game{{.limits = {.operations = 1000}}};
    game.folder.write("a.rhai", R"(fn init() { print("ran"); } fn props() { #{speed: #{value: 2.0, hint: "m/s"}} })");
    game.folder.write("endless.rhai", "\nfn props() { loop {} }");
    EXPECT_EQ(game.host().props_of(AssetRef<ScriptAsset>{"a.rhai"}).value().at(0).hint, "m/s");
    EXPECT_EQ(game.host().props_of(AssetRef<ScriptAsset>{"endless.rhai"}).error().line, 2);
    EXPECT_FALSE(game.host().props_of(AssetRef<ScriptAsset>{"absent.rhai"}));
    game.step();
    EXPECT_THAT(game.printed(), IsEmpty());
}

TEST(Props, TakeNoRoomUntilOverriddenAndStayInLanes) {
    TestGame game{{.limits = {.heap_bytes = 2000, .heap_bytes_per_instance = 0}}};
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        fn props() { #{speed: 2.0, mode: "walk", tint: #{r: 1, g: 1, b: 1}} }
        fn update() { if mode == "walk" { translate(speed * tint.r, 0, 0); } })",
                                                       1000);
    override_prop(game, crowd[500], "speed", ron::Value::integer(3));
    game.step(2);
    EXPECT_THAT(game.log.problems, IsEmpty());
    EXPECT_EQ(game.position(crowd[499]).x, 4);
    EXPECT_EQ(game.position(crowd[500]).x, 6);
    EXPECT_TRUE(game.host().stats().at(0).batched);
}

} // namespace
} // namespace troupe::testing
