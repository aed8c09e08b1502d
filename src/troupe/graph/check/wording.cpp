#include "troupe/graph/check/wording.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <format>
#include <vector>

namespace troupe::graph {

std::string ticked(std::string_view text) {
    constexpr std::size_t longest = 100;
    std::string result = "`";
    std::size_t at = 0;
    while (at < text.size() && at < longest) {
        const char32_t code = decode_utf8(text, at);
        append_utf8(result, code < 0x20 || (code >= 0x7F && code < 0xA0) ? U'\uFFFD' : code);
    }
    return result + (at < text.size() ? "...`" : "`");
}

std::string ticked(const Port& port) {
    return ticked(text_of(port));
}

std::string with_article(DataType type) {
    const bool has_vowel = type == DataType::Int || type == DataType::Entity || type == DataType::Any;
    return std::format("{} {}", has_vowel ? "an" : "a", name_of(type));
}

std::string offer(std::string_view wrong, std::span<const std::string_view> names, std::string_view lead) {
    std::string hint = did_you_mean(wrong, names);
    if (!hint.empty() || names.empty()) return hint;
    hint = lead;
    for (std::size_t i = 0; i < names.size(); ++i) {
        hint += i == 0 ? " " : (i + 1 == names.size() ? " and " : ", ");
        hint += ticked(names[i]);
    }
    return hint;
}

std::string free_id(std::span<const Node> nodes, std::string_view stem) {
    std::string id{stem};
    for (int number = 2; std::ranges::binary_search(nodes, id, {}, &Node::id); ++number) {
        id = std::string{stem} + '_' + std::to_string(number);
    }
    return id;
}

GraphError malformed_id(std::string_view id) {
    return {.code = GraphErrorCode::InvalidFormat,
            .message = std::format("{} cannot be the id of a node", ticked(id)),
            .hint = "use A to Z, a to z, digits and `_`, and do not start with a digit"};
}

GraphError duplicate_id(std::span<const Node> nodes, std::string_view id) {
    return {.code = GraphErrorCode::DuplicateNodeId,
            .message = std::format("another node has the id {}", ticked(id)),
            .hint = std::format("{} is free", ticked(free_id(nodes, id))),
            .node = std::string{id}};
}

GraphError unknown_kind(const Node& node) {
    std::vector<std::string_view> names;
    for (const NodeKindInfo& info : node_kinds()) names.push_back(info.name);
    return {.code = GraphErrorCode::UnknownNodeKind,
            .message = std::format("no kind of node is named {}", ticked(node.unknown_kind)),
            .hint = offer(node.unknown_kind, names, "the kinds are"),
            .node = node.id};
}

GraphError too_many_nodes(std::size_t count) {
    return {.code = GraphErrorCode::TooManyNodes,
            .message = std::format("{} nodes is over the limit of {} for one graph", count, max_nodes),
            .hint = "split the graph, and join its parts with messages"};
}

GraphError too_many_boxes(std::size_t count) {
    return {GraphErrorCode::InvalidFormat, std::format("{} boxes are more than the limit of {}", count, max_boxes)};
}

GraphError too_many_connections(std::size_t count) {
    return {.code = GraphErrorCode::TooManyConnections,
            .message = std::format("{} connections is over the limit of {} for one graph", count, max_connections),
            .hint = "split the graph, and join its parts with messages"};
}

std::string nearest_node(std::span<const Node> nodes, std::string_view id) {
    std::vector<std::string_view> ids;
    ids.reserve(nodes.size());
    for (const Node& node : nodes) ids.emplace_back(node.id);
    return did_you_mean(id, ids);
}

} // namespace troupe::graph
