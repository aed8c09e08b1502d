#pragma once

#include "troupe/rhai/library/registry.hpp"

namespace troupe::rhai::library {

/// The map that `catch` receives: `error` (Rhai's name for its kind), `message`, `line`, `position`, and whatever
/// else Rhai tells of that kind.
[[nodiscard]] Value error_map(Machine& machine, const vm::Fault& fault);

} // namespace troupe::rhai::library
