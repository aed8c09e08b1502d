#pragma once

#include "troupe/render/passes/text.hpp"

#include <string_view>

namespace troupe::rendering {

/// One line on a dark red bar, along the bottom of the picture.
void draw_notice(Device& device, TextPainter& painter, std::string_view notice, PixelSize picture);

} // namespace troupe::rendering
