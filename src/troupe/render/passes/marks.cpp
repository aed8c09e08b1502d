#include "troupe/render/passes/marks.hpp"

#include "troupe/render/scene/values.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace troupe::rendering {
namespace {

constexpr std::array<const char*, 1> mark_options{"TRIANGLES"};
constexpr ShaderSource mark_shader{.vertex = R"glsl(
layout(location = 0) in vec3 first;
layout(location = 1) in vec3 second;
layout(location = 2) in vec3 third;
layout(location = 3) in vec4 color;
// The width of a line in pixels, and a factor for alpha.
uniform vec4 style;
flat out vec4 v_color;
// Pixels from the line's middle, times w, and w: dividing them undoes the perspective.
out vec2 v_across;

void main() {
    v_color = vec4(color.rgb, color.a * style.y);
#ifdef TRIANGLES
    gl_Position = to_clip * vec4(nudged(gl_VertexID == 0 ? first : gl_VertexID == 1 ? second : third), 1.0);
    v_across = vec2(0.0, 1.0);
#else
    // Wide lines are optional in OpenGL, so each is a quad.
    vec4 from = to_clip * vec4(nudged(first), 1.0);
    vec4 to = to_clip * vec4(nudged(second), 1.0);
    vec2 heading = unit(vec3((to.xy / to.w - from.xy / from.w) * picture, 0.0)).xy;
    vec2 corner = quad_corner(gl_VertexID);
    float reach = 0.5 * style.x + 0.5;
    gl_Position = corner.x < 0.0 ? from : to;
    vec2 offset = vec2(-heading.y, heading.x) * (corner.y * reach) + heading * (corner.x * 0.5);
    gl_Position.xy += offset * 2.0 / picture * gl_Position.w;
    v_across = vec2(corner.y * reach, 1.0) * gl_Position.w;
#endif
}
)glsl",
                                   .fragment = R"glsl(
uniform vec4 style;
flat in vec4 v_color;
in vec2 v_across;
out vec4 pixel;

void main() {
    pixel = vec4(v_color.rgb, v_color.a * clamp(0.5 * style.x + 0.5 - abs(v_across.x / v_across.y), 0.0, 1.0));
}
)glsl",
                                   .options = mark_options};

/// A triangle, or a line between the first two corners.
struct Mark {
    std::array<glm::vec3, 3> corners{};
    /// In sRGB, as the picture is.
    glm::vec4 color{1};
};

glm::vec4 mark_color(const Color& color) {
    Mender mender;
    return {mender.fraction(color.r), mender.fraction(color.g), mender.fraction(color.b), mender.fraction(color.a)};
}

/// Only the part in front of the eye, since the shader needs both ends on the screen's plane. False if it is too far
/// out.
bool add_line(std::vector<Mark>& marks, const Eye& eye, Vec3 from, Vec3 to, glm::vec4 color) {
    if (!is_drawable(to_glm(from)) || !is_drawable(to_glm(to))) return false;
    glm::dvec3 near = glm::dvec3{to_glm(from)} - glm::dvec3{eye.position};
    glm::dvec3 far = glm::dvec3{to_glm(to)} - glm::dvec3{eye.position};
    const auto ahead = [&](glm::dvec3 place) { return -glm::dot(place, glm::dvec3{eye.axes[2]}) - eye.lens.near; };
    if (ahead(near) > ahead(far)) std::swap(near, far);
    if (ahead(far) <= 0) return true;
    if (ahead(near) < 0) near = glm::mix(near, far, ahead(near) / (ahead(near) - ahead(far)));
    marks.push_back({{glm::vec3{near}, glm::vec3{far}}, color});
    return true;
}

struct MarkStyle {
    bool is_triangle = false;
    /// In pixels of a picture up to 1080 high.
    float width = 2;
    /// A factor for alpha, where something stands in front.
    float hidden = 0;
};

void draw_marks(Device& device, const Eye& eye, std::span<const Mark> marks, MarkStyle style) {
    Program* program = marks.empty() ? nullptr : device.shaders.use(mark_shader, style.is_triangle ? 1 : 0);
    if (program == nullptr) return;
    device.reset_attributes();
    device.stream(marks);
    for (GLuint corner = 0; corner < 3; ++corner) {
        feed_instances(corner, 3, GL_FLOAT, sizeof(Mark), offsetof(Mark, corners) + (corner * sizeof(glm::vec3)));
    }
    feed_instances(3, 4, GL_FLOAT, sizeof(Mark), offsetof(Mark, color));

    const float width = style.width * std::max(static_cast<float>(eye.picture.height) / 1080, 1.0F);
    for (const auto& [depth_test, alpha] : {std::pair{GL_GREATER, style.hidden}, std::pair{GL_LEQUAL, 1.0F}}) {
        if (alpha == 0) continue;
        begin_overlay(depth_test);
        program->set("style", glm::vec4{width, alpha, 0, 0});
        device.draw_strips(style.is_triangle ? 3 : 4, marks.size());
    }
}

} // namespace

bool draw_debug_lines(Device& device, const Eye& eye, std::span<const Overlay::Line> lines) {
    std::vector<Mark> marks;
    marks.reserve(lines.size());
    bool is_whole = true;
    for (const Overlay::Line& line : lines) is_whole &= add_line(marks, eye, line.from, line.to, {1, 0, 0, 1});
    draw_marks(device, eye, marks, {});
    return is_whole;
}

void draw_guides(Device& device, const Eye& eye, std::span<const GuideLine> lines,
                 std::span<const GuideTriangle> triangles) {
    std::vector<Mark> marks;
    for (const auto& [corners, color] : triangles) {
        Mark mark{.color = mark_color(color)};
        for (std::size_t index = 0; index < 3; ++index) mark.corners[index] = to_glm(corners[index]) - eye.position;
        if (std::ranges::all_of(mark.corners, [](glm::vec3 corner) { return is_drawable(corner); }))
            marks.push_back(mark);
    }
    draw_marks(device, eye, marks, {.is_triangle = true});

    marks.clear();
    for (const GuideLine& line : lines) add_line(marks, eye, line.from, line.to, mark_color(line.color));
    draw_marks(device, eye, marks, {.width = 1.5F, .hidden = 0.25F});
}

} // namespace troupe::rendering
