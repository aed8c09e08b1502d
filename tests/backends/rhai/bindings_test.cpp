#include "support/test_game.hpp"
#include "troupe/backends/rhai/api_natives.hpp"
#include "troupe/backends/rhai/rhai_extension.hpp"
#include "troupe/backends/rhai/world_reads.hpp"
#include "troupe/rhai/compiler/compile.hpp"

#include <gmock/gmock.h>

#include <format>
#include <map>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

void declare_samples(ScriptApi& api) {
    api.function("echo", {"value"}, "", [](const ScriptValue& value) { return value; });
    api.function("shout", {"text", "times=1"}, "", [](const std::string& text, std::optional<int> times) {
        return text + std::string(times.value_or(1), '!');
    });
    api.function("count", {"items"}, "", [](const std::vector<int>& items) { return items.size(); });
    api.function("both", {}, "", [] { return std::pair{1.5, std::string{"\xFF"}}; });
    api.function("throw_text", {}, "", []() -> int { throw std::runtime_error{"bad \xFF"}; });
    api.function("throw_number", {}, "", []() -> int { throw 7; });
    api.function("abs", {"x"}, "", [](double /*x*/) { return "mine"; });
    api.function("len", {"v"}, "", [](Vec3 /*v*/) { return 3; });
    api.global("bag", "", [](const GameContext& /*game*/) { return std::vector{1, 2}; });
    api.global("crowd", "", [](const WorldContext& /*world*/) { return 1; });
}

/// What one frame of a script prints, then the error that pauses it.
std::string outcome_of(std::string_view source, const Limits& limits = {}) {
    TestGame game{{.limits = limits}};
    game.declare(declare_samples);
    game.folder.write("lib.rhai", "fn twice() { delta * 2.0 }");
    const Entity entity = game.spawn_scripted("a.rhai", source);
    game.step(1, 0.5);
    std::string text;
    for (const std::string& line : game.printed()) text += line + ";";
    if (const ScriptError* error = game.host().error_of(entity)) {
        const Diagnostic& cause = error->diagnostic;
        text += std::format("{} at {}: {} {}", cause.code, cause.line, cause.message, cause.hint);
    }
    return text;
}

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_outcomes(Cases cases) {
    for (const auto& [source, start] : cases) EXPECT_THAT(outcome_of(source), ::testing::StartsWith(start)) << source;
}

TEST(RhaiValues, CrossAsUsersExpect) {
    expect_outcomes({
        {R"(print(echo(#{a: [1, 2.5, (), true], b: "é"})))", R"(#{"a": [1, 2.5, (), true], "b": "é"};)"},
        {"print(echo(['x', blob(2, 7), 1..3, 1..=3, 3..1]))", R"(["x", [7, 7], [1, 2], [1, 2, 3], []];)"},
        {"print(echo([entity(), vec3(1, 2, 3)]) == [entity(), vec3(1, 2, 3)])", "true;"},
        {R"(print(shout("a")); print(shout('b', ())); print("c".shout(2)))", "a!;b!;c!!;"},
        {"print(count(0..5)); print(both())", "5;[1.5, \"\uFFFD\"];"},
    });
}

