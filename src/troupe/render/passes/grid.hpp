#pragma once

#include "troupe/render/frame/eye.hpp"
#include "troupe/render/passes/device.hpp"

namespace troupe::rendering {

/// Lines on the plane y = 0, a power of ten metres apart, with the X axis in red and the Z axis in blue.
void draw_grid(Device& device, const Eye& eye);

} // namespace troupe::rendering
