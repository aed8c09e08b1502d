#pragma once

#include "troupe/script/script_backend.hpp"
#include "troupe/vm/runner.hpp"

#include <expected>
#include <span>
#include <string>
#include <vector>

namespace troupe::rhai {

/// The script's `props()`, or null.
[[nodiscard]] const vm::Function* find_props_function(const vm::Program& program);

/// Runs it, after the top level if it may need a variable. No prop exists yet, so compile with `skips_failures`.
[[nodiscard]] std::expected<std::vector<ScriptProp>, Diagnostic>
run_props(const vm::Function& function, ScriptCompilation& compilation, const Limits& limits);

/// The names that it seems to declare, found without running it: the keys of its outermost map literals.
[[nodiscard]] std::vector<std::string> guess_prop_names(const vm::Function& function);

/// The props of a program that was compiled with their names as `CompileOptions::variables`.
class PropGlobals {
public:
    PropGlobals() = default;
    /// Adds the defaults to the program's literals, so that instances which keep them take no room.
    PropGlobals(std::vector<ScriptProp> props, vm::Program& program);

    [[nodiscard]] std::span<const ScriptProp> declared() const { return props_; }
    [[nodiscard]] std::uint32_t global_of(std::size_t prop) const { return defaults_[prop].global; }
    /// The starting values of one instance, in `spare` unless they are the defaults. Throws a `vm::Fault` past a limit.
    [[nodiscard]] std::span<const vm::Preset> presets(const ScriptProps* overrides, vm::Heap& heap,
                                                      std::vector<vm::Preset>& spare) const;

private:
    std::vector<ScriptProp> props_;
    std::vector<vm::Preset> defaults_;
};

} // namespace troupe::rhai
