#pragma once

#include "troupe/render/canvas.hpp"
#include "troupe/render/gl/target.hpp"

namespace troupe {

/// Only `picture` has memory before the first frame that needs it.
struct Canvas::State {
    std::uint32_t largest_side = 1;
    rendering::Picture picture;
    rendering::SampledTarget samples;
    rendering::ShadowMap shadows;
    /// How much of each pixel the outlined entities cover.
    rendering::Picture selection;
};

} // namespace troupe
