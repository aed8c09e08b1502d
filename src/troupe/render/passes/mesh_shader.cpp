#include "troupe/render/passes/mesh_shader.hpp"

#include <array>

namespace troupe::rendering::mesh_shader {
namespace {

constexpr std::array option_names{"COLOR_MAP",     "EMISSIVE_MAP", "NORMAL_MAP", "ROUGHNESS_MAP", "METALNESS_MAP",
                                  "OCCLUSION_MAP", "ALPHA_MAP",    "HAS_UVS",    "HAS_COLORS",    "SKINNED",
                                  "SPRITE",        "POINTS",       "CUTOUT",     "SILHOUETTE",    "LIT",
                                  "FLAT",          "SHADOWED",     "LAMPS",      "FOGGY"};
static_assert(1U << (option_names.size() - 1) == Foggy);

constexpr std::array sampler_names{"color_map",     "emissive_map", "normal_map", "roughness_map", "metalness_map",
                                   "occlusion_map", "alpha_map",    "joint_rows", "shadow_maps"};
static_assert(sampler_names.size() == ShadowUnit + 1);

static_assert(joints_per_row == 512 && FirstJoint == 10);
constexpr std::string_view vertex_text = R"glsl(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 space_0;
layout(location = 7) in vec4 space_1;
layout(location = 8) in vec4 space_2;
layout(location = 9) in vec4 tint;
layout(location = 10) in float first_joint;

uniform mat4 projection;
// The size of a point, and whether distance shrinks it or a sprite.
uniform vec4 sizing;
uniform sampler2D joint_rows;

// An edge pixel's centre may lie far outside a thin triangle, where these would take wild values.
centroid out vec3 v_place;
centroid out vec3 v_normal;
centroid out vec4 v_color;
#if defined(FLAT) || defined(NORMAL_MAP)
// The place at the pixel's centre, for its slope across the screen. A centroid's is wrong along every edge.
out vec3 v_plane;
#endif
out vec2 v_uv;
flat out vec4 v_tint;

mat4x3 joint(float index) {
    int at = int(first_joint + index);
    ivec2 texel = ivec2((at & 511) * 3, at >> 9);
    return mat4x3(texelFetch(joint_rows, texel, 0), texelFetch(joint_rows, texel + ivec2(1, 0), 0),
                  texelFetch(joint_rows, texel + ivec2(2, 0), 0));
}

void main() {
    mat4x3 space = mat4x3(space_0, space_1, space_2);
#ifdef SKINNED
    space = space * mat4(joint(joints.x) * weights.x + joint(joints.y) * weights.y + joint(joints.z) * weights.z +
                         joint(joints.w) * weights.w);
#endif
#ifdef SPRITE
    float zoom = sizing.y + is_orthographic > 0.0 ? 1.0 : -dot(space[3], back);
    space = mat4x3(right * (length(space[0]) * zoom), up * (length(space[1]) * zoom), back, space[3]);
#endif
    v_place = space * vec4(position, 1.0);
#if defined(FLAT) || defined(NORMAL_MAP)
    v_plane = v_place;
#endif
    gl_Position = projection * vec4(v_place, 1.0);
#ifdef POINTS
    float shrink = sizing.y > is_orthographic ? 0.5 * picture.y / gl_Position.w : 1.0;
    gl_PointSize = clamp(sizing.x * shrink, 1.0, 1024.0);
#endif

    // The cofactors turn a normal as the inverse would, and still exist when a scale is 0.
    mat3 cofactors = mat3(cross(space[1], space[2]), cross(space[2], space[0]), cross(space[0], space[1]));
    v_normal = unit(cofactors * normal) * (dot(cofactors[0], space[0]) < 0.0 ? -1.0 : 1.0);
#ifdef HAS_UVS
    v_uv = uv;
#else
    v_uv = vec2(0.0);
#endif
    v_color = color;
    v_tint = tint;
}
)glsl";

constexpr std::string_view fragment_text = R"glsl(
centroid in vec3 v_place;
centroid in vec3 v_normal;
centroid in vec4 v_color;
#if defined(FLAT) || defined(NORMAL_MAP)
in vec3 v_plane;
#endif
in vec2 v_uv;
flat in vec4 v_tint;
out vec4 pixel;

uniform vec4 base_color;
uniform vec4 emissive;
// Roughness, metalness, and the two scales of the normal map.
uniform vec4 finish;
// The alpha below which nothing is drawn; whether alpha blends; whether fog thins it, since it adds light.
uniform vec4 coverage;
// Two rows for each map.
uniform vec4 uv_rows[14];
uniform sampler2D color_map, emissive_map, normal_map, roughness_map, metalness_map, occlusion_map, alpha_map;
uniform sampler2DArrayShadow shadow_maps;

vec2 uv_in(int map) {
#ifdef POINTS
    vec3 uv = vec3(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 1.0);
#else
    vec3 uv = vec3(v_uv, 1.0);
#endif
    return vec2(dot(uv_rows[map * 2].xyz, uv), dot(uv_rows[map * 2 + 1].xyz, uv));
}

#ifdef SHADOWED
// Four filtered taps, placed so that together they weigh 4 x 4 texels as a smooth bell.
float sunlit_in(float layer, vec3 normal, float slant) {
    vec4 cascade = layer < 0.5 ? cascades[0] : layer < 1.5 ? cascades[1] : cascades[2];
    // Off the surface by about the filter's width, or it would shade itself.
    vec3 place = (to_shadow * vec4(v_place + (normal * (1.6 * slant) + to_sun * 0.6) * cascade.w, 1.0)).xyz;
    vec2 at = (place.xy - cascade.xy) * cascade.z;
    vec2 corner = floor(at + 0.5);
    vec2 part = at + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * part;
    vec2 high_weight = 1.0 + 2.0 * part;
    vec2 low = (corner + (2.0 - part) / low_weight - 1.5) / shadow_side;
    vec2 high = (corner + part / high_weight + 0.5) / shadow_side;
    return (low_weight.y * (low_weight.x * texture(shadow_maps, vec4(low, layer, place.z)) +
                            high_weight.x * texture(shadow_maps, vec4(high.x, low.y, layer, place.z))) +
            high_weight.y * (low_weight.x * texture(shadow_maps, vec4(low.x, high.y, layer, place.z)) +
                             high_weight.x * texture(shadow_maps, vec4(high, layer, place.z)))) / 16.0;
}

float sunlit(vec3 normal) {
    float depth = -dot(v_place, back);
    float facing = dot(normal, to_sun);
    if (facing <= 0.0 || depth >= cascade_ends.z) return 1.0;
    float slant = sqrt(max(1.0 - facing * facing, 0.0));
    float layer = depth < cascade_ends.x ? 0.0 : depth < cascade_ends.y ? 1.0 : 2.0;
    float end = depth < cascade_ends.x ? cascade_ends.x : depth < cascade_ends.y ? cascade_ends.y : cascade_ends.z;
    float fade = max((depth / end - cascade_fade_from) / (1.0 - cascade_fade_from), 0.0);
    float last = fade > 0.0 && end < cascade_ends.z ? layer + 1.0 : layer;
    // A loop, since Mesa's software driver runs both sides of an `if`, but leaves a loop as soon as it can.
    float shade = 0.0;
    float share = 1.0 - fade;
    do {
        shade += share * (1.0 - sunlit_in(layer, normal, slant));
        share = fade;
    } while (++layer <= last);
    return 1.0 - shade;
}
#endif

#ifdef LIT
struct Surface {
    vec3 normal;
    vec3 to_eye;
    vec3 diffuse;
    vec3 specular;
    float roughness;
};

// Lambert's term and a GGX highlight, with a cheap fit in place of masking and Fresnel.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = unit(to_light + surface.to_eye);
    float aligned = max(dot(surface.normal, halfway), 0.0);
    float head_on = dot(to_light, halfway);
    float spread = surface.roughness * surface.roughness;
    spread *= spread;
    float lobe = aligned * aligned * (spread - 1.0) + 1.00001;
    float highlight = spread / (lobe * lobe * max(head_on * head_on, 0.1) * (4.0 * surface.roughness + 2.0));
    return (surface.diffuse + surface.specular * highlight) * max(dot(surface.normal, to_light), 0.0);
}

