#pragma once

// An instance's variables, for the report and the state hash. Both are called from the C++ side, for the instance in
// `Slot::Environment` and `Slot::Locals`, and run none of the script's code.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Those in `declared` come first, and other globals follow by name. One that holds a function is left out.
void visit_variables(Runtime& runtime, std::span<const std::string> declared, ron::Visitor& visitor);

/// Covers all that they reach, through metatables and upvalues too.
[[nodiscard]] std::uint64_t hash_variables(Runtime& runtime);

} // namespace troupe::lua
