#include "graph/graph_text.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::testing {
namespace {

using namespace graph;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using enum GraphErrorCode;

constexpr const char* runs = "start:OnStart say:Log start.out>say.in ";

/// As `Code@node`, in the order of the file.
std::string findings(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& found : diagnostics) text += (text.empty() ? "" : " ") + found.code + '@' + found.node;
    return text;
}

Diagnostics check(const std::string& shorthand) {
    return load_graph({"test.graph", graph_text(shorthand)}, {{"translate", "print"}}).diagnostics;
}

struct Fault {
    std::string graph;
    std::string found;
    std::string says;
};

void expect_faults(const std::string& start, const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        const Diagnostics diagnostics = check(start + fault.graph);
        EXPECT_EQ(findings(diagnostics), fault.found) << fault.graph << '\n' << render(diagnostics);
        EXPECT_THAT(render(diagnostics), HasSubstr(fault.says)) << fault.graph;
    }
}

TEST(Validation, EachFaultIsReportedOnceWithItsNodeAndAWayOut) {
    expect_faults(
        runs,
        {
            {"", ""},
            {"say:Log", "DuplicateNodeId@say", "`say_2` is free"},
            {"x:Brnch", "UnknownNodeKind@x", "did you mean `Branch`?"},
            {"x:Unknown", "UnknownNodeKind@x", "the kinds are `OnStart`, "},
            {"wait:Delay say.out>wiat.in", "UnknownNode@say", "did you mean `wait`?"},
            {"a.out>b.in", "UnknownNode@a UnknownNode@b"},
            {"x:Not x.result>say.mesage", "UnknownPort@say", "did you mean `message`?"},
            {"x:Branch y:Log x.out>y.in", "UnknownPort@x", "it has `true` and `false`"},
            {"x:Sequence y:Log x.out_16>y.in", "UnknownPort@x"},
            {"x:OnTimer y:Add y.result>x.interval", "UnknownPort@x", "is a setting"},
            {"x:OnUpdate say.out>x.in", "UnknownPort@x", "takes no wires in"},
            {R"(x:Not{"result":true})", "UnknownPort@x", "it takes `value`"},
            {R"(x:Call{"function":"translat"})", "UnknownFunction@x", "did you mean `translate`?"},
            {R"(x:Call{"function":"wait"})", "UnknownFunction@x", "with a Delay"},
            {"x:Call", "InvalidLiteral@x", "needs the setting `function`"},
            {R"(x:Call{"function":""})", "InvalidLiteral@x", "cannot be empty"},
            {R"(x:OnTimer{"interval":0})", "InvalidLiteral@x", "above 0"},
            {R"(x:OnTimer{"interval":null})", "InvalidLiteral@x"},
            {R"(x:Branch{"condition":1})", "InvalidLiteral@x", "takes a Bool, not an Int"},
            {R"(x:DestroyEntity{"entity":null})", "InvalidLiteral@x", "not nil"},
            {R"(x:Clamp{"min":"1"} y:Add y.result>x.min)", "InvalidLiteral@x"},
            {"x:Not y:Not x.value>y.value", "InvalidDirection@x", "starts at an input"},
            {"x:Not y:Not x.result>y.result", "InvalidDirection@y", "ends at an output"},
            {"x:Log say.out>x.message", "TypeMismatch@x", "Flow joins only Flow"},
            {"x:GetVariable x.value>say.in", "TypeMismatch@say"},
            {"x:Clamp y:Not x.result>y.value", "TypeMismatch@y", "a Float, which does not convert to a Bool"},
            {R"(x:Subtract{"b":"1"})", "TypeMismatch@x", "`b` is a String"},
            {"x:Not y:Add x.result>y.a", "TypeMismatch@y", "`a` is a Bool, from `x.result`"},
            {"x:Not y:Not x.result>say.message y.result>say.message", "InputAlreadyConnected@say",
             "one from `x.result`"},
            {"start.out>say.in", "InputAlreadyConnected@say", "is there already"},
            {"x:Log start.out>x.in", "OutputAlreadyConnected@start", "Sequence"},
            {"x:Log x.out>x.in", "FlowCycle@x"},
            {"a:Log b:Delay c:Log a.out>b.in b.out>a.in c.out>c.in", "FlowCycle@a FlowCycle@c", "through `a`, `b`"},
            {"x:Log say.out>x.in x.out>say.in", "FlowCycle@say InputAlreadyConnected@say"},
            {"x:Log y:Log z:Add x.out>y.in", "UnreachableNode@x UnreachableNode@y", "warning: this Log never runs"},
        });
}

