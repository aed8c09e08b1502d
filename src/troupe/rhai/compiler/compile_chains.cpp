// In a chain such as `a.b(c)[d].e(f)`, Rhai runs every index and argument first, then the root, then the links. The IR
// runs each link's operands when it reaches that link, so they are hoisted into locals, but only where that could show.

#include "troupe/rhai/compiler/function_compiler.hpp"

#include <algorithm>

namespace troupe::rhai {
namespace {

using ir::Kind;
using ir::Node;
using Form = ast::Access::Form;

bool is_place(const Node& node) {
    switch (node.kind) {
    case Kind::Local:
    case Kind::Global:
    case Kind::Self:
    case Kind::Content:
    case Kind::Field:
    case Kind::Index: return true;
    default: return false;
    }
}

} // namespace

/// The start of a place. Anything but a variable is a temporary, even where it has folded into one: `{ a }.pop()`.
Node FunctionCompiler::root_place(const ast::Node& syntax, Use use) {
    if (const auto* variable = syntax.try_as<ast::Name>()) return name(*variable, use);
    Node root = expression(syntax);
    root.read_only = false;
    if (syntax.kind == ast::Kind::This || !is_place(root)) return root;
    return ir::make(Kind::Block, syntax.span, ir::list(std::move(root)));
}

Node FunctionCompiler::chain(const ast::Access& syntax, const ast::Assign* assignment) {
    std::vector<const ast::Access*> path{&syntax};
    while (const auto* inner = path.back()->object->try_as<ast::Access>()) path.push_back(inner);

    Chain parts{.root = root_place(*path.back()->object, assignment != nullptr ? Use::Write : Use::Read)};
    for (; !path.empty(); path.pop_back()) parts.links.push_back({path.back(), expressions(path.back()->operands)});
    if (assignment != nullptr) parts.source = expression(*assignment->value);
    return join_chain(parts, assignment);
}

/// The node for a link, without its children.
Node FunctionCompiler::link_node(const ast::Access& syntax) {
    Node node = ir::make(Kind::Index, syntax.span);
    if (syntax.form == Form::Index) return node;
    node.kind = syntax.form == Form::Property ? Kind::Field : syntax.name == "call" ? Kind::Apply : Kind::Method;
    node.value = constants_.string(syntax.name);
    if (node.kind != Kind::Method) return node;

    node.natives = find_natives(syntax.name, syntax.operands.size() + 1);
    for (auto [entry, last] = module_.functions_for(syntax.name).all().equal_range(syntax.name); entry != last;
         ++entry) {
        if (entry->second->parameters.size() == syntax.operands.size()) node.methods.push_back(entry->second);
    }
    std::ranges::stable_partition(node.methods, [](const vm::Function* method) { return !method->self_type.empty(); });
    return node;
}

/// Whether an operand could tell that the root, or an earlier method, had run before it.
bool FunctionCompiler::order_shows(const Chain& chain) {
    const Node temporary;
    const Node* receiver = &chain.root;
    ir::Effects earlier = is_place(chain.root) ? ir::Effects{} : ir::effects_of(chain.root);
    for (const Link& link : chain.links) {
        if (earlier.conflicts_with(ir::effects_of(link.operands))) return true;
        if (link.syntax->form != Form::Method) continue;
        earlier |= ir::effects_of_method(link_node(*link.syntax), *receiver);
        receiver = &temporary;
    }
    return false;
}

Node FunctionCompiler::join_chain(Chain& chain, const ast::Assign* assignment) {
    const Span span = chain.links.back().syntax->span;
    const bool is_optional =
        std::ranges::any_of(chain.links, [](const Link& link) { return link.syntax->is_optional; });
    Nodes out;
    // `?.` reads its object twice, and skips the links after it but not their operands.
    if (is_optional || order_shows(chain)) {
        if (assignment != nullptr) hoist_all({&chain.source, 1}, out);
        for (Link& link : chain.links) hoist_all(link.operands, out);
    }

    const std::uint32_t label = is_optional ? add_label() : 0;
    const auto is_method = [](const Link& link) { return link.syntax->form == Form::Method; };
    auto methods_left = std::ranges::count_if(chain.links, is_method);
    Node result = std::move(chain.root);
    for (Link& link : chain.links) {
        if (link.syntax->is_optional) {
            const Node& root = vm::root_of(result);
            const bool may_change = (assignment != nullptr || methods_left > 0) && (is_place(root) || root.read_only);
            if (!may_change && !ir::is_trivial(result)) result = hoist(std::move(result), out);
            out.push_back(ir::if_unit(result, ir::leave(label, ir::unit(span))));
        }
        methods_left -= is_method(link) ? 1 : 0;
        result = attach(std::move(result), link);
    }
    if (assignment != nullptr) {
        result = store(assignment->operation, assignment->span, std::move(result), std::move(chain.source));
    }
    out.push_back(std::move(result));
    if (!is_optional) return ir::sequence(span, std::move(out));
    return {.kind = Kind::Block, .label = label, .span = span, .children = std::move(out)};
}

Node FunctionCompiler::attach(Node object, Link& link) {
    const ast::Access& syntax = *link.syntax;
    if (syntax.name == "curry") return curry(syntax.span, std::move(object), std::move(link.operands));
    if (syntax.name == "is_shared" && link.operands.empty()) return is_shared(*syntax.object, std::move(object));
    Node node = link_node(syntax);
    node.children = std::move(link.operands);
    node.children.insert(node.children.begin(), std::move(object));
    return node;
}

} // namespace troupe::rhai
