#pragma once

#include "troupe/script/script_api.hpp"
#include "troupe/vm/native.hpp"

namespace troupe::rhai {

/// Whether a parameter also takes what only serves as its type, such as an integer for a float.
enum class Fit : std::uint8_t { Exact, Loose };

/// The native that calls `function`. Unless that is pure, it needs an `InstanceHost`, in lanes too.
[[nodiscard]] vm::Native declared_native(const ScriptApi::Function& function, Fit fit = Fit::Loose);

/// The one that reads a context global, as a `host_variable`.
[[nodiscard]] vm::Native global_native(const ScriptApi::Function& global);

/// The function that it calls, or null for any other native.
[[nodiscard]] const ScriptFunction* declaration_of(const vm::Native& native);

} // namespace troupe::rhai
