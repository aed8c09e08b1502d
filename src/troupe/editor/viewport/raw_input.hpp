#pragma once

#include "troupe/platform/window_event.hpp"

#include <imgui.h>

#include <bitset>
#include <string_view>
#include <utility>

namespace troupe::editor::viewport {

/// What ImGui does not tell: keys by their place on the keyboard, whoever has them, and a captured pointer's motion.
class RawInput {
public:
    void hear(const WindowEvent& event);

    /// `key` is a name that `InputButton` knows.
    [[nodiscard]] bool is_down(std::string_view key) const;
    [[nodiscard]] bool is_shift_down() const { return is_down("ShiftLeft") || is_down("ShiftRight"); }
    [[nodiscard]] ImVec2 pointer() const { return pointer_; }
    /// Since the last call, or the last press of the right button.
    [[nodiscard]] ImVec2 take_motion() { return std::exchange(motion_, {}); }

private:
    std::bitset<InputButton::capacity> down_;
    ImVec2 pointer_{-1, -1};
    ImVec2 motion_;
};

} // namespace troupe::editor::viewport