TEST(RhaiValues, ThatCannotCrossAreRefusedWithThePlaceAndTheCause) {
    expect_outcomes({
        {"\necho([|| 1])", "TypeMismatch at 2: parameter `value` of `echo`: a value of type Fn cannot leave"},
        {"translate(1, 0, 0.5); translate(1, \"up\", 0)",
         "FunctionNotFound at 1: parameter `y` of `translate` must be a number, not string"},
        {"count([1, \"a\"])", "HostException at 1: parameter `items` of `count` holds a string"},
        {"let a = [1]; for i in 0..100 { a = [a, a]; } echo(a)", "ValueSizeLimit"},
        {"echo(0..9223372036854775807)", "ValueSizeLimit"},
        {"let a = []; for i in 0..255 { a = [a]; } echo(a); print(1); echo([a])", "1;NestingLimit"},
        {"throw_text()", "HostException at 1: bad \uFFFD"},
        {"try { throw_number(); } catch { print(1); }\nthrow_number()", "1;HostException at 2"},
    });
    EXPECT_THAT(outcome_of("let a = []; a.pad(1000, 1); for i in 0..100 { echo(a); }", {.operations = 5'000}),
                HasSubstr("OperationLimit"));
}

TEST(RhaiLibrary, AndDeclaredFunctionsEachGetTheCallsMeantForThem) {
    expect_outcomes({
        {R"(let a = [1]; a.set(0, 5); let m = #{}; set(m, "k", 2); print([get(a, 0), m.get("k"), "xy".get(1)]))",
         "[5, 2, y];"},
        {R"(print(get("Transform.scale.x")); debug(|| 1); print(Fn("f")); print(clamp(5, 0, 1)))", "1.0;Fn(f);1.0;"},
        {"print(abs(-1.0)); print(abs(-1)); print(len(vec3())); print(len(#{x: 1}))", "mine;1;3;1;"},
    });
}

TEST(RhaiContextGlobals, AreSeenEverywhereUnlessTheScriptHasTheName) {
    expect_outcomes({
        {R"(import "lib" as lib; fn f() { delta }
            fn update() { print([f(), (|| delta).call(), lib::twice()]); }
            fn init() { print([eval("delta"), delta, is_def_var("delta"), is_def_var("deltas")]); })",
         "[0.5, 0.5, true, false];[0.5, 0.5, 1.0];"},
        {"let delta = delta + 1.0; fn f() { delta } fn update() { print(f()); }", "1.5;"},
        {"fn f() { delta } fn update(delta) { let bag = 1; print(bag); let delta = 2; print([f(), f!()]); }",
         "1;[0.5, 2];"},
        {"fn props() { #{elapsed: 9, pace: delta} } fn update() { print(elapsed); }", "9;"},
        {R"(fn update() { eval("let delta = 3"); print(delta); })", "3;"},
        {"fn update() { positon_x }",
         "VariableNotFound at 1: no variable named `positon_x` did you mean `position_x`?"},
        {"position", "VariableNotFound at 1: no variable named `position` did you mean `position()`?"},
        {"delta()", "FunctionNotFound at 1: `delta` is a variable"},
    });
}

TEST(RhaiContextGlobals, KeepWhatIsAssignedForTheRestOfThatCallAlone) {
    TestGame game;
    game.declare(declare_samples);
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        fn show() { print(`${position_x} ${bag}`); }
        fn update() { position_x += 5; bag.push(3); bag[0] = 0; translate(1, 0, 0); show(); })",
                                                       2);
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("5.0 [0, 2, 3]", "5.0 [0, 2, 3]", "6.0 [0, 2, 3]", "6.0 [0, 2, 3]"));
    EXPECT_EQ(game.position(crowd[0]).x, 2);
    EXPECT_EQ(game.variables(crowd[0]), "{}");
}

TEST(RhaiContextGlobals, AreCurrentAgainAfterAWait) {
    TestGame game;
    game.spawn_scripted("a.rhai", "fn init() { elapsed = -1; print(elapsed); wait(0.5); print(elapsed > 0.5); }");
    game.step(4, 0.5);
    EXPECT_THAT(game.printed(), ElementsAre("-1", "true"));
}

class RhaiOnly final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "rhai only"; }

    void register_rhai_functions(RhaiFunctions& rhai) override {
        rhai.function("give", {"item", "count"}, [](CommandContext& self, std::string item, std::optional<int> count) {
            self.push_command({.name = "give", .args = {{std::move(item), std::int64_t{count.value_or(1)}}}});
        });
        rhai.function("lerp", {}, [] { return "mine"; });
        rhai.function("echo", {}, [] { return "hidden"; });
    }
    void populate_context(const App& world, Entity entity, ExtensionData& data) const override {
        if (world.scene().find("0") == entity) data.insert(7);
    }
    void setup_rhai_scope(RhaiScope& scope, const ExtensionData& data) const override {
        if (const int* gold = data.get<int>()) scope.set("gold", *gold);
    }
};

