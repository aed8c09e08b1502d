#pragma once

// What tools/bake_font.cpp writes: a header, its glyphs, its kernings, and then the atlas at a byte a texel, top row
// first. The atlas holds the distance to the nearest edge, so one size of it serves every size of text.

#include <cstdint>

namespace troupe::rendering {

/// Lengths in the file are in texels, of which the font's size is this many.
inline constexpr int font_em = 56;
/// A texel of 128 is on an edge. It falls to 0 this far outside, and rises as fast inside.
inline constexpr int font_spread = 8;

struct FontHeader {
    std::uint32_t glyphs = 0;
    std::uint32_t kernings = 0;
    std::uint32_t atlas_width = 0;
    std::uint32_t atlas_height = 0;
    /// From the top of a line to its baseline, and to the top of the next.
    float ascent = 0;
    float line_height = 0;
};

/// Sorted by code. The first has code 0, and stands in for those that the font lacks.
struct FontGlyph {
    char32_t code = 0;
    /// In the atlas.
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    /// From the pen on the baseline, rightwards and downwards.
    std::int16_t left = 0;
    std::int16_t top = 0;
    float advance = 0;
};

/// Sorted by both codes.
struct FontKerning {
    char32_t first = 0;
    char32_t second = 0;
    float advance = 0;
};

} // namespace troupe::rendering
