#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/program.hpp"

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::rhai {

enum class Mode : std::uint8_t {
    /// Rhai as it is: top-level variables are locals of `main`, and no function sees them.
    Plain,
    /// Top-level variables are the program's `globals`, so they outlast `main`, and every function sees them, the
    /// constants and the imports. This is for an entity's script, a REPL, and a host that calls a script's functions.
    Entity,
};

/// Finds the file that `import path` means in `importer`, or says why there is none. Files of one name are one module.
/// It is called for every import that is tried, so it can note what to watch: while compiling for a literal path, and
/// from the running thread for a computed one. The program keeps it, and makes one call at a time.
using ModuleResolver = std::function<std::expected<std::shared_ptr<const SourceFile>, std::string>(
    const SourceFile& importer, std::string_view path)>;

/// Lets the versions of one script run on the same variables.
struct Succession {
    /// Holds the program's constants; a new one if it is null.
    std::shared_ptr<vm::Literals> literals;
    /// Gives each global its number, in the order declared. One variable has the same `identity` in every version; it
    /// is empty for a global that means nothing to another. Without this, they count up from 0.
    std::function<std::uint32_t(std::string identity)> number_global;
};

struct CompileOptions {
    Mode mode = Mode::Plain;
    Limits limits;
    /// Without one, every import fails.
    ModuleResolver resolver;
    /// For `Mode::Entity`: variables that the host sets before `main` runs. Each is a global of that name, and a
    /// top-level `let` or `const` of the name is the same one.
    std::vector<std::string> variables;
    /// For `Mode::Entity`: a statement of the top level that fails is passed over, as if in a `try`.
    bool skips_failures = false;
    /// For a check: a branch is compiled even where a constant condition rules it out.
    bool keeps_dead_code = false;
    Succession succession;
    /// For `Mode::Entity`: a program from `compile` to carry on from, as a REPL does. Its variables, functions and
    /// imports are in scope, and its globals are the first of the new program's. It must outlive the new program.
    const vm::Program* previous = nullptr;
};

/// Compiles a script, and the modules that it imports, into a finished program. `natives` must outlive it.
/// Run `main` with one value for each of `globals`, in either mode, and keep them for as long as any result is used.
/// Only the script's own syntax can fail here. As in Rhai, an unknown name and a missing or broken module are errors
/// when they are reached.
[[nodiscard]] std::expected<std::unique_ptr<vm::Program>, Diagnostics>
compile(std::shared_ptr<const SourceFile> source, const vm::Natives& natives, const CompileOptions& options = {});

/// A module that is imported by a literal path.
struct ImportedModule {
    const vm::Function* top_level = nullptr;
    /// The global that an importer sets to `true` once that has run.
    std::uint32_t loaded = 0;
};

/// Of a program from `compile`, in order of file name.
[[nodiscard]] std::vector<ImportedModule> imported_modules(const vm::Program& program);

/// Whether a program from `compile` can compile more while it runs, for `eval` or a computed import.
[[nodiscard]] bool has_late_code(const vm::Program& program);

/// The place that Rhai gives for a fault: the innermost that is in the main file, not in a module. Null if none is.
[[nodiscard]] const vm::Fault::Place* place_in_main_file(const vm::Fault& fault, const vm::Program& program);

} // namespace troupe::rhai
