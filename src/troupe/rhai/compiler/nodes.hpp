#pragma once

#include "troupe/vm/ir.hpp"

#include <span>
#include <utility>
#include <vector>

/// Shorthand for building the VM's tree, and for asking what a part of it may do.
namespace troupe::rhai::ir {

using vm::Kind;
using vm::Node;
using Nodes = std::vector<Node>;

/// A list of nodes that are moved into it; a braced list would copy each whole tree.
template <class... Items>
[[nodiscard]] Nodes list(Items... items) {
    Nodes nodes;
    nodes.reserve(sizeof...(items));
    (nodes.push_back(std::move(items)), ...);
    return nodes;
}

[[nodiscard]] Node make(Kind kind, Span span, Nodes children = {});
[[nodiscard]] Node constant(vm::Value value, Span span = {});
[[nodiscard]] Node unit(Span span = {});
[[nodiscard]] Node local(std::uint32_t index, Span span);
[[nodiscard]] Node content(Node cell);
[[nodiscard]] Node let(std::uint32_t index, Node initial);
[[nodiscard]] Node assign(Node place, Node source);
[[nodiscard]] Node binary(vm::BinaryOp op, Span span, Node left, Node right);
[[nodiscard]] Node leave(std::uint32_t label, Node result);

/// `then` if `tested` is `()`, else `otherwise`.
[[nodiscard]] Node if_unit(Node tested, Node then, Node otherwise = {});

/// A block, unless a simpler node means the same.
[[nodiscard]] Node sequence(Span span, Nodes statements);

/// Whether reading `node` again costs nothing.
[[nodiscard]] bool is_trivial(const Node& node);

/// What running some code may do, as far as the order of evaluation can show. It errs toward more.
struct Effects {
    struct Use {
        bool reads = false;
        bool writes = false;
    };

    Use locals;
    /// Globals, cells and `this`: all that a call can reach.
    Use shared;
    /// It may print, ask the host or jump away.
    bool is_observable = false;

    Effects& operator|=(const Effects& other);
    /// Whether it could matter which of the two runs first.
    [[nodiscard]] bool conflicts_with(const Effects& other) const;
};

[[nodiscard]] Effects effects_of(const Node& node);
[[nodiscard]] Effects effects_of(std::span<const Node> nodes);
/// Those of a `Method` or `Apply` itself, on a receiver that is in `root`.
[[nodiscard]] Effects effects_of_method(const Node& call, const Node& root);

} // namespace troupe::rhai::ir
