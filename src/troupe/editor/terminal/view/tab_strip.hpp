#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace troupe::editor::terminal {

struct TabLabel {
    const char* icon = nullptr;
    std::string_view text;
};

/// What was asked for.
struct TabWishes {
    std::optional<std::size_t> show;
    std::optional<std::size_t> close;
    bool add_shell = false;
};

/// A row of tabs, which share the width when they are many, and `+ Shell` after them. The cursor ends up below it.
[[nodiscard]] TabWishes draw_tab_strip(std::span<const TabLabel> tabs, std::size_t shown, bool has_focus);

} // namespace troupe::editor::terminal
