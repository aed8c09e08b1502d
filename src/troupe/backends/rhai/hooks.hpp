#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/script/script_hook.hpp"
#include "troupe/vm/program.hpp"

#include <array>
#include <utility>

namespace troupe::rhai {

/// The functions of a script that the host calls by name.
struct Hooks {
    /// Null where it has none. One may take fewer parameters than its hook has.
    std::array<const vm::Function*, script_hook_count> functions{};
    /// For functions that look like hooks, but that nothing will call.
    Diagnostics warnings;

    [[nodiscard]] const vm::Function* operator[](ScriptHook hook) const { return functions[std::to_underlying(hook)]; }
};

/// In a check, a hook that is plainly misspelt is an error among the warnings.
[[nodiscard]] Hooks find_hooks(const vm::Program& program, bool is_check);

} // namespace troupe::rhai