vec3 ambient(Surface surface) {
    // A little more from one side, so that the walls of a box differ in the shade.
    float side = 1.0 + dot(surface.normal, vec3(0.12, 0.0, 0.05));
    vec3 around = mix(from_below, from_above, surface.normal.y * 0.5 + 0.5) * side;
    float facing = max(dot(surface.normal, surface.to_eye), 0.0);
    float rise = 2.0 * facing * surface.normal.y - surface.to_eye.y;
    float above = clamp(0.5 + rise / (0.1 + 2.0 * surface.roughness), 0.0, 1.0);
    vec3 mirrored = mix(from_below, mix(horizon, from_above * 1.5, max(abs(rise), surface.roughness)), above);
    float grazing = (1.0 - facing) * (1.0 - facing);
    float gloss = 1.0 - surface.roughness;
    return surface.diffuse * around + mirrored * (surface.specular + grazing * grazing * gloss * gloss * 0.5);
}

vec3 lamplight(Surface surface, Lamp lamp) {
    vec3 offset = lamp.place - v_place;
    float square = max(dot(offset, offset), 1e-8);
    vec3 to_light = offset * inversesqrt(square);
    float reached = min(square * lamp.inverse_square_range, 1.0);
    float fade = (1.0 - reached * reached) * clamp(dot(lamp.aim, -to_light) * lamp.cone.x + lamp.cone.y, 0.0, 1.0);
    return lamp.color * reflected(surface, to_light) * (fade * fade / (pow(square, 0.5 * lamp.decay) + lamp.softness));
}

