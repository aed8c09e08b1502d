#include "troupe/render/passes/frame_block.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

namespace troupe::rendering {
namespace {

/// As `Frame` below, by the rules of std140.
struct FrameBlock {
    glm::mat4 to_clip;
    glm::vec3 right;
    float half_width;
    glm::vec3 up;
    float half_height;
    glm::vec3 back;
    float is_orthographic;
    glm::vec2 picture;
    glm::vec2 fog;

    glm::vec3 to_sun;
    std::int32_t lamp_count;
    glm::vec4 sun, from_above, from_below, zenith, horizon, nadir, glow;

    glm::mat4 to_shadow{1};
    std::array<glm::vec4, Cascades::most> cascades{};
    glm::vec3 cascade_ends{-farthest};
    float shadow_side = 1;
    std::array<Lamp, Lighting::most_lamps> lamps{};
};

static_assert(Cascades::most == 3 && Cascades::fade_from == 0.85F && Lighting::most_lamps == 16 && sizeof(Lamp) == 64);
constexpr std::string_view prelude_text = R"glsl(
struct Lamp {
    vec3 place; float inverse_square_range;
    vec3 color; float decay;
    vec3 aim; float softness;
    vec2 cone;
};

layout(std140) uniform Frame {
    mat4 to_clip;
    vec3 right; float half_width;
    vec3 up; float half_height;
    vec3 back; float is_orthographic;
    vec2 picture;
    // Where it starts, and how much it thickens in a metre.
    vec2 fog;

    vec3 to_sun; int lamp_count;
    vec3 sun; vec3 from_above; vec3 from_below; vec3 zenith; vec3 horizon; vec3 nadir; vec3 glow;

    // Gives metres across the sun's view, and the depth in its maps.
    mat4 to_shadow;
    // Each has the corner of its map, texels for a metre, and metres for a texel.
    vec4 cascades[3];
    vec3 cascade_ends; float shadow_side;
    Lamp lamps[16];
};
const float cascade_fade_from = 0.85;

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

vec3 to_srgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, step(color, vec3(0.0031308)));
}

// Leaves colours alone up to a shoulder, and then eases them towards the top with their hue, paling only slowly.
vec3 tone_mapped(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, 0.75));
    float eased = 1.0 - 0.0625 / (peak - 0.5);
    return mix(vec3(eased), color * (eased / peak), 1.0 / (0.06 * (peak - eased) + 1.0));
}

vec3 sky_towards(vec3 direction) {
    float haze = 1.0 - abs(direction.y);
    haze *= haze;
    haze *= haze;
    float thin_haze = haze * haze;
    thin_haze *= thin_haze;
    thin_haze = 0.72 * thin_haze * thin_haze + 0.28 * haze;
    vec3 color = direction.y > 0.0 ? mix(zenith, horizon, haze) : mix(nadir, horizon, thin_haze);
    float sunward = max(dot(direction, to_sun), 0.0);
    sunward *= sunward;
    sunward *= sunward;
    return color + glow * (sunward * sunward * (direction.y > 0.0 ? 0.4 + 0.6 * haze : thin_haze));
}

// The same place on the screen, but just in front of any surface that it lies on.
vec3 nudged(vec3 place) { return is_orthographic > 0.0 ? place + back * (half_height * 0.004) : place * 0.998; }

// For a strip of four, from -1 to 1.
vec2 quad_corner(int vertex) { return vec2(float(vertex & 1), float(vertex >> 1)) * 2.0 - 1.0; }
)glsl";

void describe_shadows(FrameBlock& block, const Cascades& cascades) {
    if (cascades.list.empty()) return;
    const float span = cascades.top - cascades.bottom;
    glm::mat4 to_depth{1};
    to_depth[2].z = -1 / span;
    to_depth[3].z = cascades.top / span;
    block.to_shadow = to_depth * glm::mat4{cascades.axes};
    block.shadow_side = static_cast<float>(cascades.side);
    // The last is repeated to fill the three.
    for (int index = 0; index < int{Cascades::most}; ++index) {
        const Cascade& cascade = cascades.list[std::min<std::size_t>(index, cascades.list.size() - 1)];
        block.cascades[index] = {cascade.middle - cascade.radius, 1 / cascade.texel, cascade.texel};
        block.cascade_ends[index] = cascade.end;
    }
}

} // namespace

std::string_view frame_glsl() {
    return prelude_text;
}

void upload_frame_block(Device& device, const Frame& frame, const Fog& fog) {
    const Eye& eye = frame.eye;
    const Daylight& day = frame.lighting.daylight();
    FrameBlock block{
        .to_clip = eye.to_clip,
        .right = eye.axes[0],
        .half_width = eye.half.x,
        .up = eye.axes[1],
        .half_height = eye.half.y,
        .back = eye.axes[2],
        .is_orthographic = eye.lens.orthographic ? 1.0F : 0.0F,
        .picture = {eye.picture.width, eye.picture.height},
        .fog = {fog.start, fog.enabled ? 1 / std::max(fog.end - fog.start, 1e-3F) : 0},
        .to_sun = day.to_sun,
        .lamp_count = static_cast<std::int32_t>(frame.lighting.lamps().size()),
        .sun = {day.sun, 0},
        .from_above = {day.from_above, 0},
        .from_below = {day.from_below, 0},
        .zenith = {day.zenith, 0},
        .horizon = {day.horizon, 0},
        // Things fade into the sky behind them, and a fog should not be dark underfoot.
        .nadir = {fog.enabled ? day.horizon : day.nadir, 0},
        .glow = {day.glow, 0},
    };
    describe_shadows(block, frame.list.cascades());
    std::ranges::copy(frame.lighting.lamps(), block.lamps.begin());
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, device.frame_block.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

} // namespace troupe::rendering
