#pragma once

// What the things that are painted over the picture share.

#include "troupe/editor/ui/theme.hpp"
#include "troupe/editor/viewport/picture.hpp"
#include "troupe/world/components.hpp"

#include <array>
#include <string_view>

namespace troupe::editor::viewport {

inline constexpr std::array axis_colors{palette::axis_x, palette::axis_y, palette::axis_z};

[[nodiscard]] ImU32 mixed(ImU32 from, ImU32 to, float amount);
/// For the renderer.
[[nodiscard]] Color guide_color(ImU32 color);

/// A line of text on a dark plate, which can be read over any scene. The part `anchor` of the plate (0 to 1 each way)
/// goes to `place`, as far as that leaves it in the picture.
void paint_caption(const Picture& picture, ImVec2 place, ImVec2 anchor, std::string_view text,
                   ImU32 color = palette::text);

} // namespace troupe::editor::viewport
