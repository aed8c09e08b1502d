#include "troupe/rhai/compiler/host_variables.hpp"

#include "troupe/rhai/compiler/function_compiler.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"

#include <format>

namespace troupe::rhai {

using ir::Kind;
using ir::Node;

std::vector<std::string_view> host_variable::names(const vm::Natives& natives) {
    std::vector<std::string_view> found;
    for (const std::string_view name : natives.names()) {
        if (name.starts_with(reader_prefix)) found.push_back(name.substr(reader_prefix.size()));
    }
    return found;
}

bool host_variable::exists(vm::Machine& machine, const vm::Natives& natives, vm::Value name) {
    if (natives.find(std::format("{}{}", reader_prefix, vm::text_of(name)), 0) != nullptr) return true;
    const vm::Overloads* late = natives.find(has_late, 1);
    if (late == nullptr) return false;
    const vm::Native& native = *late->all().front();
    return native.run({machine, native, &name, nullptr}).as_bool();
}

/// The place of the host's variable of that name, if it may have one.
std::optional<Node> FunctionCompiler::host_place(const ast::Name& syntax, Use use, FunctionRef<std::string()> hint) {
    const auto call_host = [&](std::string_view name, Nodes arguments) {
        return call_by_name(name, syntax.span, std::move(arguments), false);
    };
    const std::string reader_name = std::format("{}{}", host_variable::reader_prefix, syntax.name);
    Node reader;
    if (find_natives(reader_name, 0) != nullptr) {
        reader = call_host(reader_name, {});
    } else if (find_natives(host_variable::read_late, 2) != nullptr && !module_.has_function(syntax.name)) {
        reader = call_host(host_variable::read_late, ir::list(text(syntax.name), text(hint())));
    } else {
        return std::nullopt;
    }
    names_host_variable_ = true;
    Node cell = call_host(host_variable::cell, ir::list(text(syntax.name), std::move(reader)));
    if (scope_) {
        Node is_hidden = call_intrinsic(intrinsic::has_variable, syntax.span,
                                        ir::list(*scope_, text(syntax.name), ir::constant(vm::Value::boolean(false))));
        Node own = std::move(scope_variable(syntax.name, syntax.span, use).children.front());
        cell = ir::make(Kind::If, syntax.span, ir::list(std::move(is_hidden), std::move(own), std::move(cell)));
    }
    return ir::content(std::move(cell));
}

/// Where a variable of the host is only read, it needs no cell.
void FunctionCompiler::drop_needless_cells(Node& node, bool is_changed) {
    if (!is_changed && vm::host_reader_of(node) != nullptr) {
        Node reader = std::move(node.children.front().children.back());
        node = std::move(reader);
        return;
    }
    const Node* changed = vm::changed_place(node);
    if (node.kind == Kind::Method && node.methods.empty() && !vm::may_mutate(node.natives)) changed = nullptr;
    if (is_changed && (node.kind == Kind::Field || node.kind == Kind::Index)) changed = node.children.data();
    for (Node& child : node.children) drop_needless_cells(child, &child == changed);
}

} // namespace troupe::rhai
