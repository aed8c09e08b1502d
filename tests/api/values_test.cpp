#include "support/test_game.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/components.hpp"

#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <variant>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Pill {
    float radius = 1;
    int rings = 2;
};

struct Gear {
    std::uint8_t level = 1;
    std::optional<int> charges;
    Entity owner;
    Color tint{1, 1, 1, 0.5F};
    Vec3 glow;
    Shape shape = Shape::Cube;
    std::variant<std::monostate, Vec3, Pill> body;
    std::vector<int> slots{1, 2};
    std::map<std::string, int> stats;
    Pill pill;
    ron::Value notes = ron::Value::map({});
};

Entity spawn_geared(TestGame& game, std::string_view source) {
    TypeRegistry& types = game.app.types();
    types.describe<Pill>("Pill").field<&Pill::radius>("radius").field<&Pill::rings>("rings");
    types.describe<decltype(Gear::body)>("Body").variant<std::monostate>("Bare").variant<Vec3>("Box").variant<Pill>(
        "Pill");
    types.add<Gear>("Gear")
        .field<&Gear::level>("level")
        .field<&Gear::charges>("charges")
        .field<&Gear::owner>("owner")
        .field<&Gear::tint>("tint")
        .field<&Gear::glow>("glow")
        .field<&Gear::shape>("shape")
        .field<&Gear::body>("body")
        .field<&Gear::slots>("slots")
        .field<&Gear::stats>("stats")
        .field<&Gear::pill>("pill")
        .field<&Gear::notes>("notes");
    const Entity entity = game.spawn_scripted("a.rhai", source);
    game.scene().insert<Gear>(entity);
    return entity;
}

TEST(Reflection, EachKindOfFieldIsWrittenAndReadBack) {
    struct Case {
        std::string_view path;
        std::string_view written;
        std::string_view read;
    };
    const std::vector<Case> cases{
        {"gEAR.level", "2.5", "3"},
        {"Gear.charges", "-1.6", "-2"},
        {"Gear.charges", "()", "nil"},
        {"Gear.owner", "entity()", "Entity(1)"},
        {"Gear.owner", "()", "nil"},
        {"Gear.tint", "[0, 0.25, 1, 0]", "{a: 0.0, b: 1.0, g: 0.25, r: 0.0}"},
        {"Gear.tint", "vec3(0, 0, 1)", "{a: 0.5, b: 1.0, g: 0.0, r: 0.0}"},
        {"Gear.tint", "#{r: 0}", "{a: 0.5, b: 1.0, g: 1.0, r: 0.0}"},
        {"Gear.glow", "[1, 2, 3]", "(1.0, 2.0, 3.0)"},
        {"Gear.glow", "#{r: 1, g: 2, b: 3, a: 1}", "(1.0, 2.0, 3.0)"},
        {"Gear.glow.2", "4", "4.0"},
        {"Gear.shape", "`Torus`", R"("Torus")"},
        {"Gear.body", "#{Box: vec3(1, 2, 3)}", "{Box: (1.0, 2.0, 3.0)}"},
        {"Gear.body", "#{Pill: #{rings: 4.2}}", "{Pill: {radius: 1.0, rings: 4}}"},
        {"Gear.slots", "[0.9, 2, 3]", "[1, 2, 3]"},
        {"Gear.slots", "#{}", "[]"},
        {"Gear.slots.1", "7", "7"},
        {"Gear.stats.luck", "6.7", "7"},
        {"Gear.notes.where", "[vec3(1, 2, 3), true]", "[(1.0, 2.0, 3.0), true]"},
        {"Transform.rotation", "[0, 2, 0, 2]", "{w: 2.0, x: 0.0, y: 2.0, z: 0.0}"},
        {"Transform.rotation.y", "3", "3.0"},
    };
    for (const auto& [path, written, read] : cases) {
        TestGame game;
        spawn_geared(game, std::format("set(`{0}`, {1}); fn update(dt) {{ print_log([get(`{0}`)]); }}", path, written));
        game.step();
        EXPECT_THAT(game.warnings(), IsEmpty()) << path;
        EXPECT_THAT(game.printed(), ElementsAre(std::format("[{}]", read))) << path;
    }
}

