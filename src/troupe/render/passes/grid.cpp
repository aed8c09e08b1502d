#include "troupe/render/passes/grid.hpp"

namespace troupe::rendering {
namespace {

constexpr ShaderSource grid_shader{.vertex = R"glsl(
// The middle of the square that is drawn, and half its side.
uniform vec4 extent;
out vec3 v_place;

void main() {
    vec2 corner = quad_corner(gl_VertexID) * extent.w;
    v_place = extent.xyz + vec3(corner.x, 0.0, corner.y);
    gl_Position = to_clip * vec4(nudged(v_place), 1.0);
}
)glsl",
                                   .fragment = R"glsl(
uniform vec4 extent;
// Where the eye is: from a crossing of the coarsest lines, and from the origin.
uniform vec4 offsets;
// That of the finest lines, how strong those are, and their width in pixels.
uniform vec4 spacing;
in vec3 v_place;
out vec4 pixel;

vec2 covered(vec2 metres_away, vec2 per_pixel, float width) {
    return clamp(0.5 * width + 0.5 - metres_away / per_pixel, 0.0, 1.0);
}

// Lines fade as they crowd together, before they can shimmer.
float lines(vec2 at, vec2 per_pixel, float apart) {
    vec2 cover = covered(abs(fract(at / apart + 0.5) - 0.5) * apart, per_pixel, spacing.z);
    cover *= smoothstep(1.5, 16.0, apart / (max(per_pixel.x, per_pixel.y) * spacing.z));
    return max(cover.x, cover.y);
}

void main() {
    vec2 at = v_place.xz + offsets.xy;
    vec2 across = dFdx(v_place.xz);
    vec2 down = dFdy(v_place.xz);
    vec2 per_pixel = sqrt(across * across + down * down) + 1e-12;

    // Each set of lines takes on the strength of the next finer as the eye rises, so that none pops.
    float strength = max(max(lines(at, per_pixel, spacing.x) * 0.36 * spacing.y,
                             lines(at, per_pixel, spacing.x * 10.0) * (0.36 + 0.19 * spacing.y)),
                         lines(at, per_pixel, spacing.x * 100.0) * 0.55);
    // A middle grey shows both on a white floor and against the dark below the horizon.
    pixel = vec4(vec3(0.64, 0.66, 0.69), min(strength * 1.4, 1.0));

    vec2 axes = covered(abs(v_place.xz + offsets.zw), per_pixel, spacing.z * 1.6);
    pixel = vec4(pixel.rgb * pixel.a, pixel.a);
    pixel = mix(pixel, vec4(0.25, 0.50, 0.95, 1.0), axes.x * 0.9);
    pixel = mix(pixel, vec4(0.92, 0.27, 0.30, 1.0), axes.y * 0.9);
    pixel *= 1.0 - smoothstep(0.2, 1.0, length(v_place.xz - extent.xz) / extent.w);
}
)glsl"};

} // namespace

void draw_grid(Device& device, const Eye& eye) {
    Program* program = device.shaders.use(grid_shader);
    if (program == nullptr) return;

    // How much of the ground is in sight, and around where.
    float scale = std::max(std::abs(eye.position.y), 1.0F);
    glm::vec3 middle{0, -eye.position.y, 0};
    if (eye.lens.orthographic) {
        scale = eye.half.y * 2;
        if (std::abs(eye.axes[2].y) > 1e-3F) middle = eye.axes[2] * (middle.y / eye.axes[2].y);
    }
    const float level = std::log10(scale / 3);
    const float finest = std::pow(10.0F, std::floor(level));
    const float fading = level - std::floor(level);
    const float coarsest = finest * 100;
    const float width = std::max(static_cast<float>(eye.picture.height) / 1200, 1.0F);

    program->set("extent", {middle, std::min(scale * 40, eye.lens.orthographic ? farthest : eye.lens.far)});
    program->set("offsets", glm::vec4{std::fmod(eye.position.x, coarsest), std::fmod(eye.position.z, coarsest),
                                      eye.position.x, eye.position.z});
    program->set("spacing", glm::vec4{finest, 1 - (fading * fading), width, 0});
    begin_overlay(GL_LEQUAL);
    blend_with(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-0.5F, -2);
    device.reset_attributes();
    device.draw_strips(4);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

} // namespace troupe::rendering