TEST(RhaiExtension, RegistersFunctionsAndTheLaterNameWins) {
    TestGame game;
    game.extensions().add<RhaiOnly>();
    game.declare(declare_samples);
    std::vector<std::int64_t> given;
    game.app.observe("give", [&](Scene& /*scene*/, const ScriptAction& action) {
        given.push_back(action.get<std::int64_t>("key").value_or(0));
    });
    game.spawn_scripted("a.rhai", R"(
        give("key"); give("key", 3); print(lerp()); print(echo(1));
        try { lerp(0, 1, 0.5); } catch { print("gone"); })");
    game.step();
    EXPECT_THAT(given, ElementsAre(1, 3));
    EXPECT_THAT(game.printed(), ElementsAre("mine", "1", "gone"));
    EXPECT_THAT(game.log.messages(LogLevel::Debug), Contains(HasSubstr("`lerp` of the extension `rhai only`")));
}

TEST(RhaiExtension, GivesEachInstanceItsOwnScopeInEachHook) {
    TestGame game;
    game.extensions().add<RhaiOnly>();
    const std::vector<Entity> crowd = game.spawn_crowd("a.rhai", R"(
        fn init() { print(is_def_var("gold")); }
        fn spend() { gold -= 1; }
        fn update() { spend(); print(gold); })",
                                                       2);
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("true", "false", "6", "6"));
    EXPECT_EQ(game.error_code(crowd[1]), "VariableNotFound");
}

TEST(RhaiExtension, ThatThrowsWhileRegisteringIsAnErrorOfEachScript) {
    struct Broken final : ScriptExtension {
        [[nodiscard]] std::string_view name() const override { return "broken"; }
        void register_rhai_functions(RhaiFunctions& /*rhai*/) override { throw std::runtime_error{"no luck"}; }
    };
    TestGame game;
    game.extensions().add<Broken>();
    const Entity entity = game.spawn_scripted("a.rhai", "");
    game.step();
    ASSERT_EQ(game.error_code(entity), "HostException");
    EXPECT_THAT(game.host().error_of(entity)->diagnostic.message, HasSubstr("no luck"));
}

TEST(RhaiWorldReads, AreFoundWhereverAScriptCouldMakeOne) {
    TestGame game;
    game.declare(declare_samples);
    vm::Natives natives;
    ASSERT_TRUE(rhai::add_library_and_api(natives, game.host().bindings()));
    auto module = std::make_shared<const SourceFile>("lib.rhai", R"(fn near() { 1 } fn far() { is_alive("a") })");
    const auto reads = [&](std::string_view body) {
        const auto program = rhai::compile(
            std::make_shared<const SourceFile>("a.rhai",
                                               std::format(R"(import "lib" as lib; fn update(x) {{ {} }})", body)),
            natives,
            {.mode = rhai::Mode::Entity, .resolver = [&](const SourceFile&, std::string_view) { return module; }});
        return rhai::may_read_world(*program.value());
    };
    for (const char* body : {"translate(delta, 0, 0)", "x.get(0); get(x, 0)", "lib::near()", "x.map(|y| y)",
                             R"(x.map("abs"); x.sort(Fn("update")); Fn("sin").call(1))", "despawn(x)",
                             "spawn_prefab(x); find_entity(x)"}) {
        EXPECT_FALSE(reads(body)) << body;
    }
    for (const char* body : {"x.is_alive()", "|| name_of(x)", "lib::far()", "crowd", "crowd = 1", "eval(x)",
                             "import x as y;", "Fn(x)", R"(Fn("is_alive"))", R"(x.filter("is_alive"))", "x.map(x)"}) {
        EXPECT_TRUE(reads(body)) << body;
    }
}

} // namespace
} // namespace troupe::testing
