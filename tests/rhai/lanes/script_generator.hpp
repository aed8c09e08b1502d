#pragma once

#include <cstdint>
#include <string>

namespace troupe::rhai {

/// A random entity script with an `update(dt)`, which is mostly well typed and sometimes fails.
/// It calls `row()`, `vec3` and the standard library.
[[nodiscard]] std::string generate_script(std::uint32_t seed);

} // namespace troupe::rhai
