#pragma once

#include "troupe/vm/program.hpp"

#include <set>
#include <string_view>

namespace troupe::rhai {

/// What a check must know of a whole program before it can be sure that a name is missing. Its views point into the
/// program.
struct ProgramFacts {
    explicit ProgramFacts(const vm::Program& program);

    /// Its strings, the keys of its maps and the fields that it assigns: all that a map may come to hold by name.
    std::set<std::string_view> words;
    /// The functions that `is_def_fn` asks about.
    std::set<std::string_view> tested;
    /// The functions that are called as `f!()`, and so see their caller's variables.
    std::set<std::string_view> scoped;
    /// Whether any other may be.
    bool scopes_any = false;
    /// If not, no map can have a method of its own.
    bool has_function_values = false;
    /// Whether a map may get a function under a name that is not among `words`.
    bool computes_methods = false;
    /// The files in which an import fails.
    std::set<const SourceFile*> failed_importers;

private:
    void gather(const vm::Node& node, const SourceFile& file);
    void gather_call(const vm::Node& node, const SourceFile& file);
};

/// The text of a string constant.
[[nodiscard]] std::optional<std::string_view> string_in(const vm::Node& node);

/// Whether it is the copy of a function that `f!()` calls, or a closure that shares a scope.
[[nodiscard]] bool takes_scope(const vm::Function& function);

} // namespace troupe::rhai
