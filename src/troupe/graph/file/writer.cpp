#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/graph_file.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <format>

namespace troupe::graph {
namespace {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// In the fewest digits that read back as the same number, and never so that it reads as an Int.
std::string json_float(double number) {
    std::string digits = std::format("{}", number);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return digits;
}

std::string json_part(float part) {
    // Many readers of JSON take `-0` for the integer 0.
    return part == 0 && std::signbit(part) ? "-0.0" : std::format("{}", part);
}

std::string json_literal(const Literal& literal) {
    switch (type_of(literal)) {
    case DataType::Any: return "null";
    case DataType::Float: return json_float(std::get<double>(literal));
    case DataType::String: return json_string(std::get<std::string>(literal));
    case DataType::Vec3: {
        const auto [x, y, z] = std::get<Vec3>(literal);
        return std::format("[{},{},{}]", json_part(x), json_part(y), json_part(z));
    }
    default: return text_of(literal);
    }
}

bool is_default(const Node& node, const InputInfo& input, const Literal& literal) {
    // Even a nil counts towards the arguments that a Call passes.
    if (node.kind == NodeKind::Call) return false;
    const bool serves_as_float = input.type == DataType::Float && type_of(literal) == DataType::Int;
    // As text, -0.0 differs from 0.0.
    return json_literal(serves_as_float ? *convert_literal(literal, input.type) : literal) ==
           json_literal(input.default_value);
}

/// In the order of the ports, and then those that name no port.
std::string json_inputs(const Node& node) {
    std::string text;
    const auto add = [&](std::string_view name, const Literal& literal) {
        text += std::format("{}{}:{}", text.empty() ? "" : ",", json_string(name), json_literal(literal));
    };
    for (const InputInfo& input : info_of(node.kind).inputs) {
        const auto found = node.inputs.find(input.name);
        if (found != node.inputs.end() && !is_default(node, input, found->second)) add(input.name, found->second);
    }
    for (const auto& [name, literal] : node.inputs) {
        const std::optional<PortInfo> port = find_port(node.kind, name);
        if (!port || port->is_output || port->is_flow()) add(name, literal);
    }
    return text;
}

std::string json_line(const Node& node) {
    const std::string_view kind =
        node.kind == NodeKind::Unknown ? std::string_view{node.unknown_kind} : name_of(node.kind);
    std::string text = std::format(R"({{"id":{},"kind":{})", json_string(node.id), json_string(kind));
    if (const std::string inputs = json_inputs(node); !inputs.empty()) text += R"(,"inputs":{)" + inputs + '}';
    if (node.position) text += std::format(R"(,"position":[{},{}])", node.position->x, node.position->y);
    if (!node.comment.empty()) text += R"(,"comment":)" + json_string(node.comment);
    return text + '}';
}

std::string json_line(const Connection& wire) {
    return std::format(R"({{"from":{},"to":{}}})", json_string(text_of(wire.from)), json_string(text_of(wire.to)));
}

std::string json_line(const CommentBox& box) {
    return std::format(R"({{"text":{},"position":[{},{}],"size":[{},{}]}})", json_string(box.text), box.position.x,
                       box.position.y, box.width, box.height);
}

template <class Item>
std::string json_lines(std::span<const Item> items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "[\n    " : ",\n    ") + json_line(item);
    return text.empty() ? "[]" : text + "\n  ]";
}

} // namespace

std::string write_graph(const NodeGraph& graph) {
    // Not last, where they would cost the line before them a comma.
    const std::string boxes = graph.boxes().empty() ? "" : "  \"boxes\":" + json_lines(graph.boxes()) + ",\n";
    return std::format("{{\n  \"version\":1,\n  \"name\":{},\n{}  \"nodes\":{},\n  \"connections\":{}\n}}\n",
                       json_string(graph.name()), boxes, json_lines(graph.nodes()), json_lines(graph.connections()));
}

} // namespace troupe::graph