#ifdef NORMAL_MAP
// Meshes have no tangents, so they come from how the place and the uv change across the screen.
vec3 bumped(vec3 normal) {
    vec3 first = cross(dFdy(v_plane), normal);
    vec3 second = cross(normal, dFdx(v_plane));
    vec3 along_u = unit(first * dFdx(v_uv).x + second * dFdy(v_uv).x);
    vec3 along_v = unit(first * dFdx(v_uv).y + second * dFdy(v_uv).y);
    return unit(mat3(along_u * finish.z, along_v * finish.w, normal) * (texture(normal_map, uv_in(2)).xyz * 2.0 - 1.0));
}
#endif

vec3 lit(vec3 color, vec3 to_eye) {
#ifdef FLAT
    vec3 normal = unit(cross(dFdx(v_plane), dFdy(v_plane)));
#else
    vec3 normal = unit(gl_FrontFacing ? v_normal : -v_normal);
#endif
    float roughness = finish.x;
    float metalness = finish.y;
    vec3 given_off = emissive.rgb;
#ifdef ROUGHNESS_MAP
    roughness *= texture(roughness_map, uv_in(3)).g;
#endif
#ifdef METALNESS_MAP
    metalness *= texture(metalness_map, uv_in(4)).b;
#endif
#ifdef EMISSIVE_MAP
    given_off *= texture(emissive_map, uv_in(1)).rgb;
#endif
    // The sky is all that a metal has to mirror, so it keeps some plain colour, or it would look black.
    Surface surface = Surface(normal, to_eye, color * (1.0 - 0.8 * metalness), mix(vec3(0.03), color, metalness),
                              max(roughness, 0.12));
#ifdef NORMAL_MAP
    surface.normal = bumped(normal);
#endif

    vec3 light = ambient(surface);
#ifdef OCCLUSION_MAP
    light *= texture(occlusion_map, uv_in(5)).r;
#endif
#ifdef SHADOWED
    light += sun * reflected(surface, to_sun) * sunlit(normal);
#else
    light += sun * reflected(surface, to_sun);
#endif
#ifdef LAMPS
    for (int index = 0; index < lamp_count; ++index) light += lamplight(surface, lamps[index]);
#endif
    return tone_mapped(light + given_off);
}
#endif

void main() {
    vec4 color = base_color;
#ifdef HAS_COLORS
    color *= clamp(v_color, 0.0, 1e3);
#endif
#ifdef COLOR_MAP
    color *= texture(color_map, uv_in(0));
#endif
#ifdef ALPHA_MAP
    color.a *= texture(alpha_map, uv_in(6)).g;
#endif

#ifdef SILHOUETTE
    pixel = vec4(1.0);
#else
    vec3 shown = color.rgb * v_tint.rgb;
    float alpha = mix(1.0, min(color.a, 1.0), coverage.y) * v_tint.a;
    vec3 to_eye = is_orthographic > 0.0 ? back : unit(-v_place);
#ifdef LIT
    shown = lit(shown, to_eye);
#endif
#ifdef FOGGY
    float thickness = clamp((dot(-v_place, to_eye) - fog.x) * fog.y, 0.0, 1.0);
    // Square roots are close to what the eye sees, so the fog seems to thicken evenly.
    shown = mix(sqrt(shown), sqrt(tone_mapped(sky_towards(-to_eye))), thickness * (1.0 - coverage.z));
    shown *= shown;
    alpha *= 1.0 - thickness * coverage.z;
#endif
    pixel = vec4(to_srgb(shown), alpha);
#endif

#ifdef CUTOUT
    // Last, since the lines above need their neighbours' values.
    if (color.a < coverage.x) discard;
#endif
}
)glsl";

constexpr ShaderSource whole{vertex_text, fragment_text, option_names, sampler_names};

} // namespace

const ShaderSource& source() {
    return whole;
}

} // namespace troupe::rendering::mesh_shader
