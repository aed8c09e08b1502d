#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

namespace troupe::editor::terminal {

/// Packed as ImGui's colours are, and opaque.
using Color = std::uint32_t;

[[nodiscard]] constexpr Color rgb(unsigned red, unsigned green, unsigned blue) {
    return 0xFF000000U | (blue << 16U) | (green << 8U) | red;
}

inline constexpr Color default_ink = rgb(222, 225, 232);
inline constexpr Color default_paper = rgb(21, 22, 27);

enum class Underline : std::uint8_t { None, Single, Double, Curly };

struct Pen {
    Color ink = default_ink;
    Color paper = default_paper;
    Underline underline = Underline::None;
    bool bold : 1 = false;
    bool faint : 1 = false;
    bool italic : 1 = false;
    bool reverse : 1 = false;
    bool conceal : 1 = false;
    bool strike : 1 = false;
};

struct Cell {
    /// A character and the marks that combine with it, and then zeros. All zeros where nothing was written.
    std::array<char32_t, 4> text{};
    Pen pen;
    /// 2 for a wide character, and 0 for the cell that it covers to its right.
    std::uint8_t width = 1;

    [[nodiscard]] bool is_empty() const { return text[0] == 0 && width == 1; }
};

struct Line {
    /// Those past the end are empty.
    std::vector<Cell> cells;
    /// It ran into the right edge, and goes on in the next.
    bool wraps = false;
};

/// Lines are numbered from the first that was ever printed, so a place stays with its text as that scrolls.
struct Place {
    std::int64_t line = 0;
    int column = 0;

    auto operator<=>(const Place&) const = default;
};

} // namespace troupe::editor::terminal
