#include "troupe/editor/terminal/view/drawn_characters.hpp"

#include "troupe/editor/ui/theme.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace troupe::editor::terminal {
namespace {

enum class Arm : std::uint8_t { None, Light, Heavy, Double };

/// For each of U+2500 to U+257F, its `Arm` to the left, to the right, up and down.
constexpr std::string_view arm_table =
    "1100 2200 0011 0022 1100 2200 0011 0022 1100 2200 0011 0022 0101 0201 0102 0202 "  // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
    "1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 "  // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
    "0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 "  // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
    "1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 "  // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
    "1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 1100 2200 0011 0022 "  // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
    "3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 "  // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
    "0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 "  // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
    "0110 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021 "; // ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿

/// Paints the lines that run from the middle of a cell to its edges.
class Junction {
public:
    Junction(ImDrawList& list, const CellBox& box, char32_t code)
        : list_(list), box_(box), light_(std::max(std::round((box.max.x - box.min.x) / 8), 1.0F)) {
        for (std::size_t side = 0; side < arms_.size(); ++side) {
            arms_[side] = static_cast<Arm>(arm_table[((code - 0x2500) * std::size_t{5}) + side] - '0');
        }
    }

    void paint_straight() const {
        // A double line is a wide one with its middle taken out, which makes every corner come out right.
        for (std::size_t side = 0; side < arms_.size(); ++side) {
            if (arms_[side] == Arm::Double) paint_arm(side, thickness(side), crossing(side), box_.ink);
        }
        for (std::size_t side = 0; side < arms_.size(); ++side) {
            if (arms_[side] == Arm::Double) paint_arm(side, light_, light_, box_.paper);
        }
        for (std::size_t side = 0; side < arms_.size(); ++side) {
            if (arms_[side] == Arm::Light || arms_[side] == Arm::Heavy) {
                paint_arm(side, thickness(side), crossing(side), box_.ink);
            }
        }
    }

    void paint_rounded() const {
        const ImVec2 middle{start(0, light_) + (light_ / 2), start(1, light_) + (light_ / 2)};
        const float edge_x = arms_[0] != Arm::None ? box_.min.x : box_.max.x;
        const float edge_y = arms_[2] != Arm::None ? box_.min.y : box_.max.y;
        const float bend_y = middle.y + std::copysign(edge_x - middle.x, edge_y - middle.y);
        list_.PathLineTo({edge_x, middle.y});
        list_.PathBezierQuadraticCurveTo(middle, {middle.x, bend_y}, 6);
        list_.PathLineTo({middle.x, edge_y});
        list_.PathStroke(box_.ink, light_);
    }

    void paint_dashed(int dashes) const {
        const std::size_t along = arms_[0] != Arm::None ? 0 : 1;
        const float width = thickness(along * 2);
        const float step = (box_.max[along] - box_.min[along]) / static_cast<float>(dashes);
        for (int dash = 0; dash < dashes; ++dash) {
            const float from = box_.min[along] + (step * static_cast<float>(dash));
            paint_bar(along, std::round(from), std::round(from + step) - light_, width, box_.ink);
        }
    }

    void paint_diagonals(bool rising, bool falling) const {
        if (rising) list_.AddLine({box_.min.x, box_.max.y}, {box_.max.x, box_.min.y}, box_.ink, light_);
        if (falling) list_.AddLine(box_.min, box_.max, box_.ink, light_);
    }

private:
    [[nodiscard]] float thickness(std::size_t side) const { return light_ * static_cast<float>(arms_[side]); }

    /// Of the widest arm that lies across this one.
    [[nodiscard]] float crossing(std::size_t side) const {
        const std::size_t other = side < 2 ? 2 : 0;
        return std::max({thickness(other), thickness(other + 1), light_});
    }

    /// Where a band of that width starts, if it is in the middle of the cell on that axis.
    [[nodiscard]] float start(std::size_t axis, float width) const {
        return std::floor((box_.min[axis] + box_.max[axis] - width) / 2);
    }

    void paint_arm(std::size_t side, float width, float overlap, ImU32 color) const {
        const std::size_t along = side / 2;
        const float middle = start(along, overlap);
        const bool is_first = side % 2 == 0;
        paint_bar(along, is_first ? box_.min[along] : middle, is_first ? middle + overlap : box_.max[along], width,
                  color);
    }

    void paint_bar(std::size_t along, float from, float to, float width, ImU32 color) const {
        const float side = start(1 - along, width);
        along == 0 ? list_.AddRectFilled({from, side}, {to, side + width}, color)
                   : list_.AddRectFilled({side, from}, {side + width, to}, color);
    }