TEST(Validation, NothingIsReportedThatOnlyFollowsFromAnotherFault) {
    expect_faults(
        "", {
                {"start:OnStrat say:Log start.out>say.in", "UnknownNodeKind@start"},
                {"start:OnStart say:Log strat.out>say.in", "UnknownNode@say"},
                {"start:OnStart say:Log start.otu>say.in", "UnknownPort@start"},
                {"start:OnStart say:Log say.in>start.out", "InvalidDirection@say", "swap"},
                {"start:OnStart say:Log start.out>say.message", "TypeMismatch@say"},
                {"start:OnStart start:OnUpdate a:Log b:Log start.out>a.in start.out>b.in", "DuplicateNodeId@start"},
                {"tick:OnUpdate say:Log tick.dt>say.message", "NoEventNode@tick", "wire `tick.out`"},
                {"", "NoEventNode@"},
            });
    expect_faults(runs + std::string{"move:SetPosition say.out>move.in sum.result>move.position "},
                  {
                      {R"(sum:Add{"aa":[1,2,3]})", "UnknownPort@sum"},
                      {R"(sum:Add{"a":[1,2]})", "InvalidLiteral@sum"},
                      {R"(sum:Add{"a":true})", "TypeMismatch@sum"},
                      {"sum:Add x:Vector x.result>sum.a", "UnknownNodeKind@x"},
                      {"sum:Add x:GetVariable x.value>sum.c", "UnknownPort@sum"},
                      {"sum:Add x:GetVariable sum.a>x.value", "InvalidDirection@sum"},
                  });
    expect_faults(runs, {
                            {R"(x:Call{"functon":"print"})", "UnknownPort@x"},
                            {R"(x:Call{"function":{}})", "InvalidLiteral@x"},
                            {"1x:Log say.out>x.in", "InvalidFormat@"},
                        });
}

TEST(Validation, FaultsOfAllKindsAreReportedTogether) {
    EXPECT_EQ(findings(check(R"(a:Lgo b:Not{"value":[1]} c:Call{"function":"no"} d:Log d.out>d.in b.result>d.x)")),
              "NoEventNode@ UnknownNodeKind@a InvalidLiteral@b UnknownFunction@c FlowCycle@d UnknownPort@d");
}

ResolvedNode resolve_x(const std::string& shorthand) {
    const ResolvedGraph resolved = validate_graph(graph_of(runs + shorthand)).resolved.value();
    return *std::ranges::find(resolved.nodes, "x", &ResolvedNode::id);
}

TEST(Validation, ArithmeticHasTheTypeThatItsOperandsGive) {
    for (const auto& [shorthand, type] : std::vector<std::pair<std::string, std::string>>{
             {"x:Add", "Float"},
             {R"(x:Add{"a":1,"b":2})", "Int"},
             {R"(x:Add{"a":1,"b":2e0})", "Float"},
             {R"(x:Divide{"a":1,"b":2})", "Float"},
             {R"(x:Lerp{"a":1,"b":2})", "Float"},
             {R"(x:Multiply{"b":[1,2,3]})", "Vec3"},
             {R"(x:Add{"a":true,"b":""})", "String"},
             {R"(x:Add{"a":null,"b":""})", "Any"},
             {"x:Add y:GetVariable y.value>x.b", "Any"},
             {R"(x:Add{"a":1} y:Add{"b":1} z:ForLoop z.index>y.a y.result>x.b)", "Int"},
             {"x:Add x.result>x.a", "Any"},
             {"x:Lerp y:Clamp x.result>y.value y.result>x.t", "Any"},
             {"x:Add y:Clamp y.result>y.value y.result>x.a", "Float"},
         }) {
        EXPECT_EQ(name_of(resolve_x(shorthand).output_types.at(0)), type) << shorthand;
    }
    EXPECT_TRUE(resolve_x("x:Not y:Not x.result>y.value y.result>x.value").is_on_data_cycle);
    EXPECT_FALSE(resolve_x("x:Add y:ForLoop y.index>x.a x.result>y.end").is_on_data_cycle);
}

