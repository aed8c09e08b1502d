#include "troupe/rhai/compiler/nodes.hpp"

#include "troupe/vm/native.hpp"

#include <algorithm>

namespace troupe::rhai::ir {
namespace {

constexpr Effects effects_of_script{.shared = {.reads = true, .writes = true}, .is_observable = true};

Effects use_of(const Node& root, bool writes) {
    const Effects::Use use{.reads = true, .writes = writes};
    if (root.kind == Kind::Local) return {.locals = use};
    if (root.kind == Kind::Global || root.kind == Kind::Self || root.kind == Kind::Content) return {.shared = use};
    return {};
}

Effects effects_of_natives(const vm::Overloads* natives) {
    if (natives == nullptr) return effects_of_script;
    if (std::ranges::any_of(natives->all(), &vm::Native::calls_back)) return effects_of_script;
    return {.is_observable = !std::ranges::all_of(natives->all(), &vm::Native::pure)};
}

Effects own_effects(const Node& node) {
    Effects effects;
    switch (node.kind) {
    case Kind::Method:
    case Kind::Apply: return effects_of_method(node, vm::root_of(node.children.front()));
    case Kind::Break:
    case Kind::Continue:
    case Kind::Return:
    case Kind::Throw: return {.locals = {.reads = true}, .shared = {.reads = true}, .is_observable = true};
    case Kind::Call:
    case Kind::CallValue: effects = effects_of_script; break;
    case Kind::CallNative: effects = effects_of_natives(node.natives); break;
    default: effects = use_of(node, false);
    }
    if (const Node* place = vm::changed_place(node)) effects |= use_of(vm::root_of(*place), true);
    return effects;
}

bool conflict(Effects::Use first, Effects::Use second) {
    return (first.writes && second.reads) || (first.reads && second.writes);
}

} // namespace

Node make(Kind kind, Span span, Nodes children) {
    return {.kind = kind, .span = span, .children = std::move(children)};
}

Node constant(vm::Value value, Span span) {
    return {.span = span, .value = std::move(value)};
}

Node unit(Span span) {
    return {.span = span};
}

Node local(std::uint32_t index, Span span) {
    return {.kind = Kind::Local, .index = index, .span = span};
}

Node content(Node cell) {
    const Span span = cell.span;
    return make(Kind::Content, span, list(std::move(cell)));
}

Node let(std::uint32_t index, Node initial) {
    const Span span = initial.span;
    return {.kind = Kind::Let, .index = index, .span = span, .children = list(std::move(initial))};
}

Node assign(Node place, Node source) {
    const Span span = place.span;
    return make(Kind::Assign, span, list(std::move(place), std::move(source)));
}

Node binary(vm::BinaryOp op, Span span, Node left, Node right) {
    return {.kind = Kind::Binary, .binary = op, .span = span, .children = list(std::move(left), std::move(right))};
}

Node leave(std::uint32_t label, Node result) {
    const Span span = result.span;
    return {.kind = Kind::Break, .label = label, .span = span, .children = list(std::move(result))};
}

Node if_unit(Node tested, Node then, Node otherwise) {
    const Span span = tested.span;
    Node condition = binary(vm::BinaryOp::Same, span, std::move(tested), unit(span));
    return make(Kind::If, span, list(std::move(condition), std::move(then), std::move(otherwise)));
}

Node sequence(Span span, Nodes statements) {
    if (statements.empty()) return unit(span);
    if (statements.size() == 1 && statements.front().kind != Kind::Let) return std::move(statements.front());
    return make(Kind::Block, span, std::move(statements));
}

bool is_trivial(const Node& node) {
    return node.kind == Kind::Constant || node.kind == Kind::Local || node.kind == Kind::Global;
}

Effects& Effects::operator|=(const Effects& other) {
    locals = {locals.reads || other.locals.reads, locals.writes || other.locals.writes};
    shared = {shared.reads || other.shared.reads, shared.writes || other.shared.writes};
    is_observable = is_observable || other.is_observable;
    return *this;
}

bool Effects::conflicts_with(const Effects& other) const {
    return conflict(locals, other.locals) || conflict(shared, other.shared) || (is_observable && other.is_observable);
}

Effects effects_of(const Node& node) {
    Effects effects = own_effects(node);
    return effects |= effects_of(node.children);
}

Effects effects_of(std::span<const Node> nodes) {
    Effects effects;
    for (const Node& node : nodes) effects |= effects_of(node);
    return effects;
}

Effects effects_of_method(const Node& call, const Node& root) {
    // A map's own function could hide a native of its name, but allowing for that would reorder every plain call.
    const bool is_native = call.kind == Kind::Method && call.methods.empty() && call.natives != nullptr;
    Effects effects = is_native ? effects_of_natives(call.natives) : effects_of_script;
    return effects |= use_of(root, !is_native || may_mutate(call.natives));
}

} // namespace troupe::rhai::ir
