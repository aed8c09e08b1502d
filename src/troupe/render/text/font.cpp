#include "troupe/render/text/font.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

extern "C" const char troupe_font_atlas[];

namespace troupe::rendering {
namespace {

/// An accent may follow its letter as a code of its own. The font has only the forms that stand alone.
constexpr std::u32string_view combining_accents =
    U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";
constexpr std::u32string_view spacing_accents =
    U"\u0060\u00B4\u02C6\u02DC\u00AF\u02D8\u02D9\u00A8\u02DA\u02DD\u02C7\u00B8\u02DB";

/// Controls, other combining marks, joiners, variation selectors and the byte order mark.
bool is_invisible(char32_t code) {
    return code < U' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x300 && code < 0x370) ||
           (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

template <class T>
void read_items(const char*& bytes, std::span<T> items) {
    std::memcpy(items.data(), bytes, items.size_bytes());
    bytes += items.size_bytes();
}

} // namespace

Font::Font() {
    const char* bytes = troupe_font_atlas;
    read_items(bytes, std::span{&header_, 1});
    glyphs_.resize(header_.glyphs);
    kernings_.resize(header_.kernings);
    read_items<FontGlyph>(bytes, glyphs_);
    if (!kernings_.empty()) read_items<FontKerning>(bytes, kernings_);
    atlas_ = bytes;
}

void Font::lay_out(std::string_view text, FunctionRef<void(const FontGlyph&, float, float)> place) const {
    const float tab = 4 * glyph_of(U' ').advance;
    float pen = 0;
    float baseline = header_.ascent;
    const FontGlyph* last = nullptr;
    const auto put = [&](const FontGlyph& glyph, float x, float y) {
        if (glyph.width > 0) place(glyph, x + static_cast<float>(glyph.left), y + static_cast<float>(glyph.top));
    };
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t code = decode_utf8(text, offset);
        if (code == U'\n' || code == U'\t') {
            pen = code == U'\n' ? 0 : (std::floor(pen / tab) + 1) * tab;
            if (code == U'\n') baseline += header_.line_height;
            last = nullptr;
        } else if (const std::size_t accent = combining_accents.find(code);
                   accent != std::u32string_view::npos && last != nullptr) {
            // It is drawn to sit over an x, so a taller letter lifts it.
            const FontGlyph& mark = glyph_of(spacing_accents[accent]);
            const int lift = code < U'\u0327' ? std::min(last->top - glyph_of(U'x').top, 0) : 0;
            put(mark, pen - ((last->advance + mark.advance) / 2), baseline + static_cast<float>(lift));
        } else if (!is_invisible(code)) {
            if (last != nullptr) pen += kerning_of(last->code, code);
            last = &glyph_of(code);
            put(*last, pen, baseline);
            pen += last->advance;
        }
    }
}

const FontGlyph& Font::glyph_of(char32_t code) const {
    const auto found = std::ranges::lower_bound(glyphs_, code, {}, &FontGlyph::code);
    return found != glyphs_.end() && found->code == code ? *found : glyphs_.front();
}

float Font::kerning_of(char32_t first, char32_t second) const {
    const auto pair_of = [](const FontKerning& kerning) { return std::pair{kerning.first, kerning.second}; };
    const auto found = std::ranges::lower_bound(kernings_, std::pair{first, second}, {}, pair_of);
    return found != kernings_.end() && pair_of(*found) == std::pair{first, second} ? found->advance : 0;
}

} // namespace troupe::rendering
