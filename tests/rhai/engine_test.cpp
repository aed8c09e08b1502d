#include "troupe/rhai/engine.hpp"

#include "support/markdown.hpp"
#include "support/temp_folder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <map>
#include <sstream>

namespace troupe::rhai {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using troupe::testing::TempFolder;

/// The debug text of a result, or all that is shown of its errors.
std::string text_of(const std::expected<Dynamic, Diagnostics>& result) {
    return result ? result->to_debug() : render(result.error());
}

template <class T>
std::string code_of(const std::expected<T, Diagnostics>& result) {
    return result ? "no error" : result.error().front().code;
}

struct Point {
    int x = 0;
    std::vector<int> marks;

    void shift(int by) noexcept { x += by; }
    [[nodiscard]] int doubled() const { return x * 2; }
};

struct Label {
    std::string x;
};

class RhaiEngine : public ::testing::Test {
protected:
    std::string run(std::string_view source) { return text_of(engine.eval(source)); }

    void register_point() {
        engine.register_type<Point>("Point")
            .register_fn("point", [](int x) { return Point{x}; })
            .register_field("x", &Point::x)
            .register_field("marks", &Point::marks)
            .register_fn("shift", &Point::shift)
            .register_get("doubled", &Point::doubled);
    }

    std::vector<std::string> lines;
    Engine engine{{.on_print = [this](std::string_view line) { lines.emplace_back(line); },
                   .on_debug = [this](std::string_view line) { lines.push_back(std::format("debug {}", line)); }}};
};

TEST_F(RhaiEngine, AResultIsReadAsACppTypeOrAsText) {
    EXPECT_EQ(engine.eval<int>("40 + 2"), 42);
    EXPECT_EQ(engine.eval<double>("3"), 3.0);
    EXPECT_EQ(engine.eval<char32_t>("'é'"), U'é');
    EXPECT_EQ(engine.eval<std::optional<bool>>("()").value(), std::nullopt);
    EXPECT_THAT(engine.eval<std::vector<std::byte>>("blob(1, 7)").value(), ElementsAre(std::byte{7}));
    using Lists = std::map<std::string, std::vector<std::string>>;
    EXPECT_EQ(engine.eval<Lists>(R"(#{ a: ["x", "y"], b: [] })"), (Lists{{"a", {"x", "y"}}, {"b", {}}}));

    const Dynamic text = engine.eval(R"(exit("a\tb"); 1)").value();
    EXPECT_EQ(text.type_name(), "string");
    EXPECT_EQ(text.to_string(), "a\tb");
    EXPECT_EQ(text.to_debug(), R"("a\tb")");
    EXPECT_EQ(text.to_string(1), "a...");
}

TEST_F(RhaiEngine, AResultOfAnotherTypeIsAnError) {
    EXPECT_EQ(engine.eval<int>("1.5").error().front().message, "expected i64, found f64");
    EXPECT_EQ(code_of(engine.eval<std::vector<int>>("[1, ()]")), "TypeMismatch");
    EXPECT_EQ(engine.eval<std::uint8_t>("255"), 255);
    EXPECT_EQ(code_of(engine.eval<std::uint8_t>("256")), "Overflow");
    EXPECT_EQ(code_of(Dynamic::from(UINT64_MAX)), "Overflow");
    EXPECT_EQ(code_of(Dynamic{}.as<Point>()), "TypeMismatch");
}

TEST_F(RhaiEngine, PrintAndDebugGoToTheirCallbacks) {
    run(R"(print("a"); debug("a");)");
    EXPECT_THAT(lines, ElementsAre("a", R"(debug "a")"));
}

TEST_F(RhaiEngine, ErrorsHaveTheirPhasePlaceAndCallStack) {
    const Diagnostics syntax = engine.eval("let = 1;\nlet y = ;", "a.rhai").error();
    ASSERT_EQ(syntax.size(), 2);
    EXPECT_EQ(syntax[1].phase, Phase::Compile);
    EXPECT_THAT(run("fn f(n) { 1 / n }\nf(0)"),
                AllOf(StartsWith("<script>:1:13: error"), HasSubstr("called from <script>:2:1")));
    EXPECT_EQ(engine.eval_file("no such file.rhai").error().front().phase, Phase::Load);
}

TEST_F(RhaiEngine, SourceThatMoreLinesCouldMendHasACodeOfItsOwn) {
    for (const char* source : {"fn f() {\n", "[1,\n", "1 +\n", "`a\n", "`a${1}\n", "#\"a\n", "if true\n"}) {
        EXPECT_EQ(code_of(engine.eval(source)), "UnexpectedEnd") << source;
    }
    for (const char* source : {"\"a\n", "1 )\n", "let = {\n", "'\n"}) {
        EXPECT_NE(code_of(engine.eval(source)), "UnexpectedEnd") << source;
    }
}

TEST_F(RhaiEngine, AFunctionTakesAndGivesEveryKindOfValue) {
    engine.register_fn("describe", [](bool flag, float number, std::string_view text, const Dynamic& any) {
        return std::format("{} {} {} {}", flag, number, text, any.type_name());
    });
    engine.register_fn("index", [](const std::vector<std::string>& words) {
        std::map<std::string, Dynamic> result{{"first", words.at(0)}, {"nothing", {}}};
        result["flags"] = Dynamic::from(std::vector{true, false}).value();
        return result;
    });
    engine.register_fn("half", [](std::optional<int> n) { return n.transform([](int some) { return some / 2; }); });
    engine.register_fn("next", [count = 0]() mutable { return ++count; });
    engine.register_fn("broken", [] { return "a\xFF"; });
    EXPECT_EQ(run(R"(describe(true, 2, "x", || 1))"), R"("true 2 x Fn")");
    EXPECT_EQ(run(R"(["w"].index())"), R"(#{"first": "w", "flags": [true, false], "nothing": ()})");
    EXPECT_EQ(run("[half(8), half(()), next(), next()]"), "[4, (), 1, 2]");
    EXPECT_EQ(run("broken()"), "\"a\uFFFD\"");
    EXPECT_THAT(run("half(`8`)"), HasSubstr("parameter `#1` of `half` must be () or i64, not string"));
    EXPECT_THAT(run("index([1])"), HasSubstr("expected string, found i64"));
}

TEST_F(RhaiEngine, OverloadsAreChosenByType) {
    engine.register_fn("kind", [](int) { return "int"; }).register_fn("kind", [](double) { return "float"; });
    engine.register_fn("kind", [](const std::string&) { return "text"; });
    EXPECT_EQ(run("[kind(1), kind(1.0), kind(``)]"), R"(["int", "float", "text"])");
}

TEST_F(RhaiEngine, AFirstParameterByReferenceChangesItsArgumentAndNoCopy) {
    engine.register_fn("grow", [](std::vector<int>& list, int item) {
        list.push_back(item);
        if (item < 0) throw std::invalid_argument{"negative"};
        return list.size();
    });
    EXPECT_EQ(run("let m = #{ a: [1] }; let b = m.a; [m.a.grow(2), m.a, b]"), "[2, [1, 2], [1]]");
    EXPECT_EQ(run("let a = []; grow(a, 1); try { a.grow(-1) } catch {} a"), "[1]");
    EXPECT_THAT(run("const A = [1]; A.grow(2)"), HasSubstr("constant"));
}

TEST_F(RhaiEngine, AnExceptionIsAnErrorAtTheCall) {
    engine.register_fn("refuse", [] { throw std::runtime_error{"not today"}; }).register_fn("odd", [] { throw 7; });
    EXPECT_THAT(run("\n  refuse()"), StartsWith("<script>:2:3: error: not today"));
    EXPECT_EQ(run("let m; try { refuse() } catch (e) { m = e.message } m"), R"("not today")");
    EXPECT_EQ(code_of(engine.eval("odd()")), "HostException");
}

TEST_F(RhaiEngine, AHostTypeHasANamePropertiesAndMethodsAndIsAValue) {
    register_point();
    EXPECT_EQ(run("let p = point(1); let q = p; p.shift(2); p.x *= 10; [type_of(p), p.x, p.doubled, q.x]"),
              R"(["Point", 30, 60, 1])");
    EXPECT_THAT(engine.eval<Point>("let a = [point(0)]; a[0].marks.push(4); a[0]").value().marks, ElementsAre(4));
    EXPECT_THAT(run("point(1).mark"), HasSubstr("did you mean `marks`?"));
    EXPECT_THAT(run("let p = point(1); p.x = ``;"), HasSubstr("cannot be set to string"));
    EXPECT_THAT(run("let p = point(1); p.doubled = 1;"), HasSubstr("that can be set"));
    EXPECT_THAT(run("shift(1, 2)"), HasSubstr("must be Point, not i64"));
}

TEST_F(RhaiEngine, HostTypesAreToldApart) {
    register_point();
    engine.register_fn("label", [] { return Label{"text"}; }).register_field("x", &Label::x);
    EXPECT_EQ(run("[point(1).x, label().x, type_of(label())]"), R"([1, "text", "object"])");
    EXPECT_EQ(engine.eval<Point>("label()").error().front().message, "expected Point, found object");
}

TEST_F(RhaiEngine, AHostTypeMayHaveOperatorsAnIndexerAndText) {
    register_point();
    engine.register_fn("+", [](const Point& a, const Point& b) { return Point{a.x + b.x}; })
        .register_fn("==", [](const Point& a, const Point& b) { return a.x == b.x; })
        .register_fn("to_string", [](const Point& p) { return std::format("<{}>", p.x); })
        .register_indexer_get([](const Point& p, int scale) { return p.x * scale; })
        .register_indexer_set([](Point& p, int scale, int value) { p.x = value / scale; });
    EXPECT_EQ(run("let p = point(1) + point(2); p[2] += 4; [`${p}`, p == point(5), p != p]"),
              R"(["<5>", true, false])");
}

TEST_F(RhaiEngine, ACompiledScriptKeepsItsVariablesBetweenCalls) {
    const char* source = "print(`top`); let sum = 0; let log = || sum; const STEP = 2;"
                         "private fn add(n) { let own = n * STEP; sum += own; 10 / n }";
    CompiledScript script = engine.compile(source).value();
    EXPECT_THAT(lines, ElementsAre());
    EXPECT_EQ(script.call<int>("add", 5), 2);
    EXPECT_EQ(code_of(script.call("add", 0)), "DivisionByZero");
    EXPECT_EQ(script.call<int>("add", 1), 10);
    EXPECT_EQ(script.get<int>("sum"), 12);
    EXPECT_EQ(script.get<int>("STEP"), 2);
    EXPECT_THAT(lines, ElementsAre("top"));
    EXPECT_EQ(code_of(script.get("own")), "VariableNotFound");
    EXPECT_THAT(text_of(script.call("ad", 1)), HasSubstr("did you mean `add`?"));
    EXPECT_THAT(text_of(script.call("add")), HasSubstr("with 0 parameters"));
    EXPECT_TRUE(script.run());
    EXPECT_EQ(script.get<int>("sum"), 0);
}

TEST_F(RhaiEngine, MoreSourceCarriesOnFromAScript) {
    CompiledScript script = engine.compile("let x = 1; fn f() { x }").value();
    EXPECT_EQ(script.eval<int>("let y = f() + 1; fn f() { x + 10 } y"), 12);
    EXPECT_EQ(code_of(script.eval("fn f() {")), "UnexpectedEnd");
    EXPECT_EQ(script.call<int>("f"), 11);
}

TEST_F(RhaiEngine, AValuePassesBetweenScriptsUnlessItHoldsAFunction) {
    register_point();
    CompiledScript script = engine.compile("fn same(x) { x } fn make() { || 4 } fn use_it(f) { f.call() }").value();
    const Dynamic mixed = engine.eval("[#{ b: `s`, a: blob(1) }, 1..=2, point(3), 1.5]").value();
    EXPECT_EQ(text_of(script.call("same", mixed)), R"([#{"a": [00], "b": "s"}, 1..=2, Point, 1.5])");
    EXPECT_EQ(script.call<int>("use_it", script.call("make").value()), 4);
    EXPECT_THAT(text_of(script.call("same", engine.eval("[|| 1]").value())), HasSubstr("cannot leave"));

    const Dynamic vast = engine.eval("let a = []; for i in 0..20000 { a = [a, a]; } a").value();
    EXPECT_EQ(script.call("same", vast).value().to_debug(3), "[[[...");
}

TEST(RhaiEngineLifetime, EnginesScriptsAndValuesMayGoInAnyOrder) {
    std::array order{0, 1, 2};
    do {
        std::optional<Engine> engine{std::in_place};
        engine->register_type<Label>("Label").register_fn("label", [] { return Label{"a long enough text"}; });
        std::optional script = engine->compile(R"(fn f() { ["literal", label(), eval("|| 1").call()] })").value();
        std::optional value = script->call("f").value();
        for (const int next : order) {
            if (next == 0) engine.reset();
            if (next == 1) script.reset();
            if (next == 2) value.reset();
            if (value) {
                EXPECT_EQ(value->to_debug(), R"(["literal", Label, 1])");
            }
            if (script) {
                EXPECT_EQ(text_of(script->call("f")), R"(["literal", Label, 1])");
            }
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST(RhaiEngineLifetime, AFunctionMayKeepAValueOrDestroyItsEngine) {
    const auto witness = std::make_shared<int>();
    std::optional<Engine> engine{std::in_place};
    engine->register_fn("keep", [witness, kept = Dynamic{}](const Dynamic& value) mutable { kept = value; });
    engine->register_fn("destroy", [&] { engine.reset(); });
    EXPECT_EQ(engine->eval<int>("keep([1]); destroy(); keep([2]); 3"), 3);
    EXPECT_EQ(witness.use_count(), 1);
}

TEST_F(RhaiEngine, AnEngineRunsOneCallAtATime) {
    engine.register_fn("nested", [this] { return code_of(engine.eval("1")); });
    EXPECT_EQ(run("nested()"), R"("EngineBusy")");
    EXPECT_EQ(run("1"), "1");
}

TEST_F(RhaiEngine, AnImportLooksBesideItsImporterThenInTheRoot) {
    const TempFolder folder;
    folder.write("util.rhai", "export const WHERE = `root`;");
    folder.write("only.v2.RHAI", "\xEF\xBB\xBFprint(`once`);\r\nexport const N = 1;");
    folder.write("lib/util.rhai", "export const WHERE = `lib`;");
    folder.write("lib/a.rhai", R"(import "util" as u; import "only.v2" as o; export const ALL = u::WHERE + o::N;)");
    const auto main = folder.write("main.rhai", R"(import "lib\\a.rhai" as a; import "lib/../only.v2";)"
                                                R"(import "ut" + "il" as u; [a::ALL, u::WHERE])");
    EXPECT_EQ(text_of(engine.eval_file(main)), R"(["lib1", "root"])");
    EXPECT_THAT(lines, ElementsAre("once"));

    Engine rooted{{.import_root = folder.path()}};
    EXPECT_EQ(rooted.eval<std::string>(R"(import "util" as u; u::WHERE)"), "root");
    const auto inner = folder.write("lib/b.rhai", R"(import "util" as a; import "../util" as b; a::WHERE + b::WHERE)");
    EXPECT_EQ(rooted.eval_file<std::string>(inner), "libroot");
    EXPECT_THAT(text_of(rooted.eval(R"(import "utl";)")), HasSubstr("did you mean `util`?"));
    EXPECT_EQ(code_of(engine.eval(R"(import "README";)")), "ModuleNotFound");
}

TEST_F(RhaiEngine, AnImportNeverLeavesTheRoot) {
    const TempFolder folder;
    const auto other = folder.write("other.rhai", "print(`outside`);");
    const auto main = folder.write("game/main.rhai", "");
    std::filesystem::create_symlink(other, main.parent_path() / "link.rhai");
    for (const std::string& path : {std::string{"../other"}, other.string(), std::string{"link"}}) {
        folder.write("game/main.rhai", std::format(R"(import "{}";)", path));
        EXPECT_THAT(text_of(engine.eval_file(main)), HasSubstr("outside the folder")) << path;
    }
    EXPECT_THAT(lines, ElementsAre());
}

TEST_F(RhaiEngine, AnErrorInAModuleAlsoGivesTheLineThatLedThere) {
    const TempFolder folder;
    folder.write("m.rhai", "fn fail() { throw 1 }");
    const Diagnostics errors = engine.eval_file(folder.write("main.rhai", "import \"m\" as m;\n\nm::fail()")).error();
    ASSERT_EQ(errors.size(), 2);
    EXPECT_EQ(errors[0].file, folder.path() / "m.rhai");
    EXPECT_EQ(errors[1].line, 3);
    EXPECT_EQ(code_of(engine.eval_file(folder.write("self.rhai", R"(import "self";)"))), "ImportCycle");
}

TEST_F(RhaiEngine, TheScriptsInTheDocsPrintWhatTheySay) {
    const TempFolder folder;
    std::vector<std::string> expected;
    for (const std::string& block : troupe::testing::code_blocks("docs/rhai.md", "rhai")) {
        // A block whose first line is a comment is a module, and the comment is its name.
        if (block.starts_with("// ")) {
            folder.write(block.substr(3, block.find('\n') - 3), block);
            continue;
        }
        std::istringstream text{block};
        for (std::string line; std::getline(text, line);) {
            if (const auto at = line.find("// "); at != std::string::npos) expected.push_back(line.substr(at + 3));
        }
        const auto result = engine.eval_file(folder.write("main.rhai", block));
        EXPECT_TRUE(result) << text_of(result);
    }
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(lines, expected);
}

TEST(RhaiDocs, TheCppInTheDocsIsFromTheExample) {
    const std::vector<std::string> blocks = troupe::testing::code_blocks("docs/rhai.md", "cpp");
    ASSERT_EQ(blocks.size(), 1);
    EXPECT_THAT(read_file("examples/rhai_standalone/main.cpp", SIZE_MAX).value(), HasSubstr(blocks.front()));
}

} // namespace
} // namespace troupe::rhai
