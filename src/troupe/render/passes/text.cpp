#include "troupe/render/passes/text.hpp"

#include "troupe/render/scene/geometry.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace troupe::rendering {
namespace {

/// How many times the glyphs of a frame may cover the picture, each counting for at least `least_glyph_area` pixels.
constexpr float most_cover = 64;
constexpr float least_glyph_area = 64;

static_assert(font_spread == 8 && font_em == 56);
constexpr std::array<const char*, 1> text_samplers{"atlas"};
constexpr ShaderSource text_shader{.vertex = R"glsl(
// Its corner and size in the atlas.
layout(location = 0) in vec4 texels;
// Its top left in the picture, and pixels for a texel.
layout(location = 1) in vec3 place;
out vec2 v_texel;
flat out float v_scale;

void main() {
    vec2 offset = (quad_corner(gl_VertexID) * 0.5 + 0.5) * texels.zw;
    v_texel = texels.xy + offset;
    v_scale = place.z;
    gl_Position = vec4(((place.xy + offset * place.z) / picture * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)glsl",
                                   .fragment = R"glsl(
uniform sampler2D atlas;
// A grey, its alpha, and whether this is the edge.
uniform vec4 ink;
in vec2 v_texel;
flat in float v_scale;
out vec4 pixel;

void main() {
    float texels_inside = (texture(atlas, v_texel / vec2(textureSize(atlas, 0))).r * 255.0 - 128.0) / 16.0;
    // The edge is a pixel wide or more, but must end before the distances do.
    float edge = min(max(2.0 * v_scale, 1.1), 7.5 * v_scale - 0.5) * ink.z;
    pixel = vec4(ink.xxx, ink.y * clamp(texels_inside * v_scale + edge + 0.5, 0.0, 1.0));
}
)glsl",
                                   .samplers = text_samplers};

struct GlyphQuad {
    glm::vec4 texels;
    glm::vec3 place;
};

} // namespace

TextPainter::Face::Face() {
    glBindTexture(GL_TEXTURE_2D, atlas.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, static_cast<GLsizei>(font.header().atlas_width),
                 static_cast<GLsizei>(font.header().atlas_height), 0, GL_RED, GL_UNSIGNED_BYTE, font.atlas());
    set_sampling(GL_TEXTURE_2D, GL_LINEAR);
}

bool TextPainter::draw(Device& device, std::span<const Overlay::Text> texts, Resolution layout, PixelSize picture) {
    if (texts.empty()) return true;
    glActiveTexture(GL_TEXTURE0);
    if (!face_) face_.emplace();

    // Places stretch with the picture, so that text stays by its edge; letters keep their shape.
    const glm::vec2 size{picture.width, picture.height};
    const glm::vec2 stretch = size / glm::vec2{std::max(layout.width, 1U), std::max(layout.height, 1U)};
    std::vector<GlyphQuad> quads;
    float room = most_cover * std::max(size.x * size.y, 1e5F);
    bool is_whole = true;
    for (const Overlay::Text& text : texts) {
        if (!is_drawable(glm::vec3{text.x, text.y, text.size})) {
            is_whole = false;
            continue;
        }
        const float scale = text.size * std::min(stretch.x, stretch.y) / font_em;
        if (scale <= 0 || room < 0) continue;
        // A baseline between two rows of pixels would blur.
        const float ascent = face_->font.header().ascent * scale;
        const glm::vec2 origin{std::round(text.x * stretch.x), std::round((text.y * stretch.y) + ascent) - ascent};
        face_->font.lay_out(text.text, [&](const FontGlyph& glyph, float x, float y) {
            const glm::vec2 from = origin + (glm::vec2{x, y} * scale);
            const glm::vec2 to = from + (glm::vec2{glyph.width, glyph.height} * scale);
            const glm::vec2 shown = glm::min(to, size) - glm::max(from, 0.0F);
            if (shown.x <= 0 || shown.y <= 0) return;
            room -= std::max(shown.x * shown.y, least_glyph_area);
            if (room >= 0) quads.push_back({{glyph.x, glyph.y, glyph.width, glyph.height}, {from, scale}});
        });
    }

    if (Program* program = quads.empty() ? nullptr : device.shaders.use(text_shader)) {
        glBindTexture(GL_TEXTURE_2D, face_->atlas.name());
        begin_overlay(GL_ALWAYS);
        device.reset_attributes();
        device.stream<GlyphQuad>(quads);
        feed_instances(0, 4, GL_FLOAT, sizeof(GlyphQuad), offsetof(GlyphQuad, texels));
        feed_instances(1, 3, GL_FLOAT, sizeof(GlyphQuad), offsetof(GlyphQuad, place));
        // All the edges first, or each would bite into the letter before it.
        for (const glm::vec4& ink : {glm::vec4{0.05F, 0.8F, 1, 0}, glm::vec4{1, 1, 0, 0}}) {
            program->set("ink", ink);
            device.draw_strips(4, quads.size());
        }
    }
    return is_whole && room >= 0;
}

} // namespace troupe::rendering