TEST(Validation, LiteralsConvertAsWiresDo) {
    EXPECT_EQ(convert_literal(-2.9, DataType::Int), Literal{std::int64_t{-2}});
    EXPECT_EQ(convert_literal(1e19, DataType::Int), Literal{INT64_MAX});
    EXPECT_EQ(convert_literal(-1e19, DataType::Int), Literal{INT64_MIN});
    EXPECT_EQ(convert_literal(std::nan(""), DataType::Int), Literal{std::int64_t{0}});
    EXPECT_EQ(convert_literal(Literal{}, DataType::String), Literal{""});
    EXPECT_EQ(convert_literal(Literal{}, DataType::Vec3), Literal{Vec3{}});
    EXPECT_EQ(convert_literal(Literal{"Door"}, DataType::Entity), Literal{"Door"});
    for (const auto& [literal, text] :
         std::vector<std::pair<Literal, std::string>>{{3.0, "3.0"},
                                                      {0.1 + 0.2, "0.3"},
                                                      {1e20, "1e+20"},
                                                      {-0.0, "-0.0"},
                                                      {-HUGE_VAL, "-inf"},
                                                      {-std::nan(""), "nan"},
                                                      {false, "false"},
                                                      {Vec3{1, 0.1F, -3}, "(1.0, 0.1, -3.0)"}}) {
        EXPECT_EQ(convert_literal(literal, DataType::String), Literal{text});
    }
    EXPECT_EQ(resolve_x(R"(x:Clamp{"value":3})").inputs.at(0).literal, Literal{3.0});
}

TEST(Validation, TheLongestChainsAreValidAndOneMoreNodeIsNot) {
    std::string flow = "n0:OnStart ";
    std::string data = runs + std::string{"n2:Add "};
    for (std::size_t i = 1; i < max_nodes; ++i) {
        flow += std::format("n{0}:Log n{1}.out>n{0}.in ", i, i - 1);
        if (i > 2) data += std::format("n{0}:Add n{0}.result>n{1}.a ", i, i - 1);
    }
    EXPECT_THAT(check(flow), IsEmpty());
    EXPECT_THAT(check(data + "n2.result>n999.a"), IsEmpty());
    EXPECT_EQ(findings(check(flow + "extra:Log")), "TooManyNodes@");

    const NodeGraph full = graph_of(flow);
    const auto errors_with = [&](std::size_t nodes, std::size_t wires) {
        return validate_graph({"", std::vector(nodes, full.nodes()[0]), std::vector(wires, full.connections()[0])})
            .errors;
    };
    EXPECT_EQ(errors_with(max_nodes + 1, 0).at(0).code, TooManyNodes);
    EXPECT_EQ(errors_with(0, max_connections + 1).at(0).code, TooManyConnections);
    EXPECT_EQ(errors_with(0, max_connections).at(0).code, UnknownNode);
    EXPECT_EQ(NodeGraph{full}.add_node(NodeKind::Log).error().code, TooManyNodes);
    NodeGraph wired{"", {}, std::vector(max_connections, full.connections()[0])};
    EXPECT_EQ(wired.connect({"a", "out"}, {"b", "in"}).error().code, TooManyConnections);
}

TEST(Editing, AGraphIsBuiltFromThePortsOfItsNodes) {
    NodeGraph graph{"built"};
    const Node start = graph.add_node(NodeKind::OnStart).value();
    const Node move = graph.add_node(NodeKind::SetPosition).value();
    const Node again = graph.add_node(NodeKind::SetPosition).value();
    EXPECT_EQ(again.id, "set_position_2");
    EXPECT_EQ(validate_graph(graph).errors.at(0).code, NoEventNode);
    EXPECT_TRUE(graph.can_connect(start.flow_out(), move.flow_in()));
    EXPECT_THAT(graph.connections(), IsEmpty());
    EXPECT_TRUE(graph.connect(start.flow_out(), move.flow_in()));
    EXPECT_TRUE(graph.connect(move.flow_out(), again.flow_in()));
    EXPECT_TRUE(graph.set_literal(move.input("position"), Vec3{1, 2, 3}));
    EXPECT_THAT(to_diagnostics(validate_graph(graph), "built.graph"), IsEmpty());

    EXPECT_TRUE(graph.rename_node(move.id, "a"));
    EXPECT_EQ(graph.wire_into(again.flow_in())->from, (Port{"a", "out"}));
    EXPECT_TRUE(graph.clear_literal({"a", "position"}));
    EXPECT_FALSE(graph.clear_literal({"a", "position"}));
    EXPECT_TRUE(graph.disconnect({"a", "out"}, again.flow_in()));
    EXPECT_EQ(render(to_diagnostics(validate_graph(graph), "built.graph")),
              "built.graph, node `set_position_2`: warning: this SetPosition never runs: no event leads to it");
    EXPECT_TRUE(graph.remove_node(graph.nodes()[0].id));
    EXPECT_EQ(graph.find_node("a"), nullptr);
    EXPECT_THAT(graph.connections(), IsEmpty());
}

