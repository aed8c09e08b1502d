#pragma once

#include "troupe/rhai/compiler/constants.hpp"
#include "troupe/rhai/compiler/module.hpp"

namespace troupe::rhai {

/// Fills in one program. It declares what each file offers as soon as the file is met, and compiles the bodies at the
/// end, so that the depth of an import never adds to the depth of the code around it.
class ProgramBuilder {
public:
    /// For a program that is compiled before it runs. It becomes the first of the program's attachments.
    ProgramBuilder(const std::shared_ptr<Environment>& environment, const Succession& succession);
    /// For code that the instance which is running on `machine` compiles for itself.
    ProgramBuilder(const Environment& environment, vm::Machine& machine);

    /// The first call of one of these three makes the program's `main`.
    void add_main(std::shared_ptr<const ParsedFile> file, const CompileOptions& options);
    const Module& add_imported_module(std::shared_ptr<const ParsedFile> file);
    /// Its `this` is the scope, which is now `scope`.
    void add_eval(const Module& module, const ParsedFile& file, const vm::Value& scope, bool sees_top_level);

    [[nodiscard]] std::unique_ptr<vm::Program> finish() &&;

    // The rest is for compiling bodies.

    [[nodiscard]] Constants& constants() { return constants_; }
    /// Null unless this is compiled during a run.
    [[nodiscard]] vm::Machine* running() const { return running_; }
    [[nodiscard]] vm::Function& add_function(std::shared_ptr<const SourceFile> source, const Module& module);
    const Imported& import(const Module& importer, const ast::Import& statement);
    /// Notes that the program may compile code during a run.
    void allow_late_code();
    /// Whether to look for a "did you mean". Each search is linear, so only the first few are made.
    [[nodiscard]] bool may_suggest();

private:
    Module& add_module(std::shared_ptr<const ParsedFile> file, bool keeps_variables);
    void inherit(Module& module, const Module& previous);
    void declare(Module& module, const Module* previous);
    void declare_function(Module& module, const ast::Function& syntax, const ParsedFile& file, bool is_scoped_too);
    void declare_variable(Module& module, const ast::Let& let);
    Imported import_literal(const Module& importer, std::string_view path);
    Slot add_slot(std::string_view name, bool hidden, std::string identity = {});
    [[nodiscard]] std::string identity_of(const Module& module, std::string_view name, bool is_constant) const;

    const Environment& environment_;
    /// Exactly one of these two is set.
    Environment* open_environment_ = nullptr;
    vm::Machine* running_ = nullptr;
    std::unique_ptr<vm::Program> program_;
    Constants constants_;
    std::function<std::uint32_t(std::string)> number_global_;
    bool skips_failures_ = false;
    /// Declared and not yet compiled, each after those that it imports.
    std::deque<Module*> pending_;
    std::vector<std::string> import_chain_;
    std::unordered_map<const ast::Import*, Imported> imports_;
    std::map<std::string, vm::Fault> broken_modules_;
    std::size_t suggestions_ = 0;
};

} // namespace troupe::rhai
