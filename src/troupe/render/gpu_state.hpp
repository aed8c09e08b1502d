#pragma once

#include "troupe/render/gpu.hpp"
#include "troupe/render/passes/device.hpp"
#include "troupe/render/passes/text.hpp"

namespace troupe {

struct Gpu::State {
    /// Of a canvas.
    std::uint32_t largest_side = 1;
    rendering::Device device;
    rendering::TextPainter text;
};

} // namespace troupe
