#pragma once

#include "troupe/editor/terminal/view/screen_paint.hpp"
#include "troupe/platform/window_event.hpp"

#include <optional>
#include <string_view>

namespace troupe {
class Window;
} // namespace troupe

namespace troupe::editor::terminal {

/// Shows an emulator, and works it with the pointer and the keys. It holds the scroll position and the selection.
class ScreenView {
public:
    /// Both must outlive it. The window has the clipboard.
    ScreenView(Emulator& emulator, Window& window) : emulator_(emulator), window_(window) {}

    /// How many cells `draw` would have room for.
    [[nodiscard]] static TerminalSize size_of_room();
    /// Fills what is left of the current ImGui window.
    void draw(bool has_focus);

    /// False for a key that only types.
    bool take_key(const window_event::Keystroke& stroke);
    void type(std::string_view text);

private:
    enum class Unit : std::uint8_t { Character, Word, Line };

    [[nodiscard]] std::int64_t top_line() const;
    void scroll_by(std::int64_t lines);
    void return_to_cursor();
    void copy() const;
    void paste();

    /// What is under the pointer, or nearest to it. `shift` is in cells, across.
    [[nodiscard]] Place pointed_at(const Sight& sight, float shift = 0) const;
    void report_pointer(const Sight& sight, bool is_hovered);
    void follow_selecting(const Sight& sight);
    void follow_wheel(bool is_reported);
    void draw_scrollbar(ImVec2 min, ImVec2 max);
    void draw_menu();
    void mark_lines(const Sight& sight) const;

    Emulator& emulator_;
    Window& window_;
    /// Nothing while it follows the output.
    std::optional<std::int64_t> scrolled_to_;
    /// What is left of a touchpad's motion, and of a drag past the edge, in lines.
    float wheel_rest_ = 0;
    float drag_rest_ = 0;

    TextSpan selection_;
    /// What the press selected, while the button is down.
    std::optional<TextSpan> anchor_;
    Unit unit_ = Unit::Character;
    /// Places mean something else once one of these has changed.
    TerminalSize size_seen_;
    bool was_alternate_ = false;
    /// By `ImGuiMouseButton`: those that the program has been told are down.
    std::array<bool, 3> reported_buttons_{};
};

} // namespace troupe::editor::terminal
