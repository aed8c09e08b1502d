#pragma once

#include "troupe/platform/window_event.hpp"

#include <imgui.h>

#include <bitset>
#include <string_view>

namespace troupe::editor {

/// Passes a window's events to ImGui, which plays them in order over as many frames as that takes.
class GuiInput {
public:
    void feed(const WindowEvent& event);
    /// Whether some are still to be played.
    [[nodiscard]] bool is_behind() const;
    /// The modifiers as of the last event that was fed.
    [[nodiscard]] ImGuiKeyChord modifiers() const;

private:
    void feed_key(const window_event::Button& key);

    /// Left Ctrl, Shift, Alt and Super, then the right ones.
    std::bitset<8> modifiers_;
};

/// A letter goes by the user's layout, so that Ctrl+Z is where the Z is; any other key goes by its place.
[[nodiscard]] ImGuiKey gui_key_of(const window_event::Button& key);

[[nodiscard]] constexpr bool is_modifier(ImGuiKey key) {
    return key >= ImGuiKey_LeftCtrl && key <= ImGuiKey_RightSuper;
}

/// Reads "Ctrl+Shift+Z", "F2" or "Delete", in ImGui's names for keys.
[[nodiscard]] ImGuiKeyChord chord_of(std::string_view shortcut);

} // namespace troupe::editor
