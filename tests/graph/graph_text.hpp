#pragma once

#include "troupe/graph/graph_file.hpp"

#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace troupe::testing {

/// A `.graph` file from shorthand: nodes as `id:Kind` or `id:Kind{"input":literal}`, wires as `a.out>b.in`, with
/// spaces between them.
inline std::string graph_text(const std::string& shorthand) {
    std::string nodes;
    std::string wires;
    std::istringstream words{shorthand};
    for (std::string word; words >> word;) {
        const std::size_t mark = word.find_first_of(":>");
        const std::size_t brace = word.find('{');
        const bool is_wire = word.at(mark) == '>';
        std::string& list = is_wire ? wires : nodes;
        list += list.empty() ? "\n" : ",\n";
        list += is_wire ? R"({"from":")" : R"({"id":")";
        list += word.substr(0, mark) + (is_wire ? R"(","to":")" : R"(","kind":")");
        list += word.substr(mark + 1, brace - mark - 1) + '"';
        list += brace == std::string::npos ? "}" : R"(,"inputs":)" + word.substr(brace) + '}';
    }
    return R"({"version":1,"name":"test","nodes":[)" + nodes + R"(],"connections":[)" + wires + "]}";
}

inline graph::NodeGraph graph_of(const std::string& shorthand) {
    return graph::read_graph({"test.graph", graph_text(shorthand)}).value();
}

/// A valid graph of about `size` nodes of any kind, with those of many random edits that were not refused.
inline graph::NodeGraph randomly_edited_graph(std::uint32_t seed, std::size_t size) {
    using namespace graph;
    std::mt19937 random{seed};
    const auto pick = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
    const std::vector<Literal> literals{Nil{}, true, std::int64_t{-3},       2.0,
                                        -0.0,  1e21, std::string{"\"é\"\n"}, Vec3{0.1F, -0.0F, 1e30F}};
    NodeGraph result = graph_of("start:OnStart first:Log start.out>first.in");
    while (result.nodes().size() < size) {
        const graph::Node node = result.add_node(pick(node_kinds()).kind).value();
        if (node.kind == NodeKind::Call) result.set_literal(node.input("function"), std::string{"print"}).value();
        // On arithmetic, a literal may be accepted and still be a mismatch.
        if (is_arithmetic(node.kind)) continue;
        for (const InputInfo& input : info_of(node.kind).inputs) {
            std::ignore = result.set_literal(node.input(input.name), pick(literals));
        }
    }
    for (std::size_t attempt = 0; attempt < size * 6; ++attempt) {
        const graph::Node& from = pick(result.nodes());
        const graph::Node& to = pick(result.nodes());
        const NodeKindInfo& source = info_of(from.kind);
        const NodeKindInfo& target = info_of(to.kind);
        if (!source.flow_outputs.empty())
            std::ignore = result.connect(from.output(pick(source.flow_outputs)), to.flow_in());
        if (attempt % 2 == 0 || source.outputs.empty() || target.inputs.empty()) continue;
        std::ignore = result.connect(from.output(pick(source.outputs).name), to.input(pick(target.inputs).name));
    }
    return result;
}

} // namespace troupe::testing
