#include "troupe/rhai/compiler/program_builder.hpp"

#include "troupe/rhai/compiler/function_compiler.hpp"
#include "troupe/rhai/compiler/intrinsics.hpp"
#include "troupe/rhai/library/library.hpp"

#include <algorithm>
#include <format>
#include <set>

namespace troupe::rhai {
namespace {

constexpr std::size_t max_suggestions = 64;

/// The name of a global that only the compiler's own code uses.
constexpr std::string_view unnamed = "$";

void set_signature(vm::Function& function, const ast::Function& syntax) {
    function.name = syntax.name;
    function.self_type = syntax.this_type;
    function.is_private = syntax.is_private;
    function.span = syntax.span;
    for (const ast::Variable* parameter : syntax.parameters) function.parameters.emplace_back(parameter->name);
}

std::unique_ptr<vm::Program> make_program(const vm::Natives& natives, const Succession& succession) {
    auto program = std::make_unique<vm::Program>(language(), natives);
    if (succession.literals) {
        program->literals = succession.literals;
        program->literals->begin_reuse();
    }
    return program;
}

/// Puts each of its statements in a `try` of its own.
void skip_failures(vm::Function& top_level) {
    vm::Node& body = top_level.body;
    for (vm::Node& statement : body.kind == vm::Kind::Block ? std::span{body.children} : std::span{&body, 1}) {
        if (statement.kind == vm::Kind::Let) continue;
        const Span span = statement.span;
        statement = ir::make(vm::Kind::Try, span, ir::list(std::move(statement), ir::unit(span)));
        statement.index = top_level.locals++;
    }
}

} // namespace

ProgramBuilder::ProgramBuilder(const std::shared_ptr<Environment>& environment, const Succession& succession)
    : environment_(*environment), open_environment_(environment.get()),
      program_(make_program(*environment->natives, succession)), constants_(*program_->literals),
      number_global_(succession.number_global) {
    program_->attachments.push_back(environment);
}

ProgramBuilder::ProgramBuilder(const Environment& environment, vm::Machine& machine)
    : environment_(environment), running_(&machine),
      program_(std::make_unique<vm::Program>(language(), *environment.natives, &machine.heap())),
      constants_(*program_->literals) {}

void ProgramBuilder::add_main(std::shared_ptr<const ParsedFile> file, const CompileOptions& options) {
    Module& module = add_module(std::move(file), environment_.mode == Mode::Entity);
    open_environment_->main = &module;
    skips_failures_ = options.skips_failures && module.keeps_variables;
    const Module* previous = nullptr;
    if (module.keeps_variables && options.previous != nullptr) {
        const Environment& earlier = environment_of(*options.previous);
        program_->globals = options.previous->globals;
        open_environment_->late_code_global = earlier.late_code_global;
        open_environment_->imported = earlier.imported;
        previous = earlier.main;
        inherit(module, *previous);
    }
    for (const std::string& name : options.variables) {
        if (!module.keeps_variables || module.named.contains(name)) continue;
        auto& variable = module.variables.emplace_back(TopLevelVariable{
            .slot = add_slot(name, false, identity_of(module, name, false)), .is_preset = true, .is_given = true});
        // The key must outlive `options`.
        module.named[vm::text_of(constants_.string(name))] = &variable;
    }
    declare(module, previous);
}

void ProgramBuilder::add_eval(const Module& module, const ParsedFile& file, const vm::Value& scope,
                              bool sees_top_level) {
    vm::Function& function = add_function(file.source, module);
    program_->main = &function;
    FunctionCompiler{*this, module, function}.compile_eval(*file.script.top_level, scope, sees_top_level);
}

std::unique_ptr<vm::Program> ProgramBuilder::finish() && {
    for (; !pending_.empty(); pending_.pop_front()) {
        Module& module = *pending_.front();
        FunctionCompiler{*this, module, *module.top_level}.compile_top_level(module);
        if (skips_failures_ && &module == environment_.main) skip_failures(*module.top_level);
        for (const Module::Definition& definition : module.definitions) {
            FunctionCompiler{*this, module, *definition.function}.compile_function(*definition.syntax, false);
            if (definition.scoped_function == nullptr) continue;
            FunctionCompiler{*this, module, *definition.scoped_function}.compile_function(*definition.syntax, true);
        }
    }
    program_->finish();
    return std::move(program_);
}

vm::Function& ProgramBuilder::add_function(std::shared_ptr<const SourceFile> source, const Module& module) {
    return program_->add_function(std::move(source), *module.functions);
}

Module& ProgramBuilder::add_module(std::shared_ptr<const ParsedFile> file, bool keeps_variables) {
    const auto module = std::make_shared<Module>();
    program_->attachments.push_back(module);
    module->environment = &environment_;
    module->file = std::move(file);
    module->keeps_variables = keeps_variables;
    module->functions = &program_->add_namespace();
    module->top_level = &add_function(module->file->source, *module);
    if (program_->main == nullptr) program_->main = module->top_level;
    add_intrinsics(*module);
    return *module;
}

const Module& ProgramBuilder::add_imported_module(std::shared_ptr<const ParsedFile> file) {
    Module& module = add_module(std::move(file), true);
    module.loaded = add_slot(unnamed, true, identity_of(module, unnamed, false));
    declare(module, nullptr);
    return module;
}

void ProgramBuilder::inherit(Module& module, const Module& previous) {
    for (const auto& [name, earlier] : previous.named) {
        TopLevelVariable& variable = module.variables.emplace_back(*earlier);
        variable.is_preset = true;
        // The line that declared a constant may have failed before reaching it.
        variable.known.reset();
        module.named[name] = &variable;
    }
    module.aliases = module.preset_aliases = previous.aliases;
}

void ProgramBuilder::declare(Module& module, const Module* previous) {
    const ast::Script& script = module.file->script;
    // Earlier functions are compiled again, so that they call what has been defined or replaced since.
    const auto earlier = previous != nullptr ? previous->definitions : std::vector<Module::Definition>{};
    const bool is_scoped =
        script.has_scoped_calls || (previous != nullptr && !previous->scoped_functions.all().empty());
    std::set<std::tuple<std::string_view, std::string_view, std::size_t>> signatures;
    const auto add = [&](const ast::Function& syntax, const ParsedFile& file) {
        if (!signatures.emplace(syntax.this_type, syntax.name, syntax.parameters.size()).second) return;
        declare_function(module, syntax, file, is_scoped);
    };
    for (const ast::Function* syntax : script.functions) add(*syntax, *module.file);
    for (const Module::Definition& definition : earlier) add(*definition.syntax, *definition.file);

    import_chain_.push_back(module.file->source->name());
    for (const ast::Node* statement : script.top_level->body->as<ast::Block>().statements) {
        if (const auto* let = statement->try_as<ast::Let>()) {
            declare_variable(module, *let);
        } else if (const auto* imported = statement->try_as<ast::Import>()) {
            module.aliases[imported->alias] = import(module, *imported);
        } else if (const auto* exported = statement->try_as<ast::Export>()) {
            const auto found = module.declarations.find(exported->name->variable);
            if (found == module.declarations.end()) continue;
            found->second->is_exported = true;
            module.exports[exported->alias] = found->second;
        }
    }
    import_chain_.pop_back();
    pending_.push_back(&module);
}

void ProgramBuilder::declare_function(Module& module, const ast::Function& syntax, const ParsedFile& file,
                                      bool is_scoped_too) {
    Module::Definition definition{&syntax, &file, &add_function(file.source, module)};
    set_signature(*definition.function, syntax);
    module.functions->add(*definition.function);
    if (is_scoped_too) {
        definition.scoped_function = &add_function(file.source, module);
        definition.scoped_function->parameters.emplace_back(unnamed);
        set_signature(*definition.scoped_function, syntax);
        module.scoped_functions.add(*definition.scoped_function);
    }
    module.definitions.push_back(definition);
}

void ProgramBuilder::declare_variable(Module& module, const ast::Let& let) {
    const ast::Variable& syntax = *let.variable;
    const ast::Script& script = module.file->script;
    const bool is_reachable_constant = syntax.is_constant && (script.names_global || script.has_scoped_calls);
    if (!module.keeps_variables && !is_reachable_constant) return;

    TopLevelVariable& variable = module.variables.emplace_back();
    variable.is_constant = syntax.is_constant;
    variable.is_captured = syntax.is_captured;
    variable.is_exported = let.is_exported;
    // Functions know a name, not a declaration, so a second `let` keeps the slot unless a closure or an export has it.
    const TopLevelVariable* shadowed = module.find_variable(syntax.name);
    if (shadowed != nullptr && (shadowed->is_given || (!shadowed->is_captured && !shadowed->is_exported))) {
        variable.slot = shadowed->slot;
        variable.is_preset = shadowed->is_preset;
        variable.is_given = shadowed->is_given;
    } else {
        if (shadowed != nullptr && running_ == nullptr) program_->globals[shadowed->slot.global].hidden = true;
        variable.slot = add_slot(syntax.name, &module != environment_.main || !module.keeps_variables,
                                 identity_of(module, syntax.name, syntax.is_constant));
    }
    module.declarations[&syntax] = module.named[syntax.name] = &variable;
    if (let.is_exported) module.exports[syntax.name] = &variable;
}

const Imported& ProgramBuilder::import(const Module& importer, const ast::Import& statement) {
    if (const auto found = imports_.find(&statement); found != imports_.end()) return found->second;
    const auto* path = ast::literal_of<std::string_view>(*statement.path);
    if (path != nullptr && running_ == nullptr) return imports_[&statement] = import_literal(importer, *path);
    allow_late_code();
    return imports_[&statement] = {.handle = add_slot(unnamed, true)};
}

Imported ProgramBuilder::import_literal(const Module& importer, std::string_view path) {
    auto source = environment_.resolve(importer, path);
    if (!source) return {.failure = std::move(source.error())};
    const std::string name = (*source)->name();
    if (const auto found = environment_.imported.find(name); found != environment_.imported.end()) {
        return {.module = found->second};
    }
    if (const auto found = broken_modules_.find(name); found != broken_modules_.end())
        return {.failure = found->second};

    auto file = environment_.parse_module(std::move(*source), import_chain_);
    if (!file) {
        if (file.error().code == "Syntax") broken_modules_.emplace(name, file.error());
        return {.failure = std::move(file.error())};
    }
    const Module& module = add_imported_module(std::move(*file));
    open_environment_->imported.emplace(name, &module);
    return {.module = &module};
}

Slot ProgramBuilder::add_slot(std::string_view name, bool hidden, std::string identity) {
    if (running_ != nullptr) return {.cell = running_->heap().make_cell({}, running_->instance().owner)};
    std::vector<vm::Global>& globals = program_->globals;
    const auto number =
        number_global_ ? number_global_(std::move(identity)) : static_cast<std::uint32_t>(globals.size());
    if (number >= globals.size()) globals.resize(std::size_t{number} + 1, {.hidden = true});
    globals[number] = {std::string{name}, hidden};
    return {.global = number};
}

/// A constant may be folded into the code, so it must not take over the value of a variable that had its name.
std::string ProgramBuilder::identity_of(const Module& module, std::string_view name, bool is_constant) const {
    const std::string_view file = &module == environment_.main ? std::string_view{} : module.file->source->name();
    return std::format("{} {}::{}", is_constant ? "const" : "let", file, name);
}

void ProgramBuilder::allow_late_code() {
    if (!environment_.late_code_global) open_environment_->late_code_global = add_slot(unnamed, true).global;
}

bool ProgramBuilder::may_suggest() {
    return ++suggestions_ <= max_suggestions;
}

} // namespace troupe::rhai
