#include "troupe/render/passes/sky.hpp"

namespace troupe::rendering {
namespace {

constexpr ShaderSource sky_shader{.vertex = R"glsl(
out vec3 v_direction;

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    // An orthographic view has one direction, which would make a flat sky, so it borrows a narrow perspective.
    vec2 reach = is_orthographic > 0.0 ? vec2(half_width / half_height, 1.0) * 0.2 : vec2(half_width, half_height);
    v_direction = right * (corner.x * reach.x) + up * (corner.y * reach.y) - back;
    gl_Position = vec4(corner, 0.0, 1.0);
}
)glsl",
                                  .fragment = R"glsl(
in vec3 v_direction;
out vec4 pixel;

void main() {
    vec3 direction = unit(v_direction);
    vec3 apart = direction - to_sun;
    float square = dot(apart, apart);
    float disc = 24.0 * clamp((0.00036 - square) * 4000.0, 0.0, 1.0) + 0.003 / (square + 0.002);
    vec3 color = sky_towards(direction) + sun * (disc * clamp(direction.y * 200.0, 0.0, 1.0));
    pixel = vec4(to_srgb(tone_mapped(color)), 1.0);
}
)glsl"};

} // namespace

void draw_sky(Device& device) {
    if (!compile_sky(device)) return;
    begin_overlay(GL_ALWAYS);
    glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    device.reset_attributes();
    device.draw_strips(4);
}

bool compile_sky(Device& device) {
    return device.shaders.use(sky_shader) != nullptr;
}

} // namespace troupe::rendering
