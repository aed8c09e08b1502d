#include "troupe/render/progress_panel.hpp"

#include "troupe/render/passes/frame_block.hpp"
#include "troupe/render/passes/text.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace troupe {
namespace {

/// Leaves the scissor on that box.
void fill_box(float left, float bottom, float width, float height, const std::array<float, 4>& color) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(static_cast<GLint>(left), static_cast<GLint>(bottom), static_cast<GLsizei>(width),
              static_cast<GLsizei>(height));
    glClearBufferfv(GL_COLOR, 0, color.data());
}

} // namespace

struct ProgressPanel::State {
    rendering::Device device;
    rendering::TextPainter text;
    rendering::Frame frame;
    unsigned draws = 0;
};

ProgressPanel::ProgressPanel() : state_(std::make_unique<State>()) {}

ProgressPanel::~ProgressPanel() = default;

void ProgressPanel::draw_backdrop(PixelSize window) {
    fill_box(0, 0, static_cast<float>(window.width), static_cast<float>(window.height), {0.07F, 0.075F, 0.09F, 1});
    glDisable(GL_SCISSOR_TEST);
}

void ProgressPanel::draw(std::string_view text, std::optional<float> fraction, PixelSize window) {
    constexpr std::array panel{0.13F, 0.14F, 0.17F, 1.0F};
    constexpr std::array track{0.24F, 0.25F, 0.3F, 1.0F};
    constexpr std::array bar{0.33F, 0.58F, 0.95F, 1.0F};
    constexpr unsigned pieces = 8;

    const auto across = static_cast<float>(window.width);
    const float middle = static_cast<float>(window.height) / 2;
    const float size = std::max(middle / 20, 14.0F);
    const float width = std::max(std::min(34 * size, across - (2 * size)), 0.0F);
    const float left = (across - width) / 2;
    const float piece = width / pieces;

    state_->device.begin();
    glViewport(0, 0, static_cast<GLsizei>(window.width), static_cast<GLsizei>(window.height));
    fill_box(left - size, middle - (2.2F * size), width + (2 * size), 4.4F * size, panel);
    fill_box(left, middle - (1.2F * size), width, 0.4F * size, track);
    fill_box(fraction ? left : left + (piece * static_cast<float>(state_->draws++ % pieces)), middle - (1.2F * size),
             fraction ? width * std::clamp(*fraction, 0.0F, 1.0F) : piece, 0.4F * size, bar);
    // This box cuts a text that is too long.
    fill_box(left, middle - (0.5F * size), width, 2.5F * size, panel);
    state_->frame.eye.picture = window;
    upload_frame_block(state_->device, state_->frame, {});
    const Overlay::Text line{std::string{text}, left, middle - (1.3F * size), size};
    [[maybe_unused]] const bool is_whole =
        state_->text.draw(state_->device, {&line, 1}, {window.width, window.height}, window);
    glDisable(GL_SCISSOR_TEST);
    rendering::Device::end();
}

} // namespace troupe
