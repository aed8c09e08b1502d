#pragma once

#include <cstdint>
#include <string>

namespace troupe::rhai {

/// A random entity script with an `update(dt)`, which is mostly well typed and sometimes fails.
/// It calls `row()`, `vec3` and the standard library, and uses the host's float `ambient`. It also calls `reading(n)`
/// and `setting(n)`, which give a number or `()`.
[[nodiscard]] std::string generate_script(std::uint32_t seed);

} // namespace troupe::rhai
