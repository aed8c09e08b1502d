#include "troupe/rhai/compiler/function_compiler.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {

using ir::Kind;
using ir::Node;

namespace {

/// The name under which a scope holds the handle of a module that `eval` imported.
std::string scope_name_of(std::string_view alias) {
    return std::format("{}::", alias);
}

} // namespace

Node FunctionCompiler::import(const ast::Import& syntax) {
    const Imported& imported = builder_.import(module_, syntax);
    const Span span = syntax.path->span;
    Node node;
    if (imported.failure) {
        node = failure(*imported.failure, span);
    } else if (imported.handle) {
        node = ir::assign(imported.handle->place(span),
                          call_intrinsic(intrinsic::import, span, expressions({&syntax.path, 1})));
        if (around_->eval_scope != nullptr) {
            Node publish = extend_scope(scope_name_of(syntax.alias), false, imported.handle->place(span));
            node = ir::sequence(span, ir::list(std::move(node), std::move(publish)));
        }
    } else {
        const Node loaded = imported.module->loaded.place(span);
        Node run{.kind = Kind::Call, .span = span, .function = imported.module->top_level};
        Node mark = ir::assign(loaded, ir::constant(vm::Value::boolean(true)));
        node = ir::if_unit(loaded, ir::sequence(span, ir::list(std::move(run), std::move(mark))));
    }
    around_->aliases.push_back({syntax.alias, &imported});
    // In Rhai a function also sees an import in the block that calls it.
    if (around_->top_level_of != nullptr) around_->top_level_of->aliases.try_emplace(syntax.alias, imported);
    return node;
}

/// Exports are settled when the module is declared; all that is left is to fail if there is no such variable.
Node FunctionCompiler::export_variable(const ast::Export& syntax) {
    if (syntax.name->variable != nullptr) return ir::unit(syntax.span);
    return ir::sequence(syntax.span, ir::list(name(*syntax.name, Use::Write), ir::unit()));
}

FunctionCompiler::ModuleTarget FunctionCompiler::find_module(ast::ModulePath path, Span span) {
    const auto alias_in = [](const Module& module, std::string_view alias) {
        const auto found = module.aliases.find(alias);
        return found != module.aliases.end() ? &found->second : nullptr;
    };
    const auto missing = [&](std::string_view alias) { return failure(unknown_module(alias), span); };

    ModuleTarget target;
    const Imported* imported = nullptr;
    if (const auto in_sight = std::ranges::find_last(around_->aliases, path.front(), &Alias::name); !in_sight.empty()) {
        imported = in_sight.front().imported;
    } else if (&function_ != module_.top_level) {
        imported = alias_in(module_, path.front());
        // An entity's hooks run after its top level, so they are spared the check.
        if (imported != nullptr && imported->module != nullptr && module_.environment->mode == Mode::Plain) {
            target.checks.push_back(ir::if_unit(imported->module->loaded.place(span), missing(path.front())));
        }
    }
    const bool may_be_from_eval = imported == nullptr && scope_;
    for (; imported != nullptr && imported->module != nullptr && path.size() > 1; path = path.subspan(1)) {
        imported = alias_in(*imported->module, path[1]);
    }
    if (imported != nullptr && imported->module != nullptr) {
        target.module = imported->module;
        return target;
    }
    target.handle = imported != nullptr && imported->handle ? imported->handle->place(span) : missing(path.front());
    if (may_be_from_eval) {
        const std::string name = scope_name_of(path.front());
        Node exists = call_intrinsic(intrinsic::has_variable, span,
                                     ir::list(*scope_, text(name), ir::constant(vm::Value::boolean(false))));
        target.handle =
            ir::make(Kind::If, span,
                     ir::list(std::move(exists), scope_variable(name, span, Use::Read), std::move(target.handle)));
    }
    for (const std::string_view alias : path.subspan(1)) {
        Node inner = call_intrinsic(intrinsic::submodule, span, ir::list(std::move(target.handle), text(alias)));
        target.handle = hoist(std::move(inner), target.checks);
    }
    return target;
}

Node FunctionCompiler::module_variable(const ast::Name& syntax) {
    Node node;
    if (syntax.path.size() == 1 && syntax.path.front() == "global") {
        node = global_constant(syntax);
    } else {
        ModuleTarget target = find_module(syntax.path, syntax.span);
        if (target.module == nullptr) {
            node = call_intrinsic(intrinsic::read_export, syntax.span,
                                  ir::list(std::move(target.handle), text(syntax.name)));
        } else if (const auto found = target.module->find_export(syntax.name, [&] { return builder_.may_suggest(); })) {
            node = top_level_place(**found, syntax.span);
        } else {
            node = failure(found.error(), syntax.span);
        }
        target.checks.push_back(std::move(node));
        node = ir::sequence(syntax.span, std::move(target.checks));
    }
    node.read_only = true;
    return node;
}

Node FunctionCompiler::global_constant(const ast::Name& syntax) {
    const TopLevelVariable* variable = module_.find_variable(syntax.name);
    const bool is_constant = variable != nullptr && variable->is_constant;
    if (is_constant && module_.environment->mode == Mode::Entity) return top_level_place(*variable, syntax.span);

    const auto missing = [&](std::string hint) {
        const std::string full_name = std::format("global::{}", syntax.name);
        return failure(unknown_variable(full_name, std::move(hint)), syntax.span);
    };
    if (!is_constant) return missing("`global::` reaches only a `const` of the top level");
    // Rhai keeps these constants only in a script that has a function.
    if (&function_ == module_.top_level && module_.definitions.empty()) {
        return missing("`global::` is only for use inside a function");
    }
    Node place = variable->slot.place(syntax.span);
    if (variable->known && variable->known->is(vm::Type::Unit)) return place;
    return ir::if_unit(place, missing("its `const` has not run yet"), place);
}

Node FunctionCompiler::module_call(const ast::Call& syntax, Nodes arguments) {
    ModuleTarget target = find_module(syntax.path, syntax.span);
    Nodes& out = target.checks;
    if (target.module == nullptr) {
        Node packed = hoist(ir::make(Kind::NewArray, syntax.span, std::move(arguments)), out);
        out.push_back(call_intrinsic(intrinsic::call_export, syntax.span,
                                     ir::list(std::move(target.handle), text(syntax.name), std::move(packed))));
    } else if (const auto found =
                   target.module->find_public(syntax.name, arguments.size(), [&] { return builder_.may_suggest(); })) {
        const bool starts_with_variable = !arguments.empty() && is_variable(*syntax.arguments.front());
        Node node{.kind = Kind::Call, .span = syntax.span, .function = *found, .children = std::move(arguments)};
        out.push_back(starts_with_variable ? read_first_argument_last(std::move(node)) : std::move(node));
    } else {
        std::ranges::move(arguments, std::back_inserter(out));
        out.push_back(failure(found.error(), syntax.span));
    }
    return ir::sequence(syntax.span, std::move(out));
}

} // namespace troupe::rhai
