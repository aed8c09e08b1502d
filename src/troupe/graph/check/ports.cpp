#include "troupe/graph/check/ports.hpp"

#include "troupe/base/text.hpp"
#include "troupe/graph/check/wording.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::graph {
namespace {

using enum GraphErrorCode;

/// Whether JSON can hold it.
bool can_be_saved(const Literal& literal) {
    if (const auto* number = std::get_if<double>(&literal)) return std::isfinite(*number);
    if (const auto* vector = std::get_if<Vec3>(&literal)) return is_finite(*vector);
    if (const auto* text = std::get_if<std::string>(&literal)) return !find_invalid_utf8(*text);
    return true;
}

std::string describe(const Connection& wire) {
    return std::format("the wire from {} to {}", ticked(wire.from), ticked(wire.to));
}

GraphError wire_error(GraphErrorCode code, const Connection& wire, const Port& at, std::string_view fault,
                      std::string hint = {}) {
    return {.code = code,
            .message = std::format("{} {}", describe(wire), fault),
            .hint = std::move(hint),
            .node = at.node,
            .connection = wire,
            .port = at};
}

std::string offer_port(const NodeKindInfo& info, std::string_view wrong, bool is_output) {
    std::vector<std::string_view> names;
    if (is_output) {
        names = info.flow_outputs;
        for (const OutputInfo& output : info.outputs) names.push_back(output.name);
    } else {
        if (info.role == NodeRole::Flow) names.emplace_back("in");
        for (const InputInfo& input : info.inputs) {
            if (!input.is_setting) names.push_back(input.name);
        }
    }
    if (names.empty()) return "an event takes no wires in";
    return offer(wrong, names, is_output ? "as outputs it has" : "as inputs it has");
}

WireEnd check_end(std::span<const Node> nodes, const Connection& wire, bool is_from, bool offers_nodes,
                  std::vector<GraphError>& errors) {
    const Port& end = is_from ? wire.from : wire.to;
    const std::optional<NodeIndex> index = index_of(nodes, end.node);
    if (!index) {
        if (!is_from && end.node == wire.from.node) return {};
        const Port& other = is_from ? wire.to : wire.from;
        errors.push_back(wire_error(UnknownNode, wire, end,
                                    std::format("names {}, but no node has that id", ticked(end.node)),
                                    offers_nodes ? nearest_node(nodes, end.node) : std::string{}));
        // An editor can show only a node that exists.
        if (index_of(nodes, other.node)) errors.back().node = other.node;
        return {};
    }
    const NodeKindInfo& info = info_of(nodes[*index].kind);
    const bool is_ambiguous = *index + 1 < nodes.size() && nodes[*index + 1].id == end.node;
    if (is_ambiguous || info.kind == NodeKind::Unknown) return {index};

    const std::optional<PortInfo> port = find_port(info.kind, end.name);
    if (port && !port->is_setting) return {index, port};
    if (port) {
        errors.push_back(wire_error(UnknownPort, wire, end,
                                    std::format("names {}, which is a setting", ticked(end.name)),
                                    "a setting cannot be wired: give it under `inputs`"));
    } else {
        errors.push_back(wire_error(UnknownPort, wire, end,
                                    std::format("names {}, but {} has no such port", ticked(end.name), info.name),
                                    offer_port(info, end.name, is_from)));
    }
    return {index};
}

} // namespace

std::optional<PortInfo> find_port(NodeKind kind, std::string_view name) {
    const NodeKindInfo& info = info_of(kind);
    if (info.role == NodeRole::Flow && name == "in") return PortInfo{};
    for (std::uint32_t i = 0; i < info.flow_outputs.size(); ++i) {
        if (info.flow_outputs[i] == name) return PortInfo{.is_output = true, .index = i};
    }
    for (std::uint32_t i = 0; i < info.outputs.size(); ++i) {
        if (info.outputs[i].name == name) return PortInfo{.type = info.outputs[i].type, .is_output = true, .index = i};
    }
    for (std::uint32_t i = 0; i < info.inputs.size(); ++i) {
        const InputInfo& input = info.inputs[i];
        if (input.name == name) return PortInfo{.type = input.type, .is_setting = input.is_setting, .index = i};
    }
    return std::nullopt;
}

std::optional<NodeIndex> index_of(std::span<const Node> nodes, std::string_view id) {
    const auto found = std::ranges::lower_bound(nodes, id, std::less{}, &Node::id);
    if (found == nodes.end() || found->id != id) return std::nullopt;
    return static_cast<NodeIndex>(found - nodes.begin());
}

