#include "troupe/editor/terminal/view/cell_painter.hpp"

#include "troupe/editor/ui/widgets.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

namespace troupe::editor::terminal {
namespace {

constexpr float line_spacing = 1.1F;
constexpr float italic_slant = 0.2F;

ImFontBaked* baked_face(ui::Face face) {
    const ui::UseFont font{face};
    return ImGui::GetFontBaked();
}

/// Symbols that coding agents draw with and few fonts have, each with one that looks much the same.
char32_t look_alike(char32_t code) {
    constexpr std::u32string_view rare = U"⎿⏺⏵⏴⏶⏷⏹⬢⧉";
    constexpr std::u32string_view common = U"└●▶◀▲▼■◆❒";
    const std::size_t index = code < 0x2300 ? std::u32string_view::npos : rare.find(code);
    return index == std::u32string_view::npos ? code : common[index];
}

/// A font's own é looks better than an e with an accent laid over it.
std::array<char32_t, 4> composed(std::array<char32_t, 4> text) {
    if (text[1] == 0) return text;
    std::array<utf8proc_int32_t, 4> codes{};
    const auto given = std::ranges::copy(text.begin(), std::ranges::find(text, 0), codes.begin()).out - codes.begin();
    const auto count = utf8proc_normalize_utf32(codes.data(), given, UTF8PROC_COMPOSE);
    if (count <= 0) return text;
    text = {};
    std::ranges::copy_n(codes.begin(), count, text.begin());
    return text;
}

} // namespace

CellPainter::CellPainter()
    : list_(*ImGui::GetWindowDrawList()), regular_(baked_face(ui::Face::Mono)), bold_(baked_face(ui::Face::MonoBold)),
      cell_size_(std::round(regular_->GetCharAdvance('0')), std::round(regular_->Size * line_spacing)),
      text_top_(std::floor((cell_size_.y - regular_->Size) / 2)) {}

const ImFontGlyph* CellPainter::find_glyph(char32_t code, bool bold) const {
    // The private area of our fonts has the editor's icons, which are not what a program means.
    if (code > IM_UNICODE_CODEPOINT_MAX || (code >= 0xE000 && code < 0xF900)) return nullptr;
    return (bold ? bold_ : regular_)->FindGlyphNoFallback(static_cast<ImWchar>(code));
}

void CellPainter::paint(const CellBox& box, const Cell& cell) const {
    if (cell.pen.conceal) return;
    if (cell.text[0] > ' ') paint_character(box, cell);
    paint_lines(box, cell.pen);
}

void CellPainter::paint_character(const CellBox& box, const Cell& cell) const {
    const std::array<char32_t, 4> text = composed(cell.text);
    const char32_t code = look_alike(text[0]);
    if (paint_drawn_character(list_, box, code)) return;
    const ImFontGlyph* glyph = find_glyph(code, cell.pen.bold);
    if (glyph == nullptr) {
        list_.AddRect(box.min + ImVec2{px(1), px(3)}, box.max - ImVec2{px(1), px(3)}, with_alpha(box.ink, 0.6F));
        return;
    }
    paint_glyph(box, *glyph, cell.pen.italic, false);
    for (const char32_t mark : std::span{text}.subspan(1)) {
        glyph = mark != 0 ? find_glyph(mark, cell.pen.bold) : nullptr;
        if (glyph != nullptr) paint_glyph(box, *glyph, cell.pen.italic, true);
    }
}

void CellPainter::paint_glyph(const CellBox& box, const ImFontGlyph& glyph, bool italic, bool is_mark) const {
    if (!glyph.Visible) return;
    const float room = box.max.x - box.min.x;
    // One from a proportional font may be too wide, and a mark's origin is anywhere. Both go by their outlines.
    const bool goes_by_outline = is_mark || glyph.AdvanceX > room + 1;
    const float scale = goes_by_outline ? std::min((room + px(3)) / (glyph.X1 - glyph.X0), 1.0F) : 1;
    const float extent = goes_by_outline ? (glyph.X0 + glyph.X1) * scale : glyph.AdvanceX;
    const ImVec2 origin{std::round(box.min.x + ((room - extent) / 2)),
                        std::round(box.min.y + text_top_ + (regular_->Size * (1 - scale) / 2))};
    const float slant = italic ? italic_slant : 0;
    const auto corner = [&](float x, float y) {
        return origin + (ImVec2{x + (((regular_->Size * 0.55F) - y) * slant), y} * scale);
    };
    list_.PrimReserve(6, 4);
    list_.PrimQuadUV(corner(glyph.X0, glyph.Y0), corner(glyph.X1, glyph.Y0), corner(glyph.X1, glyph.Y1),
                     corner(glyph.X0, glyph.Y1), {glyph.U0, glyph.V0}, {glyph.U1, glyph.V0}, {glyph.U1, glyph.V1},
                     {glyph.U0, glyph.V1}, box.ink);
}

void CellPainter::paint_lines(const CellBox& box, const Pen& pen) const {
    if (!pen.strike && pen.underline == Underline::None) return;
    const float thickness = std::max(px(1), 1.0F);
    const auto rule = [&](float y) { list_.AddRectFilled({box.min.x, y}, {box.max.x, y + thickness}, box.ink); };
    const float under = box.max.y - (3 * thickness);
    if (pen.strike) rule(std::round((box.min.y + box.max.y) / 2));
    if (pen.underline == Underline::Single || pen.underline == Underline::Double) rule(under);
    if (pen.underline == Underline::Double) rule(under + (2 * thickness));
    if (pen.underline != Underline::Curly) return;
    for (int step = 0; step <= 4; ++step) {
        list_.PathLineTo({std::lerp(box.min.x, box.max.x, static_cast<float>(step) / 4),
                          under + (step % 2 == 0 ? 0 : 2 * thickness)});
    }
    list_.PathStroke(box.ink, thickness);
}

} // namespace troupe::editor::terminal
