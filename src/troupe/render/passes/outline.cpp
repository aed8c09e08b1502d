#include "troupe/render/passes/outline.hpp"

#include <array>

namespace troupe::rendering {
namespace {

constexpr std::array<const char*, 1> outline_samplers{"mask"};
constexpr ShaderSource outline_shader{.vertex = R"glsl(
void main() { gl_Position = vec4(quad_corner(gl_VertexID), 0.0, 1.0); }
)glsl",
                                      .fragment = R"glsl(
uniform sampler2D mask;
uniform vec4 width;
out vec4 pixel;

float mask_at(vec2 offset) { return textureLod(mask, (gl_FragCoord.xy + offset * width.x) / picture, 0.0).r; }

float most_of_four(vec2 offset) {
    vec2 turned = vec2(-offset.y, offset.x);
    return max(max(mask_at(offset), mask_at(-offset)), max(mask_at(turned), mask_at(-turned)));
}

void main() {
    // The inner ring finds what is too thin for the outer.
    float near = max(max(most_of_four(vec2(1.0, 0.0)), most_of_four(vec2(0.7071))), most_of_four(vec2(0.46, 0.19)));
    pixel = vec4(1.0, 0.58, 0.12, max(near - mask_at(vec2(0.0)), 0.0));
}
)glsl",
                                      .samplers = outline_samplers};

PixelRect area_of(const Box& box, const Eye& eye, float margin) {
    if (box.is_empty()) return {};
    glm::vec2 low{1};
    glm::vec2 high{-1};
    for (unsigned index = 0; index < 8; ++index) {
        const glm::vec4 clip = eye.to_clip * glm::vec4{box.corner(index), 1};
        // A corner behind the eye could be anywhere on the screen.
        low = clip.w > 0 ? glm::min(low, glm::vec2{clip} / clip.w) : glm::vec2{-1};
        high = clip.w > 0 ? glm::max(high, glm::vec2{clip} / clip.w) : glm::vec2{1};
    }
    const glm::vec2 size{eye.picture.width, eye.picture.height};
    const glm::ivec2 from{glm::clamp(((low + 1.0F) * size / 2.0F) - margin, glm::vec2{0}, size)};
    const glm::ivec2 to{glm::clamp(((high + 1.0F) * size / 2.0F) + margin, glm::vec2{0}, size)};
    return {from.x, from.y, to.x, to.y};
}

void keep_within(PixelRect area) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.left, area.bottom, area.right - area.left, area.top - area.bottom);
}

} // namespace

Outline::Outline(const Frame& frame, MeshPainter& painter, SampledTarget& samples, Picture& mask)
    : mask_(mask), width_(std::max(static_cast<float>(frame.eye.picture.height) / 500, 2.0F)),
      area_(area_of(frame.list.outlined_bounds(), frame.eye, width_ + 2)) {
    if (area_.right <= area_.left || area_.top <= area_.bottom) {
        area_ = {};
        return;
    }
    mask.resize(frame.eye.picture);
    // The shader reads a little beyond the pixels that it draws.
    const PixelRect read = area_of(frame.list.outlined_bounds(), frame.eye, 2 * (width_ + 2));
    samples.bind(frame.eye.picture);
    keep_within(read);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    painter.draw_outlined();
    glDisable(GL_SCISSOR_TEST);
    samples.resolve(mask, read);
}

void Outline::draw(Device& device) const {
    Program* program = area_.right == 0 ? nullptr : device.shaders.use(outline_shader);
    if (program == nullptr) return;
    program->set("width", glm::vec4{width_});
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mask_.texture());
    begin_overlay(GL_ALWAYS);
    keep_within(area_);
    device.reset_attributes();
    device.draw_strips(4);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace troupe::rendering
