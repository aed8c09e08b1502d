#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/vm/program.hpp"

namespace troupe::rhai {

/// The functions of a script that the host calls; null where it has none.
struct Hooks {
    const vm::Function* init = nullptr;
    /// It may or may not take `dt`.
    const vm::Function* update = nullptr;
    /// For functions that look like hooks, but that nothing will call.
    Diagnostics warnings;
};

[[nodiscard]] Hooks find_hooks(const vm::Program& program);

} // namespace troupe::rhai
