#include "graph/graph_text.hpp"
#include "troupe/graph/script_vm.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <format>
#include <stdexcept>

namespace troupe::testing {
namespace {

using namespace graph;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Kind = RuntimeError::Kind;

/// Notes what `Log` is given, and any other call as `name(a, b)`.
struct MockApi final : EngineApi {
    std::expected<Value, RuntimeError> call(std::string_view function, std::span<const Value> args) override {
        if (function == "random") return 0.25;
        if (function == "refuse") return std::unexpected{RuntimeError{Kind::ApiError, "not today"}};
        if (function == "explode") throw std::runtime_error{"boom"};
        std::string text;
        for (const Value& argument : args) text += (&argument == args.data() ? "" : ", ") + text_of(argument);
        calls.push_back(function == "Log" ? text : std::format("{}({})", function, text));
        return function == "SpawnEntity" ? Value{Entity{7}} : Value{static_cast<std::int64_t>(args.size())};
    }

    std::vector<std::string> calls;
};

ScriptVm vm_of(const std::string& shorthand, const VmConfig& config = {}) {
    return ScriptVm{compile(graph_of(shorthand)).value(), config};
}

/// "Kind at node", or "ok".
std::string verdict(const ScriptVm::Outcome& outcome) {
    return outcome ? "ok" : std::format("{} at {}", name_of(outcome.error().kind), outcome.error().node);
}

/// The calls that `OnStart` makes, and then the error if there is one. The graph begins at the node `first`.
std::vector<std::string> started(const std::string& shorthand, const VmConfig& config = {}) {
    MockApi api;
    const ScriptVm::Outcome outcome = vm_of("start:OnStart start.out>first.in " + shorthand, config).execute(api);
    if (!outcome) api.calls.push_back(verdict(outcome));
    return api.calls;
}

/// What a pure node gives for these literals, which must be the same whether or not the compiler can see their types.
std::string result_of(std::string_view kind, std::string_view a, std::string_view b) {
    const auto hidden = started(std::format(
        R"(first:SetVariable{{"name":"a","value":{}}} second:SetVariable{{"name":"b","value":{}}} say:Log n:{}
           a:GetVariable{{"name":"a"}} b:GetVariable{{"name":"b"}} a.value>n.a b.value>n.b
           first.out>second.in second.out>say.in n.result>say.message)",
        a, b, kind));
    const std::string node = std::format(R"(first:Log n:{}{{"a":{},"b":{}}} n.result>first.message)", kind, a, b);
    if (compile(graph_of("start:OnStart start.out>first.in " + node))) {
        EXPECT_EQ(started(node), hidden) << node;
    }
    return hidden.at(0);
}

/// A chain of `count` Adds, `p0` first, that each add 1.
std::string chain(int count) {
    std::string text = R"( p0:Add{"a":0,"b":1} )";
    for (int n = 1; n < count; ++n) text += std::format(R"(p{0}:Add{{"b":1}} p{1}.result>p{0}.a )", n, n - 1);
    return text;
}

TEST(ScriptVm, ActionsReachTheEngineWithConvertedInputs) {
    EXPECT_THAT(started(R"(first:SpawnEntity{"template":3,"position":[1,2,3]} move:SetPosition turn:SetRotation
                           call:Call{"function":"f","arg_2":true} say:Log first.spawned>move.entity
                           first.out>move.in move.out>turn.in turn.out>call.in call.out>say.in call.result>say.message)"),
                ElementsAre("SpawnEntity(3, (1.0, 2.0, 3.0))", "SetPosition(Entity(7), (0.0, 0.0, 0.0))",
                            "SetRotation(self, (0.0, 0.0, 0.0))", "f(nil, nil, true)", "3"));
    EXPECT_THAT(started(R"(first:Log r:RandomRange{"min":2,"max":6} r.result>first.message)"), ElementsAre("3.0"));
}

TEST(ScriptVm, ArithmeticFollowsTheRulesWhetherOrNotTypesAreKnown) {
    const std::vector<std::array<std::string_view, 4>> rows{
        {"Add", "2", "3", "5"},
        {"Add", "2", "3.0", "5.0"},
        {"Add", "9223372036854775807", "1", "-9223372036854775808"},
        {"Add", "null", "null", "0"},
        {"Add", R"("a")", "null", "a"},
        {"Add", "true", R"("!")", "true!"},
        {"Add", "[1,2,3]", "1", "(2.0, 3.0, 4.0)"},
        {"Add", "true", "1", "TypeError at n"},
        {"Subtract", "0.5", "[1,2,3]", "(-0.5, -1.5, -2.5)"},
        {"Subtract", R"("a")", "1", "TypeError at n"},
        {"Multiply", "[1,2,3]", "[2,2,0.5]", "(2.0, 4.0, 1.5)"},
        {"Multiply", "null", "2.5", "0.0"},
        {"Multiply", "2", "[1,2,3]", "(2.0, 4.0, 6.0)"},
        {"Divide", "7", "2", "3.5"},
        {"Divide", "1", "-0.0", "DivisionByZero at n"},
        {"Divide", "1", "[1,0,1]", "DivisionByZero at n"},
        {"Divide", "1", "null", "DivisionByZero at n"},
        {"Lerp", "1", "2", "1.5"},
        {"Lerp", "[0,2,4]", "0", "(0.0, 1.0, 2.0)"},
        {"Equal", "1", "1.0", "true"},
        {"Equal", "null", "0", "false"},
        {"Equal", "null", "null", "true"},
        {"Equal", R"("1")", "1", "false"},
        {"Equal", "[0,0,0]", "[-0.0,0,0]", "true"},
        {"NotEqual", R"("a")", R"("a")", "false"},
        {"NotEqual", "true", "1", "true"},
        {"Less", "null", "1", "true"},
        {"Greater", "2", "2.0", "false"},
        {"Greater", R"("2")", "1", "TypeError at n"},
        {"And", "true", "null", "false"},
        {"Or", "false", "true", "true"},
    };
    for (const auto& [kind, a, b, expected] : rows) EXPECT_EQ(result_of(kind, a, b), expected) << kind << a << ' ' << b;
}

TEST(ScriptVm, FlowGoesDepthFirstAndStoredOutputsKeepTheirLatestValue) {
    EXPECT_THAT(
        started(R"(first:Sequence early:Log loop:ForLoop{"end":3} is:Branch odd:Equal{"b":1} yes:Log{"message":"one"}
                           no:Log late:Log first.out_0>early.in first.out_7>loop.in loop.body>is.in loop.done>late.in
                           is.true>yes.in is.false>no.in odd.result>is.condition loop.index>odd.a
                           loop.index>early.message loop.index>no.message loop.index>late.message)"),
        ElementsAre("nil", "0", "one", "2", "2"));
}

TEST(ScriptVm, AWireFromANodeBeingEvaluatedCountsAsAbsent) {
    EXPECT_THAT(started(R"(first:Log second:Log x:Add{"a":1,"b":2} y:Multiply{"a":10,"b":3} x.result>y.a y.result>x.a
                           first.out>second.in x.result>first.message y.result>second.message)"),
                ElementsAre("32", "9"));
}

TEST(ScriptVm, DelaysResumeByDueTimeOnACopyOfTheStoredOutputs) {
    MockApi api;
    ScriptVm vm = vm_of(R"(start:OnStart loop:ForLoop{"end":3} wait:Delay left:Subtract{"a":2} say:Log done:Log
                           start.out>loop.in loop.body>wait.in wait.out>say.in loop.done>done.in
                           loop.index>left.b left.result>wait.seconds loop.index>say.message)");
    ASSERT_TRUE(vm.execute(api));
    std::vector<std::string> frames;
    for (int frame = 1; frame <= 130; ++frame) {
        api.calls.clear();
        ASSERT_TRUE(vm.update(api, 1.0 / 60));
        for (const std::string& call : api.calls) frames.push_back(std::format("{} in {}", call, frame));
    }
    EXPECT_THAT(frames, ElementsAre("2 in 2", "1 in 60", "0 in 120"));
}

TEST(ScriptVm, AFrameHasDelaysThenTimersThenUpdatesAndDropsSurplusTicks) {
    MockApi api;
    ScriptVm vm = vm_of(R"(a:OnUpdate b:OnTimer{"interval":0.25} c:OnStart wait:Delay{"seconds":1.5} x:Log
                           y:Log{"message":"tick"} z:Log{"message":"late"}
                           a.out>x.in a.dt>x.message b.out>y.in c.out>wait.in wait.out>z.in)");
    ASSERT_TRUE(vm.execute(api));
    for (const double dt : {1.0, 0.125, 0.375}) ASSERT_TRUE(vm.update(api, dt));
    EXPECT_THAT(api.calls, ElementsAre("tick", "1.0", "0.125", "late", "tick", "0.375"));
    EXPECT_EQ(vm.clock(), 1.5);
}

TEST(ScriptVm, EventsCarryTheirOutputs) {
    MockApi api;
    ScriptVm vm = vm_of(R"(hit:OnCollision got:OnMessage{"channel":"c"} x:Log y:Log hit.out>x.in got.out>y.in
                           hit.other_entity>x.message got.message>y.message)");
    EXPECT_TRUE(vm.fire(api, NodeKind::OnCollision, std::array{Value{Entity{1}}, Value{Entity{2}}}));
    EXPECT_TRUE(vm.deliver(api, "other", 1.0));
    EXPECT_TRUE(vm.deliver(api, "c", 2.0));
    EXPECT_FALSE(vm.fire(api, NodeKind::Log));
    EXPECT_THAT(api.calls, ElementsAre("Entity(2)", "2.0"));
}

TEST(ScriptVm, VariablesAreOneSetWhetherTheirNamesAreWrittenOrComputed) {
    MockApi api;
    ScriptVm vm = vm_of(R"(start:OnStart loop:ForLoop{"end":2} set:SetVariable name:Add{"a":"v"} say:Log
                           get:GetVariable{"name":"v1"} start.out>loop.in loop.body>set.in loop.done>say.in
                           loop.index>name.b name.result>set.name loop.index>set.value get.value>say.message)");
    ASSERT_TRUE(vm.execute(api));
    EXPECT_THAT(api.calls, ElementsAre("1"));
    EXPECT_EQ(vm.variables(), (Variables{{"v0", std::int64_t{0}}, {"v1", std::int64_t{1}}}));
}

TEST(ScriptVm, EachLimitFallsExactlyWhereItIsSet) {
    // The event, the loop, three turns, and three steps with one pure node each.
    const std::string loop = R"(first:ForLoop{"end":3} say:Log n:Not first.body>say.in n.result>say.message)";
    EXPECT_THAT(started(loop, {.max_ops = 11}), ElementsAre("true", "true", "true"));
    EXPECT_THAT(started(loop, {.max_ops = 10}), ElementsAre("true", "true", "ExecutionLimitExceeded at say"));
    EXPECT_THAT(started(R"(first:ForLoop{"end":9223372036854775807})"), ElementsAre("ExecutionLimitExceeded at first"));

    const std::string deep = chain(5) + "first:Log p4.result>first.message";
    EXPECT_THAT(started(deep, {.max_stack = 5}), ElementsAre("5"));
    EXPECT_THAT(started(deep, {.max_stack = 4}), ElementsAre("StackOverflow at first"));

    const std::string three = R"(first:SetVariable{"name":"a"} again:SetVariable{"name":"a"} b:SetVariable{"name":"b"}
                                 first.out>again.in again.out>b.in)";
    EXPECT_THAT(started(three, {.max_vars = 2}), IsEmpty());
    EXPECT_THAT(started(three, {.max_vars = 1}), ElementsAre("VariableLimitExceeded at b"));

