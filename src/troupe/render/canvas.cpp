#include "troupe/render/canvas.hpp"

#include "troupe/render/canvas_state.hpp"
#include "troupe/render/gpu_state.hpp"

#include <algorithm>
#include <span>

namespace troupe {

Canvas::Canvas(Gpu& gpu) : state_(std::make_unique<State>(gpu.state_->largest_side)) {
    resize({});
}

Canvas::~Canvas() = default;

void Canvas::resize(PixelSize size) {
    const std::uint32_t most = state_->largest_side;
    state_->picture.resize({std::clamp(size.width, 1U, most), std::clamp(size.height, 1U, most)});
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

PixelSize Canvas::size() const {
    return state_->picture.size();
}

std::uint32_t Canvas::texture() const {
    return state_->picture.texture();
}

ImageData Canvas::read() const {
    const auto [width, height] = size();
    const std::size_t row_bytes = std::size_t{width} * 4;
    ImageData image{width, height, std::vector<std::uint8_t>(row_bytes * height)};
    glBindFramebuffer(GL_FRAMEBUFFER, state_->picture.framebuffer());
    glReadPixels(0, 0, static_cast<GLsizei>(width), static_cast<GLsizei>(height), GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    const auto row = [&](std::size_t index) { return std::span{image.rgba}.subspan(index * row_bytes, row_bytes); };
    for (std::size_t index = 0; index < height / 2; ++index)
        std::ranges::swap_ranges(row(index), row(height - 1 - index));
    return image;
}

void Canvas::present(PixelSize window) const {
    const rendering::PixelRect whole = state_->picture.whole();
    const GLint left = (static_cast<GLint>(window.width) - whole.right) / 2;
    const GLint bottom = (static_cast<GLint>(window.height) - whole.top) / 2;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    if (window != size()) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->picture.framebuffer());
    glBlitFramebuffer(0, 0, whole.right, whole.top, left, bottom, left + whole.right, bottom + whole.top,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace troupe