    ImDrawList& list_;
    const CellBox& box_;
    float light_;
    std::array<Arm, 4> arms_{};
};

void paint_line_character(ImDrawList& list, const CellBox& box, char32_t code) {
    const Junction junction{list, box, code};
    if (code >= U'┄' && code <= U'┋') return junction.paint_dashed(code >= U'┈' ? 4 : 3);
    if (code >= U'╌' && code <= U'╏') return junction.paint_dashed(2);
    if (code >= U'╭' && code <= U'╰') return junction.paint_rounded();
    if (code >= U'╱' && code <= U'╳') return junction.paint_diagonals(code != U'╲', code != U'╱');
    junction.paint_straight();
}

/// The place so many eighths across and down the cell.
ImVec2 at_eighths(const CellBox& box, unsigned across, unsigned down) {
    return {std::round(std::lerp(box.min.x, box.max.x, static_cast<float>(across) / 8)),
            std::round(std::lerp(box.min.y, box.max.y, static_cast<float>(down) / 8))};
}

void paint_block(ImDrawList& list, const CellBox& box, char32_t code) {
    const auto fill = [&](unsigned left, unsigned top, unsigned right, unsigned bottom) {
        list.AddRectFilled(at_eighths(box, left, top), at_eighths(box, right, bottom), box.ink);
    };
    if (code == U'▀') return fill(0, 0, 8, 4);
    if (code <= U'█') return fill(0, U'█' - code, 8, 8);
    if (code <= U'▏') return fill(0, 0, U'▏' - code + 1, 8);
    if (code == U'▐') return fill(4, 0, 8, 8);
    if (code <= U'▓')
        return list.AddRectFilled(box.min, box.max, with_alpha(box.ink, static_cast<float>(code - U'▐') / 4));
    if (code == U'▔') return fill(0, 0, 8, 1);
    if (code == U'▕') return fill(7, 0, 8, 8);
    // For ▖▗▘▙▚▛▜▝▞▟, a bit for each quarter, from the top left in reading order.
    constexpr std::array<unsigned, 10> quarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    for (unsigned quarter = 0; quarter < 4; ++quarter) {
        const unsigned left = quarter % 2 * 4;
        const unsigned top = quarter / 2 * 4;
        if (((quarters[code - U'▖'] >> quarter) & 1U) != 0) fill(left, top, left + 4, top + 4);
    }
}

void paint_braille(ImDrawList& list, const CellBox& box, char32_t code) {
    const float size = std::max(std::round((box.max.x - box.min.x) / 4), 1.0F);
    // Three dots down the left, three down the right, and then the bottom pair.
    for (unsigned dot = 0; dot < 8; ++dot) {
        if (((code >> dot) & 1U) == 0) continue;
        const unsigned column = dot < 6 ? dot / 3 : dot - 6;
        const unsigned row = dot < 6 ? dot % 3 : 3;
        const ImVec2 corner = at_eighths(box, 1 + (column * 4), row * 2) + ImVec2{0, std::floor(size / 2)};
        list.AddRectFilled(corner, corner + ImVec2{size, size}, box.ink);
    }
}

/// Powerline's: solid and thin to the right, then to the left.
void paint_prompt_arrow(ImDrawList& list, const CellBox& box, char32_t code) {
    const bool points_right = code < 0xE0B2;
    const float back = points_right ? box.min.x : box.max.x;
    list.PathLineTo({back, points_right ? box.min.y : box.max.y});
    list.PathLineTo({points_right ? box.max.x : box.min.x, (box.min.y + box.max.y) / 2});
    list.PathLineTo({back, points_right ? box.max.y : box.min.y});
    code % 2 == 0 ? list.PathFillConvex(box.ink) : list.PathStroke(box.ink);
}

} // namespace

bool paint_drawn_character(ImDrawList& list, const CellBox& box, char32_t code) {
    if (code >= 0x2500 && code < 0x2580) {
        paint_line_character(list, box, code);
    } else if (code >= 0x2580 && code < 0x25A0) {
        paint_block(list, box, code);
    } else if (code >= 0x2800 && code < 0x2900) {
        paint_braille(list, box, code);
    } else if (code >= 0xE0B0 && code < 0xE0B4) {
        paint_prompt_arrow(list, box, code);
    } else {
        return false;
    }
    return true;
}

} // namespace troupe::editor::terminal
