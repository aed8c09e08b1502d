#pragma once

#include "troupe/backends/lua/check/survey.hpp"

namespace troupe::lua {

/// The value of a bool, a decimal number, or a string with only the commonest escapes.
[[nodiscard]] std::optional<ScriptValue> literal_of(const Placed& value);

} // namespace troupe::lua
