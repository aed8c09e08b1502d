#pragma once

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/backends/lua/source/outline.hpp"

#include <expected>

namespace troupe::lua {

/// Calls the script's `props`, if its top level defines one, with no effect on the world. `text` and `outline` are the
/// main file's.
[[nodiscard]] std::expected<std::vector<ScriptProp>, Diagnostic>
find_props(Runtime& runtime, Version& version, std::string_view text, const Outline& outline);

} // namespace troupe::lua
