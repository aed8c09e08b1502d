#include "troupe/rhai/compiler/function_compiler.hpp"

#include "troupe/base/text.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/rhai/compiler/scope.hpp"
#include "troupe/rhai/library/library.hpp"

#include <format>

namespace troupe::rhai {

using ir::Kind;
using ir::Node;

FunctionCompiler::FunctionCompiler(ProgramBuilder& builder, const Module& module, vm::Function& function)
    : builder_(builder), constants_(builder.constants()), module_(module), function_(function) {}

void FunctionCompiler::compile_top_level(Module& module) {
    const ast::Function& syntax = *module.file->script.top_level;
    around_->top_level_of = &module;
    around_->sees_top_level = module.keeps_variables;
    for (const auto& [alias, imported] : module.preset_aliases) around_->aliases.push_back({alias, &imported});
    if (syntax.exposes_scope) scope_ = ir::unit();
    compile_body(syntax);
}

void FunctionCompiler::compile_function(const ast::Function& syntax, bool in_callers_scope) {
    around_->sees_top_level = module_.environment->mode == Mode::Entity;
    if (in_callers_scope) {
        scope_ = ir::local(add_local(), syntax.span);
    } else if (syntax.exposes_scope) {
        scope_ = ir::unit();
    }
    compile_body(syntax);
}

void FunctionCompiler::compile_eval(const ast::Function& syntax, const vm::Value& scope, bool sees_top_level) {
    around_->sees_top_level = sees_top_level;
    around_->eval_scope = &scope;
    scope_ = ir::make(Kind::Self, {});
    Nodes out;
    statements(*syntax.body, out);
    function_.body = ir::sequence({}, std::move(out));
}

/// Any hidden parameters already have their locals.
void FunctionCompiler::compile_body(const ast::Function& syntax) {
    std::uint32_t local = function_.locals;
    function_.locals += static_cast<std::uint32_t>(syntax.parameters.size());
    function_.body = scoped(syntax.body->span, [&](Nodes& out) {
        for (const ast::Variable* parameter : syntax.parameters) {
            if (can_be_plain_local(*parameter)) {
                bind(*parameter, local++);
            } else {
                declare(*parameter, ir::local(local++, parameter->span), out);
            }
        }
        statements(*syntax.body, out);
    });
    if (names_host_variable_) drop_needless_cells(function_.body);
}

Node FunctionCompiler::closure(const ast::Closure& syntax) {
    const ast::Function& definition = *syntax.function;
    vm::Function& function = builder_.add_function(function_.source, module_);
    function.name = std::format("{}{:016x}", closure_prefix, syntax.span.offset);
    function.span = syntax.span;
    const auto inner = std::make_unique<FunctionCompiler>(builder_, module_, function);
    inner->around_ = around_;

    Nodes captures;
    const auto capture = [&](std::string_view name, const Node& storage) {
        function.parameters.emplace_back(name);
        captures.push_back(storage);
        return ir::local(inner->add_local(), syntax.span);
    };
    if (scope_) inner->scope_ = capture("$", *scope_);
    for (const ast::Variable* variable : definition.captures) {
        around_->shared.insert(variable);
        const auto found = bindings_.find(variable);
        if (found == bindings_.end()) continue;
        const Binding& outer = found->second;
        inner->bindings_[variable] = outer.is_cell ? Binding{capture(variable->name, outer.storage), true} : outer;
    }
    for (const ast::Variable* parameter : definition.parameters) function.parameters.emplace_back(parameter->name);
    inner->compile_body(definition);

    if (inner->missing_capture_ && module_.environment->mode == Mode::Plain) {
        if (!missing_capture_) missing_capture_ = inner->missing_capture_;
        return std::move(*inner->missing_capture_);
    }
    return {.kind = Kind::Closure,
            .span = syntax.span,
            .value = constants_.string(function.name),
            .function = &function,
            .children = std::move(captures)};
}

/// A block of the statements that `fill` adds, at whose end their declarations end.
Node FunctionCompiler::scoped(Span span, FunctionRef<void(Nodes&)> fill) {
    const std::size_t variables = around_->variables.size();
    const std::size_t aliases = around_->aliases.size();
    std::optional<Node> outer_scope = scope_;
    Nodes out;
    if (scope_) scope_ = hoist(*scope_, out);
    fill(out);
    scope_ = std::move(outer_scope);
    around_->variables.resize(variables);
    around_->aliases.resize(aliases);
    return ir::sequence(span, std::move(out));
}

/// Adds to `before` a new local that holds `value`, and gives that local.
Node FunctionCompiler::hoist(Node value, Nodes& before) {
    Node local = ir::local(add_local(), value.span);
    before.push_back(ir::let(local.index, std::move(value)));
    return local;
}

bool FunctionCompiler::can_be_plain_local(const ast::Variable& variable) const {
    return !scope_ && !variable.is_captured;
}

void FunctionCompiler::bind(const ast::Variable& variable, std::uint32_t local) {
    around_->variables.push_back(&variable);
    bindings_[&variable] = {ir::local(local, variable.span)};
}

void FunctionCompiler::declare(const ast::Variable& variable, Node value, Nodes& out) {
    around_->variables.push_back(&variable);
    if (!scope_ && variable.is_constant && value.kind == Kind::Constant) {
        bindings_[&variable] = {std::move(value)};
        out.push_back(ir::unit(variable.span));
    } else if (can_be_plain_local(variable)) {
        bindings_[&variable] = {hoist(std::move(value), out)};
    } else if (scope_) {
        out.push_back(extend_scope(variable.name, variable.is_constant, std::move(value)));
    } else {
        Node cell = ir::make(Kind::NewCell, variable.span, ir::list(std::move(value)));
        bindings_[&variable] = {hoist(std::move(cell), out), true};
    }
}

Node FunctionCompiler::extend_scope(std::string_view name, bool is_constant, Node value) {
    const Span span = value.span;
    Nodes entry(ScopeItemCount);
    entry[ScopeName] = text(name);
    entry[ScopeCell] = ir::make(Kind::NewCell, span, ir::list(std::move(value)));
    entry[ScopeIsConstant] = ir::constant(vm::Value::boolean(is_constant));
    entry[ScopeRest] = *scope_;
    return ir::assign(*scope_, ir::make(Kind::NewArray, span, std::move(entry)));
}

void FunctionCompiler::let(const ast::Let& syntax, Nodes& out) {
    const ast::Variable& variable = *syntax.variable;
    Node value = syntax.value != nullptr ? expression(*syntax.value) : ir::unit(syntax.span);
    const auto found = module_.declarations.find(&variable);
    if (found == module_.declarations.end()) {
        declare(variable, std::move(value), out);
        return;
    }
    TopLevelVariable& kept = *found->second;
    if (variable.is_constant && !kept.is_given && value.kind == Kind::Constant) kept.known = value.value;
    if (!module_.keeps_variables) {
        declare(variable, std::move(value), out);
        value = declared_variable(variable, variable.span, Use::Read);
    }
    out.push_back(ir::assign(kept.slot.place(variable.span), std::move(value)));
}

Node FunctionCompiler::name(const ast::Name& syntax, Use use) {
    if (!syntax.path.empty()) return module_variable(syntax);
    return syntax.variable != nullptr ? declared_variable(*syntax.variable, syntax.span, use) : free_name(syntax, use);
}

Node FunctionCompiler::declared_variable(const ast::Variable& variable, Span span, Use use) {
    if (const TopLevelVariable* kept = kept_variable(variable)) return top_level_place(*kept, span);
    Node place;
    if (scope_) {
        place = scope_variable(variable.name, span, use);
    } else {
        const Binding& binding = bindings_.at(&variable);
        place = binding.storage;
        place.span = span;
        if (binding.is_cell) place = ir::content(std::move(place));
    }
    place.read_only = variable.is_constant;
    return place;
}

/// A name with no declaration in sight.
Node FunctionCompiler::free_name(const ast::Name& syntax, Use use) {
    const ScopeEntry in_scope = around_->eval_scope != nullptr
                                    ? find_in_scope(*builder_.running(), *around_->eval_scope, syntax.name)
                                    : ScopeEntry{};
    const TopLevelVariable* kept = module_.find_variable(syntax.name);
    // The top level's own code sees a variable only after its `let`, unless it has a value from the start.
    const bool is_too_early = kept != nullptr && !kept->is_preset && around_->top_level_of != nullptr &&
                              (&function_ == module_.top_level || module_.environment->mode == Mode::Plain);
    if (kept != nullptr && around_->sees_top_level && !is_too_early && in_scope.cell == nullptr) {
        return top_level_place(*kept, syntax.span);
    }
    const auto hint = [&]() -> std::string {
        if (is_too_early) return "it is declared further down";
        return builder_.may_suggest() ? hint_for_unknown(syntax.name) : "";
    };
    if (in_scope.cell == nullptr) {
        if (std::optional<Node> place = host_place(syntax, use, hint)) return std::move(*place);
    }
    if (scope_) {
        Node place = scope_variable(syntax.name, syntax.span, use);
        place.read_only = in_scope.is_constant;
        return place;
    }
    if (use == Use::Read && module_.has_function(syntax.name)) {
        return call_intrinsic("Fn", syntax.span, ir::list(text(syntax.name)));
    }
    Node failed = failure(unknown_variable(syntax.name, hint()), syntax.span);
    if (!missing_capture_) missing_capture_ = failed;
    return failed;
}

Node FunctionCompiler::scope_variable(std::string_view name, Span span, Use use) {
    const std::string_view lookup = use == Use::Write ? intrinsic::write_cell : intrinsic::read_cell;
    return ir::content(call_intrinsic(lookup, span, ir::list(*scope_, text(name))));
}

const TopLevelVariable* FunctionCompiler::kept_variable(const ast::Variable& variable) const {
    if (!module_.keeps_variables) return nullptr;
    const auto found = module_.declarations.find(&variable);
    return found != module_.declarations.end() ? found->second : nullptr;
}

Node FunctionCompiler::top_level_place(const TopLevelVariable& variable, Span span) {
    Node place = variable.known ? ir::constant(*variable.known, span) : variable.slot.place(span);
    place.read_only = variable.is_constant;
    return place;
}

std::vector<std::string_view> FunctionCompiler::visible_names() const {
    std::vector<std::string_view> names;
    for (const ast::Variable* variable : around_->variables) names.push_back(variable->name);
    if (around_->sees_top_level) {
        for (const auto& entry : module_.named) names.push_back(entry.first);
    }
    return names;
}

std::string FunctionCompiler::hint_for_unknown(std::string_view name) const {
    if (around_->top_level_of == nullptr) {
        for (const ast::Node* statement : module_.file->script.top_level->body->as<ast::Block>().statements) {
            const auto* declaration = statement->try_as<ast::Let>();
            if (declaration == nullptr || declaration->variable->name != name) continue;
            if (declaration->variable->is_constant) return std::format("did you mean `global::{}`?", name);
            return "a function does not see the top level's variables; pass it as an argument";
        }
    }
    const vm::Natives& natives = *module_.environment->natives;
    std::vector<std::string_view> names = visible_names();
    if (!natives.named(name).empty() && !nearest_name(name, names)) return std::format("did you mean `{}()`?", name);
    names.append_range(host_variable::names(natives));
    return did_you_mean(name, names);
}

Node FunctionCompiler::text(std::string_view content, Span span) {
    return ir::constant(constants_.string(content), span);
}

Node FunctionCompiler::call_intrinsic(std::string_view name, Span span, Nodes arguments) {
    return {.kind = Kind::CallNative,
            .span = span,
            .value = constants_.string(name),
            .natives = module_.intrinsics.find(name, arguments.size()),
            .children = std::move(arguments)};
}

/// Code that throws `fault`.
Node FunctionCompiler::failure(const vm::Fault& fault, Span span) {
    return call_intrinsic(intrinsic::fail, span, ir::list(text(fault.code), text(fault.message), text(fault.hint)));
}

} // namespace troupe::rhai
