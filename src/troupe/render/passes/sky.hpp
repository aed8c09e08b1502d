#pragma once

#include "troupe/render/passes/device.hpp"

namespace troupe::rendering {

/// Behind what has been drawn, by its alpha, which leaves the picture opaque.
void draw_sky(Device& device);
/// The cheapest shader that uses the whole prelude: false if the driver refuses it.
[[nodiscard]] bool compile_sky(Device& device);

} // namespace troupe::rendering
