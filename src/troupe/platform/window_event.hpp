#pragma once

#include "troupe/world/input_names.hpp"

#include <cstddef>
#include <string>
#include <variant>

namespace troupe {

/// What a person did. Places and motions are in the window's pixels, from its top left.
namespace window_event {

/// A key, or a button of the mouse or of the gamepad in slot `pad`. A key that is held does not repeat.
struct Button {
    InputButton button;
    bool down = true;
    /// For a key that types a character: that character on the user's layout, unshifted. Otherwise 0.
    char32_t symbol = 0;
    std::size_t pad = 0;
};
/// A key as a terminal wants it: after its `Button`, and again for each repeat while it is held.
struct Keystroke {
    InputButton key;
    /// Its character on the user's layout, with Shift and AltGr applied, or 0.
    char32_t symbol = 0;
    bool ctrl = false;
    bool shift = false;
    /// Not AltGr.
    bool alt = false;
    bool num_lock = false;
};
/// UTF-8. It comes only between `Window::begin_text` and `end_text`.
struct Text {
    std::string text;
};
struct PointerMoved {
    float x = 0;
    float y = 0;
    /// The motion, which goes on while the pointer is captured.
    float dx = 0;
    float dy = 0;
};
struct PointerLeft {};
/// In steps; right and away from the user are positive.
struct Wheel {
    float x = 0;
    float y = 0;
};
struct PadAxis {
    GamepadAxis axis = GamepadAxis::LeftX;
    double value = 0;
    std::size_t pad = 0;
};
struct PadPlugged {
    bool connected = true;
    std::size_t pad = 0;
};
struct Focus {
    bool gained = true;
};
struct CloseRequested {};

} // namespace window_event

using WindowEvent =
    std::variant<window_event::Button, window_event::Keystroke, window_event::Text, window_event::PointerMoved,
                 window_event::PointerLeft, window_event::Wheel, window_event::PadAxis, window_event::PadPlugged,
                 window_event::Focus, window_event::CloseRequested>;

} // namespace troupe
