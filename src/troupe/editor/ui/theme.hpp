#pragma once

#include <imgui.h>

namespace troupe::editor {

/// Every colour of the editor.
namespace palette {

/// Behind the panels.
inline constexpr ImU32 chrome = IM_COL32(17, 18, 22, 255);
inline constexpr ImU32 panel = IM_COL32(32, 34, 40, 255);
inline constexpr ImU32 header = IM_COL32(25, 27, 32, 255);
/// Menus, dialogs and whatever else floats.
inline constexpr ImU32 raised = IM_COL32(39, 42, 49, 255);
inline constexpr ImU32 field = IM_COL32(21, 22, 27, 255);
inline constexpr ImU32 control = IM_COL32(50, 54, 63, 255);
inline constexpr ImU32 hovered = IM_COL32(255, 255, 255, 16);
inline constexpr ImU32 line = IM_COL32(54, 58, 68, 255);

inline constexpr ImU32 text = IM_COL32(222, 225, 232, 255);
inline constexpr ImU32 dim = IM_COL32(156, 162, 175, 255);
inline constexpr ImU32 faint = IM_COL32(108, 114, 128, 255);

inline constexpr ImU32 accent = IM_COL32(66, 133, 244, 255);
inline constexpr ImU32 selected = IM_COL32(44, 74, 126, 255);
inline constexpr ImU32 prefab = IM_COL32(130, 182, 255, 255);
inline constexpr ImU32 good = IM_COL32(92, 201, 138, 255);
inline constexpr ImU32 warning = IM_COL32(232, 182, 84, 255);
inline constexpr ImU32 error = IM_COL32(242, 112, 112, 255);

inline constexpr ImU32 axis_x = IM_COL32(235, 87, 97, 255);
inline constexpr ImU32 axis_y = IM_COL32(134, 201, 76, 255);
inline constexpr ImU32 axis_z = IM_COL32(76, 146, 245, 255);

/// In the viewport. `outline` is the renderer's, for what is selected.
inline constexpr ImU32 outline = IM_COL32(255, 148, 31, 255);
inline constexpr ImU32 gizmo_lit = IM_COL32(255, 224, 82, 255);
inline constexpr ImU32 light = IM_COL32(255, 222, 140, 255);
inline constexpr ImU32 collider = IM_COL32(96, 255, 128, 255);
inline constexpr ImU32 sensor = IM_COL32(232, 112, 255, 255);
inline constexpr ImU32 navmesh = IM_COL32(0, 190, 255, 255);
inline constexpr ImU32 letterbox = IM_COL32(10, 10, 12, 255);

} // namespace palette

[[nodiscard]] constexpr ImU32 with_alpha(ImU32 color, float alpha) {
    return (color & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT);
}

/// The style for a display of that scale.
[[nodiscard]] ImGuiStyle make_style(float scale);

/// A length in the pixels of an ordinary screen, as whole pixels of this one.
[[nodiscard]] float px(float length);

} // namespace troupe::editor
