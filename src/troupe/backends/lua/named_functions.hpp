#pragma once

// The functions in an instance's globals and top-level locals. Both are called from the C++ side, for the instance in
// `Slot::Environment` and `Slot::Locals`, and run none of the script's code.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/script/named_calls.hpp"

namespace troupe::lua {

[[nodiscard]] std::vector<script::NamedFunction> named_functions(Runtime& runtime);

/// Pushes it on `thread`; nil if there is none.
void push_named_function(Runtime& runtime, lua_State* thread, std::string_view name);

} // namespace troupe::lua
