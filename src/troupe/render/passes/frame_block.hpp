#pragma once

#include "troupe/render/frame/frame.hpp"
#include "troupe/render/passes/device.hpp"
#include "troupe/world/view_effects.hpp"

#include <string_view>

namespace troupe::rendering {

/// The uniform block that every shader has, and functions of it.
[[nodiscard]] std::string_view frame_glsl();

/// Fills that block. The fog's distances must be finite.
void upload_frame_block(Device& device, const Frame& frame, const Fog& fog);

} // namespace troupe::rendering
