#include "troupe/rhai/compiler/function_compiler.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {

using ir::Kind;
using ir::Node;

Node FunctionCompiler::call(const ast::Call& syntax) {
    return finish_call(syntax, expressions(syntax.arguments));
}

Node FunctionCompiler::finish_call(const ast::Call& syntax, Nodes arguments) {
    if (!syntax.path.empty()) return module_call(syntax, std::move(arguments));
    if (std::optional<Node> built_in = keyword_call(syntax, arguments)) return std::move(*built_in);
    if (syntax.in_callers_scope) {
        if (const vm::Function* function = module_.scoped_functions.find(syntax.name, arguments.size() + 1)) {
            arguments.insert(arguments.begin(), *scope_);
            return {.kind = Kind::Call, .span = syntax.span, .function = function, .children = std::move(arguments)};
        }
    }
    const bool starts_with_variable = !arguments.empty() && is_variable(*syntax.arguments.front());
    return call_by_name(syntax.name, syntax.span, std::move(arguments), starts_with_variable);
}

/// The functions that are part of the language. Takes the arguments only if this is one.
std::optional<Node> FunctionCompiler::keyword_call(const ast::Call& syntax, Nodes& arguments) {
    if (arguments.empty()) return std::nullopt;
    const auto take_first = [&] {
        Node first = std::move(arguments.front());
        arguments.erase(arguments.begin());
        return first;
    };
    if (syntax.name == "curry" && arguments.size() > 1) {
        Node fn = take_first();
        return curry(syntax.span, std::move(fn), std::move(arguments));
    }
    if (syntax.name == "call" && syntax.in_callers_scope) {
        Node fn = take_first();
        return call_intrinsic(
            intrinsic::call_in_scope, syntax.span,
            ir::list(*scope_, std::move(fn), ir::make(Kind::NewArray, syntax.span, std::move(arguments))));
    }
    if (syntax.name == "call") {
        const bool by_reference = arguments.size() > 1 && is_variable(*syntax.arguments[1]) && !arguments[1].read_only;
        return Node{
            .kind = Kind::CallValue, .flag = by_reference, .span = syntax.span, .children = std::move(arguments)};
    }
    if (arguments.size() != 1) return std::nullopt;
    if (syntax.name == "is_shared") return is_shared(*syntax.arguments.front(), take_first());

    const bool is_eval = syntax.name == "eval";
    if (!is_eval && syntax.name != "is_def_var") return std::nullopt;
    if (is_eval) builder_.allow_late_code();
    Node node =
        call_intrinsic(is_eval ? intrinsic::eval : intrinsic::has_variable, syntax.span,
                       ir::list(*scope_, take_first(), ir::constant(vm::Value::boolean(around_->sees_top_level))));
    node.flag = is_eval;
    return node;
}

Node FunctionCompiler::call_by_name(std::string_view name, Span span, Nodes arguments, bool starts_with_variable) {
    Node node = ir::make(Kind::Call, span, std::move(arguments));
    node.function = module_.functions_for(name).find(name, node.children.size());
    if (node.function == nullptr) {
        node.kind = Kind::CallNative;
        node.value = constants_.string(name);
        node.natives = find_natives(name, node.children.size());
        // Given a constant, a built-in changes a copy.
        node.flag = starts_with_variable && !node.children.front().read_only && vm::may_mutate(node.natives);
        if (node.natives == nullptr && is_only_a_variable(name)) {
            node.children.push_back(failure({.code = "FunctionNotFound",
                                             .message = std::format("`{}` is a variable, not a function", name),
                                             .hint = std::format("if it holds a Fn, write `{}.call(...)`", name)},
                                            span));
            return ir::sequence(span, std::move(node.children));
        }
    }
    if (starts_with_variable && !node.flag) return read_first_argument_last(std::move(node));
    return node;
}

bool FunctionCompiler::is_only_a_variable(std::string_view name) {
    const vm::Natives& natives = *module_.environment->natives;
    if (module_.has_function(name) || !natives.named(name).empty() || !builder_.may_suggest()) return false;
    return std::ranges::contains(visible_names(), name) || std::ranges::contains(host_variable::names(natives), name);
}

/// Rhai reads a first argument that is a plain variable after all the others have run.
Node FunctionCompiler::read_first_argument_last(Node call) {
    const std::span<Node> others = std::span{call.children}.subspan(1);
    if (!ir::effects_of(call.children.front()).conflicts_with(ir::effects_of(others))) return call;
    const Span span = call.span;
    Nodes out;
    hoist_all(others, out);
    out.push_back(std::move(call));
    return ir::sequence(span, std::move(out));
}

void FunctionCompiler::hoist_all(std::span<Node> values, Nodes& before) {
    for (Node& value : values) {
        if (value.kind != Kind::Constant) value = hoist(std::move(value), before);
    }
}

Node FunctionCompiler::curry(Span span, Node fn, Nodes arguments) {
    return call_intrinsic(intrinsic::curry, span,
                          ir::list(std::move(fn), ir::make(Kind::NewArray, span, std::move(arguments))));
}

/// A variable is shared from the first closure in the source that captures it.
Node FunctionCompiler::is_shared(const ast::Node& syntax, Node value) {
    const auto* variable = syntax.try_as<ast::Name>();
    const bool answer = variable != nullptr && around_->shared.contains(variable->variable);
    return ir::sequence(syntax.span, ir::list(std::move(value), ir::constant(vm::Value::boolean(answer), syntax.span)));
}

const vm::Overloads* FunctionCompiler::find_natives(std::string_view name, std::size_t arity) const {
    const vm::Overloads* natives = module_.environment->natives->find(name, arity);
    return natives != nullptr ? natives : module_.intrinsics.find(name, arity);
}

} // namespace troupe::rhai
