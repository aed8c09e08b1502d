#pragma once

#include "troupe/graph/data_type.hpp"
#include "troupe/graph/resolved_graph.hpp"
#include "troupe/vm/program.hpp"

#include <string_view>
#include <utility>
#include <vector>

namespace troupe::graph {

/// Makes nodes of the VM's tree, each placed at one node of the graph.
class VmNodes {
public:
    explicit VmNodes(vm::Literals& literals) : literals_(literals) {}

    void place_at(NodeIndex node) { span_ = {.offset = node}; }

    template <class... Children>
    [[nodiscard]] vm::Node make(vm::Kind kind, Children&&... children) const {
        vm::Node node{.kind = kind, .span = span_};
        node.children.reserve(sizeof...(children));
        (node.children.push_back(std::forward<Children>(children)), ...);
        return node;
    }
    /// A node that has an `index`: a `Local`, a `Global` or a `Let`.
    template <class... Children>
    [[nodiscard]] vm::Node indexed(vm::Kind kind, std::uint32_t index, Children&&... children) const {
        vm::Node node = make(kind, std::forward<Children>(children)...);
        node.index = index;
        return node;
    }

    [[nodiscard]] vm::Node constant(const Literal& literal) const;
    [[nodiscard]] vm::Node integer(std::int64_t number) const { return constant(Literal{number}); }
    [[nodiscard]] vm::Node nil() const { return make(vm::Kind::Constant); }
    [[nodiscard]] vm::Node negation(vm::Node operand) const;
    [[nodiscard]] vm::Node binary(vm::BinaryOp op, vm::Node left, vm::Node right) const;
    /// Makes `call`, which has its arguments, a call of the natives of that name.
    [[nodiscard]] vm::Node call(const vm::Natives& natives, std::string_view name, vm::Node call) const;

private:
    vm::Literals& literals_;
    Span span_;
};

} // namespace troupe::graph