std::expected<CheckedLiteral, GraphError> check_literal(const Node& node, std::string_view input,
                                                        const Literal& literal) {
    const auto fail = [&](GraphErrorCode code, std::string message, std::string hint = {}) {
        return std::unexpected{GraphError{code, std::move(message), std::move(hint), node.id, std::string{input}}};
    };
    const NodeKindInfo& info = info_of(node.kind);
    const std::optional<PortInfo> port = find_port(node.kind, input);
    if (!port || port->is_output || port->is_flow()) {
        std::vector<std::string_view> names(info.inputs.size());
        std::ranges::transform(info.inputs, names.begin(), &InputInfo::name);
        return fail(UnknownPort, std::format("{} takes no value named {}", info.name, ticked(input)),
                    offer(input, names, "it takes"));
    }
    if (!can_be_saved(literal)) {
        return fail(InvalidLiteral, std::format("the value of {} is neither finite nor UTF-8 text", ticked(input)));
    }
    std::optional<Literal> converted = convert_literal(literal, port->type);
    if (!converted) {
        const std::string given = std::holds_alternative<Nil>(literal) ? "nil" : with_article(type_of(literal));
        return fail(InvalidLiteral, std::format("{} takes {}, not {}", ticked(input), with_article(port->type), given),
                    port->type == DataType::Entity ? "give an entity's name, or \"self\""
                    : port->type == DataType::Vec3 ? "write it as [x, y, z]"
                                                   : "");
    }
    if (node.kind == NodeKind::OnTimer && std::get<double>(*converted) <= 0) {
        return fail(InvalidLiteral, std::format("`interval` must be above 0, not {}", text_of(literal)),
                    "to run in every frame, use OnUpdate");
    }
    if (info.inputs[port->index].is_required && *converted == Literal{std::string{}}) {
        return fail(InvalidLiteral, std::format("the setting {} cannot be empty", ticked(input)));
    }
    return CheckedLiteral{port->index, std::move(*converted)};
}

CheckedWire check_wire(std::span<const Node> nodes, const Connection& wire, bool offers_nodes) {
    CheckedWire checked;
    checked.from = check_end(nodes, wire, true, offers_nodes, checked.errors);
    checked.to = check_end(nodes, wire, false, offers_nodes, checked.errors);
    const std::optional<PortInfo>& from = checked.from.port;
    const std::optional<PortInfo>& to = checked.to.port;
    const bool starts_at_input = from && !from->is_output;
    const bool ends_at_output = to && to->is_output;
    if (starts_at_input && ends_at_output) {
        checked.errors.push_back(
            wire_error(InvalidDirection, wire, wire.from, "leads from an input to an output", "swap `from` and `to`"));
    } else if (starts_at_input || ends_at_output) {
        checked.errors.push_back(wire_error(InvalidDirection, wire, starts_at_input ? wire.from : wire.to,
                                            starts_at_input ? "starts at an input" : "ends at an output",
                                            "a wire leads from an output to an input"));
    } else if (from && to && !fits(from->type, to->type)) {
        checked.errors.push_back(type_mismatch(wire, from->type, to->type));
    }
    return checked;
}

GraphError type_mismatch(const Connection& wire, DataType from, DataType to) {
    if (from == DataType::Flow || to == DataType::Flow) {
        return wire_error(TypeMismatch, wire, wire.to,
                          from == DataType::Flow ? "leads Flow into a data input" : "leads data into a Flow input",
                          "Flow joins only Flow");
    }
    return wire_error(TypeMismatch, wire, wire.to,
                      std::format("carries {}, which does not convert to {}", with_article(from), with_article(to)),
                      to == DataType::Bool ? "compare it, with Equal, Greater or Less" : "");
}

GraphError input_taken(const Connection& wire, const Connection& first, bool is_flow) {
    if (wire == first) return wire_error(InputAlreadyConnected, wire, wire.to, "is there already");
    return wire_error(InputAlreadyConnected, wire, wire.to,
                      std::format("is the second into that input, after one from {}", ticked(first.from)),
                      is_flow ? "paths cannot merge: to rejoin after a Branch, put a Sequence before it" : "");
}

GraphError output_taken(const Connection& wire, const Connection& first) {
    return wire_error(OutputAlreadyConnected, wire, wire.from,
                      std::format("is the second out of that Flow output, after one to {}", ticked(first.to)),
                      "to run both, put a Sequence there");
}

} // namespace troupe::graph
