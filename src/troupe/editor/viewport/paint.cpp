#include "troupe/editor/viewport/paint.hpp"

#include "troupe/editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::viewport {

ImU32 mixed(ImU32 from, ImU32 to, float amount) {
    const ImVec4 a = ImGui::ColorConvertU32ToFloat4(from);
    const ImVec4 b = ImGui::ColorConvertU32ToFloat4(to);
    return ImGui::ColorConvertFloat4ToU32(
        {std::lerp(a.x, b.x, amount), std::lerp(a.y, b.y, amount), std::lerp(a.z, b.z, amount), a.w});
}

Color guide_color(ImU32 color) {
    const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
    return {channels.x, channels.y, channels.z, channels.w};
}

void paint_caption(const Picture& picture, ImVec2 place, ImVec2 anchor, std::string_view text, ImU32 color) {
    const float margin = px(8);
    const ImVec2 padding{px(8), px(4)};
    const float widest = picture.extent().x - (2 * margin);
    const ImVec2 size{std::min(std::ceil(ui::text_width(text)) + (2 * padding.x), widest),
                      ImGui::GetTextLineHeight() + (2 * padding.y)};
    const ImVec2 wanted = place - (size * anchor);
    const ImVec2 last = picture.far_corner() - size;
    const ImVec2 min{std::floor(std::max(std::min(wanted.x, last.x - margin), picture.corner.x + margin)),
                     std::floor(std::max(std::min(wanted.y, last.y - margin), picture.corner.y + margin))};
    ImGui::GetWindowDrawList()->AddRectFilled(min, min + size, with_alpha(palette::chrome, 0.86F), px(5));
    ui::paint_text(min + padding, min + size - padding, text, color);
}

} // namespace troupe::editor::viewport
