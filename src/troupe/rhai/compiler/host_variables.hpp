#pragma once

// A host gives every function of a script variables by adding natives of these names. A script's own variable hides
// one of them.

#include "troupe/vm/native.hpp"

#include <string_view>
#include <vector>

namespace troupe::rhai::host_variable {

/// Followed by the variable's name. () Its value.
inline constexpr std::string_view reader_prefix = "variable$";
/// (name, value) See `vm::Native::is_variable_cell`. A host that has any variables has this.
inline constexpr std::string_view cell = "$variable_cell";

// A host whose variables are known only during a run has both of these.
/// (name, hint) Its value, or `unknown_variable`.
inline constexpr std::string_view read_late = "$read_late_variable";
/// (name) Whether there is one.
inline constexpr std::string_view has_late = "$has_late_variable";

/// Those that have a reader.
[[nodiscard]] std::vector<std::string_view> names(const vm::Natives& natives);

/// During a run: whether the host has a variable of that name, which is a string.
[[nodiscard]] bool exists(vm::Machine& machine, const vm::Natives& natives, vm::Value name);

} // namespace troupe::rhai::host_variable