TEST(Editing, ARefusalSaysWhyAndChangesNothing) {
    const NodeGraph before = graph_of(runs + std::string{R"(a:Log b:Log a.out>b.in not:Not timer:OnTimer odd:Odd
        sum:Add clamp:Clamp sum.result>clamp.value vector:Add{"a":[1,1,1]} move:SetPosition)"});
    NodeGraph graph = before;
    const auto code = [](const auto& edit) { return edit ? "accepted" : name_of(edit.error().code); };
    EXPECT_EQ(code(graph.connect({"b", "out"}, {"say", "in"})), "InputAlreadyConnected");
    EXPECT_EQ(code(graph.connect({"start", "out"}, {"a", "in"})), "OutputAlreadyConnected");
    EXPECT_EQ(code(graph.connect({"b", "out"}, {"a", "in"})), "FlowCycle");
    EXPECT_EQ(code(graph.connect({"a", "in"}, {"b", "out"})), "InvalidDirection");
    EXPECT_EQ(code(graph.connect({"not", "result"}, {"a", "in"})), "TypeMismatch");
    EXPECT_EQ(code(graph.connect({"not", "result"}, {"sum", "a"})), "TypeMismatch");
    EXPECT_EQ(code(graph.connect({"sum", "result"}, {"move", "position"})), "TypeMismatch");
    EXPECT_EQ(code(graph.connect({"sum", "result"}, {"timer", "interval"})), "UnknownPort");
    EXPECT_EQ(code(graph.connect({"nobody", "out"}, {"a", "in"})), "UnknownNode");
    EXPECT_EQ(code(graph.connect({"odd", "out"}, {"a", "in"})), "UnknownNodeKind");
    EXPECT_THAT(graph.connect({"vector", "result"}, {"sum", "a"}).error().message,
                HasSubstr("from `sum.result` to `clamp.value` carries a Vec3"));
    EXPECT_EQ(code(graph.add_node(NodeKind::Log, "a")), "DuplicateNodeId");
    EXPECT_EQ(code(graph.add_node(NodeKind::Log, "a.b")), "InvalidFormat");
    EXPECT_EQ(code(graph.add_node(NodeKind::Unknown)), "UnknownNodeKind");
    EXPECT_EQ(code(graph.rename_node("a", "b")), "DuplicateNodeId");
    EXPECT_EQ(code(graph.remove_node("nobody")), "UnknownNode");
    EXPECT_EQ(code(graph.set_literal({"timer", "interval"}, -1.0)), "InvalidLiteral");
    EXPECT_EQ(code(graph.set_literal({"sum", "a"}, std::nan(""))), "InvalidLiteral");
    EXPECT_EQ(code(graph.set_literal({"a", "in"}, true)), "UnknownPort");
    EXPECT_EQ(code(graph.set_comment("a", "\xFF")), "InvalidFormat");
    EXPECT_EQ(graph, before);
    EXPECT_EQ(code(graph.connect({"vector", "result"}, {"move", "position"})), "accepted");
    EXPECT_EQ(code(graph.connect({"clamp", "result"}, {"sum", "a"})), "accepted");
}

TEST(Editing, NoWireThatIsAcceptedMakesAGraphInvalid) {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        const NodeGraph graph = randomly_edited_graph(seed, 40);
        EXPECT_GT(graph.connections().size(), 10);
        const Validation validation = validate_graph(graph);
        EXPECT_TRUE(validation.resolved) << render(to_diagnostics(validation, "")) << write_graph(graph);
    }
}

} // namespace
} // namespace troupe::testing
