// Bakes the Latin, Greek and Cyrillic letters and common signs of a TrueType font into the file that
// render/text/font_format.hpp describes.
//
// usage: troupe_bake_font OUTPUT FONT

#include "troupe/render/text/font_format.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace troupe::rendering;

/// The most that WebGL 2 promises.
constexpr int atlas_side = 2048;
constexpr std::array<std::array<char32_t, 2>, 7> code_ranges{
    {{0x20, 0x7E}, {0xA0, 0x17F}, {0x218, 0x21B}, {0x2C6, 0x2DD}, {0x384, 0x45F}, {0x490, 0x491}, {0x2010, 0x25FF}}};

class Baker {
public:
    explicit Baker(const char* path) {
        std::ifstream file{path, std::ios::binary};
        bytes_.assign(std::istreambuf_iterator<char>{file}, {});
        if (bytes_.empty() || stbtt_InitFont(&font_, bytes_.data(), 0) == 0) {
            throw std::runtime_error{std::string{"cannot read the font "} + path};
        }
        scale_ = stbtt_ScaleForMappingEmToPixels(&font_, font_em);

        add_glyph(0, 0);
        for (const auto [first, last] : code_ranges) {
            for (char32_t code = first; code <= last; ++code) {
                if (const int index = index_of(code); index != 0) add_glyph(code, index);
            }
        }
        add_kernings();
    }

    void write(const char* path) const {
        int ascent = 0;
        int descent = 0;
        int gap = 0;
        stbtt_GetFontVMetrics(&font_, &ascent, &descent, &gap);
        const FontHeader header{.glyphs = static_cast<std::uint32_t>(glyphs_.size()),
                                .kernings = static_cast<std::uint32_t>(kernings_.size()),
                                .atlas_width = atlas_side,
                                .atlas_height = static_cast<std::uint32_t>(atlas_.size() / atlas_side),
                                .ascent = scaled(ascent),
                                .line_height = scaled(ascent - descent + gap)};
        std::ofstream file{path, std::ios::binary};
        const auto put = [&](auto items) {
            file.write(reinterpret_cast<const char*>(items.data()), static_cast<std::streamsize>(items.size_bytes()));
        };
        put(std::span{&header, 1});
        put(std::span{glyphs_});
        put(std::span{kernings_});
        put(std::span{atlas_});
        if (!file.flush()) throw std::runtime_error{std::string{"cannot write "} + path};
    }

private:
    [[nodiscard]] int index_of(char32_t code) const { return stbtt_FindGlyphIndex(&font_, static_cast<int>(code)); }
    [[nodiscard]] float scaled(int units) const { return static_cast<float>(units) * scale_; }

    /// Glyphs stand side by side on shelves.
    void add_glyph(char32_t code, int index) {
        int advance = 0;
        int width = 0;
        int height = 0;
        int left = 0;
        int top = 0;
        stbtt_GetGlyphHMetrics(&font_, index, &advance, nullptr);
        unsigned char* field = stbtt_GetGlyphSDF(&font_, scale_, index, font_spread, 128, 128.0F / font_spread, &width,
                                                 &height, &left, &top);
        if (x_ + width > atlas_side) {
            x_ = 0;
            y_ = static_cast<int>(atlas_.size() / atlas_side);
        }
        if (y_ + height > atlas_side) throw std::runtime_error{"the glyphs do not fit the atlas"};
        atlas_.resize(std::max(atlas_.size(), static_cast<std::size_t>(y_ + height) * atlas_side));
        for (std::ptrdiff_t row = 0; row < height; ++row) {
            std::copy_n(field + (row * width), width, atlas_.begin() + ((y_ + row) * atlas_side) + x_);
        }
        stbtt_FreeSDF(field, nullptr);
        glyphs_.push_back({code, static_cast<std::uint16_t>(x_), static_cast<std::uint16_t>(y_),
                           static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height),
                           static_cast<std::int16_t>(left), static_cast<std::int16_t>(top), scaled(advance)});
        x_ += width;
    }

    /// For Latin-1 alone: all pairs would outweigh what they add.
    void add_kernings() {
        for (char32_t first = U'!'; first <= 0xFF; ++first) {
            for (char32_t second = U'!'; second <= 0xFF; ++second) {
                const int advance = stbtt_GetGlyphKernAdvance(&font_, index_of(first), index_of(second));
                if (advance != 0) kernings_.push_back({first, second, scaled(advance)});
            }
        }
    }

    std::vector<unsigned char> bytes_;
    stbtt_fontinfo font_{};
    float scale_ = 1;
    std::vector<FontGlyph> glyphs_;
    std::vector<FontKerning> kernings_;
    std::vector<unsigned char> atlas_;
    int x_ = 0;
    int y_ = 0;
};

} // namespace

int main(int count, char** arguments) try {
    if (count != 3) throw std::runtime_error{"expected OUTPUT FONT"};
    Baker{arguments[2]}.write(arguments[1]);
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
