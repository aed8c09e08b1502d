#pragma once

#include "troupe/render/frame/eye.hpp"
#include "troupe/render/passes/device.hpp"
#include "troupe/world/overlay.hpp"

#include <span>

namespace troupe::rendering {

/// In red, and hidden by what stands in front. False if some were left out for not being finite, or for lying too far.
[[nodiscard]] bool draw_debug_lines(Device& device, const Eye& eye, std::span<const Overlay::Line> lines);

void draw_guides(Device& device, const Eye& eye, std::span<const GuideLine> lines,
                 std::span<const GuideTriangle> triangles);

} // namespace troupe::rendering