    for (const std::string kind : {"Delay", "SendMessage"}) {
        const auto times = [&](int count) {
            return started(std::format(R"(first:ForLoop{{"end":{}}} x:{} first.body>x.in)", count, kind));
        };
        EXPECT_THAT(times(1'024), ::testing::Not(::testing::Contains(HasSubstr("Limit"))));
        EXPECT_EQ(times(1'025).back(), "ResourceLimitExceeded at x");
    }
}

TEST(ScriptVm, AnErrorNamesItsNodeAndPausesTheInstance) {
    for (const auto& [function, message] : {std::pair{"refuse", "not today"}, std::pair{"explode", "boom"}}) {
        MockApi api;
        ScriptVm vm = vm_of(std::format(
            R"(start:OnStart tick:OnUpdate say:Log bad:Call{{"function":"{}"}} start.out>bad.in tick.out>say.in)",
            function));
        const ScriptVm::Outcome outcome = vm.execute(api);
        ASSERT_EQ(verdict(outcome), "ApiError at bad");
        EXPECT_THAT(outcome.error().message, HasSubstr(message));
        EXPECT_EQ(vm.update(api, 1), outcome);
        EXPECT_THAT(api.calls, IsEmpty());
    }
}

TEST(ScriptVm, LimitsComeFromTheEnvironmentAndAWrongOneIsReported) {
    const std::array names{"AETHER_SCRIPT_MAX_OPS", "AETHER_SCRIPT_MAX_STACK", "AETHER_SCRIPT_MAX_VARS"};
    setenv(names[0], "99999999999999999999999", 1);
    setenv(names[1], "7", 1);
    setenv(names[2], "8", 1);
    EXPECT_EQ(VmConfig::from_env().value(), (VmConfig{INT32_MAX, 7, 8}));
    for (const char* wrong : {"0", "-1", "", "1.5", "many", "\xFF"}) {
        setenv(names[1], wrong, 1);
        EXPECT_THAT(VmConfig::from_env().error(),
                    ElementsAre(::testing::Field(&Diagnostic::message, HasSubstr(names[1]))));
    }
    for (const char* name : names) unsetenv(name);
    EXPECT_EQ(VmConfig::from_env().value(), VmConfig{});
}

TEST(GraphCompiler, WritesAFlatProgram) {
    const IrProgram program = compile(graph_of(R"(start:OnStart if:Branch no:Not say:Log{"message":"hi"}
                                                  start.out>if.in no.result>if.condition if.true>say.in)"))
                                  .value();
    using enum IrOpcode;
    std::vector<IrOpcode> opcodes;
    opcodes.reserve(program.code.size());
    for (const IrInstruction& instruction : program.code) opcodes.push_back(instruction.opcode);
    EXPECT_THAT(opcodes, ElementsAre(Label, Charge, Charge, LoadConst, Not, Branch, Charge, LoadConst, Call, Jump,
                                     Label, Label, Return));
    EXPECT_THAT(text_of(program), HasSubstr("Call Log(r0)"));
    EXPECT_EQ(compile(graph_of("say:Log")).error().at(0).code, GraphErrorCode::NoEventNode);
}

TEST(GraphCompiler, ManyStepsOnOneLargeSubgraphShareItsCode) {
    std::string text = chain(200) + "first:Sequence first.out_0>s0.in";
    std::vector<std::string> expected;
    for (int n = 0; n < 200; ++n) {
        text += std::format(" s{0}:Log p{0}.result>s{0}.message", n);
        if (n != 0) text += std::format(" s{}.out>s{}.in", n - 1, n);
        expected.push_back(std::to_string(n + 1));
    }
    EXPECT_LT(compile(graph_of("start:OnStart start.out>first.in " + text)).value().code.size(), 10'000U);
    EXPECT_EQ(started(text, {.max_ops = 100'000}), expected);
}

TEST(GraphCompiler, TheDeepestNestingRuns) {
    std::string text = R"(first:Sequence first.out_0>n0.in say:Log{"message":"in"} n996.body>say.in)";
    for (int n = 0; n < 997; ++n) {
        text += std::format(R"( n{}:ForLoop{{"end":1}})", n);
        if (n != 0) text += std::format(" n{}.body>n{}.in", n - 1, n);
    }
    EXPECT_THAT(started(text), ElementsAre("in"));
}

} // namespace
} // namespace troupe::testing
