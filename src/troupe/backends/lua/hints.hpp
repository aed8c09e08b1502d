#pragma once

// What to suggest for a name that is not there. On the C++ side.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// What takes the place of a global that another Lua would have. Empty for any other name.
[[nodiscard]] std::string_view advice_on_absent(std::string_view global);

/// For a global, or else a field or method, that a running script did not find. May be empty.
[[nodiscard]] const std::string& hint_for(Runtime& runtime, std::string_view name, bool is_global);

} // namespace troupe::lua
