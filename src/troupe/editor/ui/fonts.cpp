#include "troupe/editor/ui/fonts.hpp"

#include <filesystem>

extern "C" {
extern const char troupe_regular_font[], troupe_regular_font_end[];
extern const char troupe_strong_font[], troupe_strong_font_end[];
extern const char troupe_mono_font[], troupe_mono_font_end[];
extern const char troupe_mono_bold_font[], troupe_mono_bold_font_end[];
extern const char troupe_icon_font[], troupe_icon_font_end[];
}

namespace troupe::editor {
namespace {

/// The size that the offsets below are for.
constexpr float reference_font_size = 16;

/// Where Linux systems keep fonts for the scripts that ours lack. Of each list the first that is there is used.
constexpr std::array wide_fonts{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};
constexpr std::array cjk_fonts{"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                               "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
                               "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"};

ImFont* add_linked_font(ImFontAtlas& atlas, const char* begin, const char* end, ImFontConfig config, float size) {
    config.FontDataOwnedByAtlas = false;
    return atlas.AddFontFromMemoryTTF(const_cast<char*>(begin), static_cast<int>(end - begin), size, &config);
}

void merge_system_font(ImFontAtlas& atlas, const std::array<const char*, 3>& paths) {
    ImFontConfig config;
    config.MergeMode = true;
    config.Flags = ImFontFlags_NoLoadError;
    for (const char* path : paths) {
        std::error_code unknown;
        if (!std::filesystem::is_regular_file(path, unknown)) continue;
        atlas.AddFontFromFileTTF(path, reference_font_size, &config);
        return;
    }
}

ImFont* add_face(ImFontAtlas& atlas, const char* begin, const char* end, float size) {
    static constexpr std::array<ImWchar, 3> private_use{0xE000, 0xF8FF, 0};
    ImFontConfig text;
    text.GlyphExcludeRanges = private_use.data();
    text.ExtraSizeScale = size;
    // Blending in sRGB thins light text on a dark ground.
    text.RasterizerMultiply = 1.15F;
    ImFont* face = add_linked_font(atlas, begin, end, text, reference_font_size);

    ImFontConfig icons;
    icons.MergeMode = true;
    icons.GlyphOffset = {0, 2};
    icons.GlyphMinAdvanceX = 15;
    add_linked_font(atlas, troupe_icon_font, troupe_icon_font_end, icons, 15);
    merge_system_font(atlas, wide_fonts);
    merge_system_font(atlas, cjk_fonts);
    return face;
}

} // namespace

std::array<ImFont*, 4> add_fonts(ImFontAtlas& atlas) {
    return {add_face(atlas, troupe_regular_font, troupe_regular_font_end, 0.96F),
            add_face(atlas, troupe_strong_font, troupe_strong_font_end, 0.96F),
            add_face(atlas, troupe_mono_font, troupe_mono_font_end, 1.04F),
            add_face(atlas, troupe_mono_bold_font, troupe_mono_bold_font_end, 1.04F)};
}

} // namespace troupe::editor
