#pragma once

// See library.hpp for display and debug text.

#include "troupe/rhai/library/registry.hpp"

#include <string>

namespace troupe::rhai::library {

/// Always valid JSON: a float that is not finite is `null`, and a value that JSON has no form for is its text.
[[nodiscard]] std::string json_text(Machine& machine, const Value& value);

} // namespace troupe::rhai::library
