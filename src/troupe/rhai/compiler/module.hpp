#pragma once

// What the compiler knows of each file. It stays with the program, since `eval` and computed imports need it later.

#include "troupe/base/function_ref.hpp"
#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/syntax/ast.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace troupe::rhai {

struct Module;

struct ParsedFile {
    std::shared_ptr<const SourceFile> source;
    ast::Script script;
};

[[nodiscard]] std::expected<std::shared_ptr<const ParsedFile>, Diagnostics>
parse_file(std::shared_ptr<const SourceFile> source, const Limits& limits);

/// A variable that lasts as long as its instance. It is a global; but code that is compiled during a run cannot add
/// globals, and serves one instance only, so it has a cell.
struct Slot {
    std::uint32_t global = 0;
    vm::Value cell;

    [[nodiscard]] vm::Node place(Span span) const;
};

struct TopLevelVariable {
    Slot slot;
    bool is_constant = false;
    /// It has a value before the top level runs, from the host or from the previous program.
    bool is_preset = false;
    /// It is one of `CompileOptions::variables`, so the host may change it whatever the source says.
    bool is_given = false;
    bool is_captured = false;
    bool is_exported = false;
    /// A constant's value, once it has been compiled and found not to depend on the run.
    std::optional<vm::Value> known;
};

/// What an `import` gives. Exactly one of these is set.
struct Imported {
    const Module* module = nullptr;
    /// For a computed path: where the number of the module is put when the `import` runs.
    std::optional<Slot> handle;
    std::optional<vm::Fault> failure;
};

/// What all the files of a program share.
struct Environment {
    const vm::Natives* natives = nullptr;
    Mode mode = Mode::Plain;
    Limits limits;
    ModuleResolver resolver;
    bool keeps_dead_code = false;
    mutable std::mutex resolver_lock;
    /// The global that holds the code which an instance has compiled during its runs, if the program can do that.
    std::optional<std::uint32_t> late_code_global;
    const Module* main = nullptr;
    /// The modules that were imported by a literal path, by the names of their files.
    std::map<std::string, const Module*> imported;

    [[nodiscard]] std::expected<std::shared_ptr<const SourceFile>, vm::Fault> resolve(const Module& importer,
                                                                                      std::string_view path) const;
    /// Parses a module that is imported from the last of `chain`, the files whose imports are under way.
    [[nodiscard]] std::expected<std::shared_ptr<const ParsedFile>, vm::Fault>
    parse_module(std::shared_ptr<const SourceFile> source, std::span<const std::string> chain) const;
};

/// Of a program from `compile`.
[[nodiscard]] inline const Environment& environment_of(const vm::Program& program) {
    return *static_cast<const Environment*>(program.attachments.front().get());
}

struct Module {
    template <class T>
    using ByName = std::map<std::string_view, T>;

    struct Definition {
        const ast::Function* syntax = nullptr;
        const ParsedFile* file = nullptr;
        vm::Function* function = nullptr;
        /// The form that `f!()` calls, whose first parameter is the caller's scope. Null if nothing could call it.
        vm::Function* scoped_function = nullptr;
    };

    const Environment* environment = nullptr;
    std::shared_ptr<const ParsedFile> file;
    /// The compiler's own natives, bound to this module.
    vm::Natives intrinsics;

    vm::Function* top_level = nullptr;
    vm::Namespace* functions = nullptr;
    vm::Namespace scoped_functions;
    std::vector<Definition> definitions;

    /// For an imported module: `()` until its top level has run.
    Slot loaded;
    /// Whether its top-level variables live in `variables`. If not, that has only copies of constants, for `global::`.
    bool keeps_variables = false;
    std::deque<TopLevelVariable> variables;
    std::unordered_map<const ast::Variable*, TopLevelVariable*> declarations;
    /// The last declaration of each name.
    ByName<TopLevelVariable*> named;
    ByName<const TopLevelVariable*> exports;
    /// The imports that functions see, and those that the previous program left to the top level.
    ByName<Imported> aliases;
    ByName<Imported> preset_aliases;

    [[nodiscard]] const TopLevelVariable* find_variable(std::string_view name) const;
    [[nodiscard]] bool has_function(std::string_view name) const { return functions->all().contains(name); }
    /// Its own functions; or, as in Rhai, the main script's, for a name that neither it nor a native has.
    [[nodiscard]] const vm::Namespace& functions_for(std::string_view name) const;

    // What an importer may reach. A failure has a "did you mean" if `may_suggest()`.
    [[nodiscard]] std::expected<const TopLevelVariable*, vm::Fault> find_export(std::string_view name,
                                                                                FunctionRef<bool()> may_suggest) const;
    [[nodiscard]] std::expected<const vm::Function*, vm::Fault> find_public(std::string_view name, std::size_t arity,
                                                                            FunctionRef<bool()> may_suggest) const;
};

[[nodiscard]] vm::Fault unknown_variable(std::string_view name, std::string hint);
[[nodiscard]] vm::Fault unknown_module(std::string_view name);

/// The fault for text that does not parse, which names the place of its first error. `what` is its subject.
[[nodiscard]] vm::Fault syntax_fault(std::string_view what, const Diagnostics& errors);

} // namespace troupe::rhai