TEST(Reflection, AWriteThatCannotApplyChangesNothingAndSaysWhy) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"`Gaer.level`, 1", "did you mean `Gear`"},
        {"`Gear.Level`, 1", "did you mean `level`"},
        {"`Gear.shape`, `Tours`", "did you mean `Torus`"},
        {"`Gear.`, 1", "names no field"},
        {"`Health.max`, 1", "has no `Health`"},
        {"`Gear.level`, 255.5", "out of range"},
        {"`Gear.level`, 0.0 / 0.0", "expected an integer"},
        {"`Gear.level`, entity()", "expected an integer"},
        {"`Gear.slots.2`, 1", "0 to 1"},
        {"`Gear.glow`, [1, 2]", "expected 3 values"},
        {"`Transform.scale.x`, 1.0 / 0.0", "NaN or infinity"},
    };
    for (const auto& [arguments, reason] : cases) {
        TestGame game;
        spawn_geared(game, std::format("set({});", arguments));
        const std::uint64_t before = game.scene().state_hash();
        game.step();
        EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("skipped: a.rhai:1"), HasSubstr(reason))));
        EXPECT_EQ(game.scene().state_hash(), before) << arguments;
    }
}

TEST(Reflection, WhatIsMissingIsNilButAPathWithoutADotIsAnError) {
    TestGame game;
    spawn_geared(game, R"(
        for path in ["No.x", "Health.max", "Gear.", "Gear.no", "Gear.level.0", "Gear.slots.9", "Gear.notes.no"] {
            if get(path) != () { print(path); }
        }
        print_log([get_on("Nobody", "Node.name"), get_component("No"), get_components_on("Nobody")]);)");
    game.spawn_scripted("b.rhai", "get(`Node`);");
    game.spawn_scripted("c.rhai", "set(`Node`, 1);");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("[nil, nil, []]"));
    const auto paused = AllOf(HasSubstr("paused"), HasSubstr("`Node` has no dot"));
    EXPECT_THAT(game.warnings(), ElementsAre(paused, paused));
}

TEST(Reflection, AWholeComponentHasItsNestedFieldsUnderDottedKeys) {
    TestGame game;
    spawn_geared(game, R"(
        print_log(get_component("transform"));
        let gear = get_component("Gear");
        print_log([gear["pill.rings"], gear.tint.a, gear.slots]);)");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("{rotation.w: 1.0, rotation.x: 0.0, rotation.y: 0.0, rotation.z: 0.0, "
                                            "scale: (1.0, 1.0, 1.0), translation: (0.0, 0.0, 0.0)}",
                                            "[2, 0.5, [1, 2]]"));
}

TEST(JsonParse, KeepsTypesGivesNilForBadTextAndStopsAtTheLimits) {
    TestGame game{{.limits = {.nesting = 20}}};
    const Entity entity = game.spawn_scripted("a.rhai", R"(
        fn nested(opens, closes) { let a = ""; a.pad(opens, '['); a.pad(opens + closes, ']'); json_parse(a) }
        print_log(json_parse(`{"a": [1, 1.0, null, "\u00e9"], "b": 0, "b": 18446744073709551615}`));
        print_log([json_parse(""), json_parse("{a: 1}"), json_parse("1 2"), json_parse("1\x00"), json_parse("1e999")]);
        print_log([nested(20, 20).len(), nested(100000, 0)]);
        nested(21, 21);)");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre(R"({a: [1, 1.0, nil, "é"], b: 1.8446744073709552e+19})",
                                            "[nil, nil, nil, nil, nil]", "[1, nil]"));
    EXPECT_EQ(game.error_code(entity), "NestingLimit");
}

} // namespace
} // namespace troupe::testing
