#pragma once

// A file is compiled once and run for each instance, so it is wrapped in a function that takes the environment. Each of
// these gives a chunk that returns such a function. None of them moves any text to another line.

#include "troupe/backends/lua/source/outline.hpp"

#include <string>

namespace troupe::lua {

[[nodiscard]] std::string wrap_plainly(std::string_view text);

/// The function's first result is a closure whose upvalues are the top-level locals, which is the only way to reach
/// them once it has returned.
[[nodiscard]] std::string wrap_giving_locals(std::string text, const Outline& outline);

/// For finding `props` while the props have no values. The function's second argument is to call a function and ignore
/// any error; each statement runs through it, or with `only_functions` is left out unless it defines a function.
[[nodiscard]] std::string wrap_ignoring_errors(std::string_view text, const Outline& outline, bool only_functions);

} // namespace troupe::lua
