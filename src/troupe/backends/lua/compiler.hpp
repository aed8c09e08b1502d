#pragma once

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Compiles a script and the modules that it names, and finds its props. That becomes the runtime's newest version,
/// unless there are errors; then the runtime is as it was.
[[nodiscard]] Diagnostics add_version(Runtime& runtime, ScriptCompilation& compilation);

} // namespace troupe::lua
