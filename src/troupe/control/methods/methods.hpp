#pragma once

#include "troupe/control/methods/declaration.hpp"

namespace troupe::control {

/// All that the control socket serves.
[[nodiscard]] std::span<const Method> control_methods();

} // namespace troupe::control
