// Times what an editor does with a graph of 1,000 nodes after an edit, beside a bare parse of the same JSON.

#include "troupe/graph/graph_file.hpp"
#include "troupe/graph/ir.hpp"
#include "troupe/graph/layout.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <format>
#include <iostream>
#include <random>

namespace {

using namespace troupe::graph;

/// Steps that each log a sum, in one long path: much as people draw them.
NodeGraph chain() {
    NodeGraph graph{"chain"};
    Port last = graph.add_node(NodeKind::OnStart).value().flow_out();
    while (graph.nodes().size() + 3 <= max_nodes) {
        const Node get = graph.add_node(NodeKind::GetVariable).value();
        const Node sum = graph.add_node(NodeKind::Add).value();
        const Node log = graph.add_node(NodeKind::Log).value();
        graph.set_literal(sum.input("b"), 1.5).value();
        graph.connect(get.output("value"), sum.input("a")).value();
        graph.connect(sum.output("result"), log.input("message")).value();
        graph.connect(std::exchange(last, log.flow_out()), log.flow_in()).value();
    }
    return graph;
}

/// As many wires as fit: each argument of 600 Calls comes from one of 399 pure nodes, picked at random.
NodeGraph tangle() {
    NodeGraph graph{"tangle"};
    std::mt19937 random{1};
    Port last = graph.add_node(NodeKind::OnStart).value().flow_out();
    std::vector<Port> values(399);
    for (Port& value : values) value = graph.add_node(NodeKind::RandomRange).value().output("result");
    std::vector<Node> calls(600);
    for (Node& call : calls) {
        call = graph.add_node(NodeKind::Call).value();
        graph.set_literal(call.input("function"), std::string{"print"}).value();
        graph.connect(std::exchange(last, call.flow_out()), call.flow_in()).value();
    }
    for (std::size_t i = 0; graph.connections().size() < max_connections; ++i) {
        const Port argument = calls[i % calls.size()].input(std::format("arg_{}", i / calls.size()));
        graph.connect(values[random() % values.size()], argument).value();
    }
    return graph;
}

/// `work` says whether it gave what it should.
template <class Work>
double best_ms(const Work& work) {
    std::chrono::duration<double, std::milli> best = std::chrono::hours{1};
    for (int run = 0; run < 9; ++run) {
        const auto start = std::chrono::steady_clock::now();
        if (!work()) throw std::runtime_error{"a timed step failed"};
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count();
}

nlohmann::json time_steps(NodeGraph graph) {
    const troupe::SourceFile file{graph.name(), write_graph(graph)};
    const ResolvedGraph resolved = validate_graph(graph).resolved.value();
    nlohmann::json times{{"name", graph.name()}, {"connections", graph.connections().size()}};
    times["json"] = best_ms([&] { return nlohmann::json::parse(file.text()).at("nodes").size() == max_nodes; });
    times["read"] = best_ms([&] { return read_graph(file).has_value(); });
    times["validate"] = best_ms([&] { return validate_graph(graph).errors.empty(); });
    times["compile"] = best_ms([&] { return !compile(resolved).code.empty(); });
    times["layout"] = best_ms([&] {
        lay_out(graph);
        return graph.nodes().back().position.has_value();
    });
    return times;
}

} // namespace

int main() {
    std::cout << nlohmann::json::array({time_steps(chain()), time_steps(tangle())}) << '\n';
}
