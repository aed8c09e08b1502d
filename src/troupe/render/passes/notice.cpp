#include "troupe/render/passes/notice.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace troupe::rendering {

void draw_notice(Device& device, TextPainter& painter, std::string_view notice, PixelSize picture) {
    if (notice.empty()) return;
    const auto height = static_cast<float>(picture.height);
    const float size = std::max(height / 45, 14.0F);
    const float bar = 1.75F * size;

    constexpr std::array dark_red{0.45F, 0.08F, 0.08F, 1.0F};
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, static_cast<GLsizei>(picture.width), static_cast<GLsizei>(bar));
    glClearBufferfv(GL_COLOR, 0, dark_red.data());
    glDisable(GL_SCISSOR_TEST);

    const Overlay::Text line{std::string{notice}, 0.75F * size, height - bar + (0.3F * size), size};
    // What does not fit is cut at the edge.
    [[maybe_unused]] const bool is_whole = painter.draw(device, {&line, 1}, {picture.width, picture.height}, picture);
}

} // namespace troupe::rendering
