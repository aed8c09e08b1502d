#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/render/text/font_format.hpp"

#include <string_view>
#include <vector>

namespace troupe::rendering {

/// The font that is linked into the program.
class Font {
public:
    Font();

    /// Calls `place` with each glyph that has ink and its top left, in texels from that of the text. `text` is UTF-8.
    void lay_out(std::string_view text, FunctionRef<void(const FontGlyph&, float x, float y)> place) const;

    [[nodiscard]] const FontHeader& header() const { return header_; }
    [[nodiscard]] const char* atlas() const { return atlas_; }

private:
    [[nodiscard]] const FontGlyph& glyph_of(char32_t code) const;
    [[nodiscard]] float kerning_of(char32_t first, char32_t second) const;

    FontHeader header_;
    std::vector<FontGlyph> glyphs_;
    std::vector<FontKerning> kernings_;
    const char* atlas_ = nullptr;
};

} // namespace troupe::rendering
