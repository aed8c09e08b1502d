#pragma once

#include "troupe/world/input_names.hpp"

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe {

/// A place or a motion in pixels, or the tilt of a stick.
struct InputVector {
    double x = 0;
    double y = 0;

    bool operator==(const InputVector&) const = default;
};

/// What moves a named axis: the buttons for each way, and the axes of any gamepad.
struct AxisBinding {
    std::vector<InputButton> left;
    std::vector<InputButton> right;
    std::vector<InputButton> down;
    std::vector<InputButton> up;
    std::optional<GamepadAxis> x;
    std::optional<GamepadAxis> y;
};

/// A game's own names for its controls.
struct InputMap {
    std::map<std::string, std::vector<InputButton>, std::less<>> buttons;
    std::map<std::string, AxisBinding, std::less<>> axes;

    /// The buttons `jump`, `sprint`, `interact`, `primary` and `secondary`, and the axes `move` and `look`.
    [[nodiscard]] static InputMap defaults();
};

/// The state of the keyboard, the mouse and the gamepads: a resource. Feed it between frames, and the next one sees it:
///
///     app.resource<Input>()->press(*InputButton::named("Space"));
///     app.step(dt);
///
/// `App::step` ends its steps and frames. A `pad` is a slot, and counts only for a gamepad's buttons. One past
/// `max_gamepads`, and a number that is not finite, are ignored.
class Input {
public:
    static constexpr std::size_t max_gamepads = 16;

    /// How far back "just" reaches. A frame may have no fixed step or several, so the steps keep a count of their own.
    enum class Since : std::uint8_t { LastFrame, LastStep };

    /// A button that went down and up again is both just pressed and just released. As three bytes, GCC would
    /// return it through memory, and stall on that.
    struct alignas(4) State {
        bool pressed = false;
        bool just_pressed = false;
        bool just_released = false;
    };

    /// Pressing what is already down does nothing. A gamepad that is used is connected.
    void press(InputButton button, std::size_t pad = 0);
    void release(InputButton button, std::size_t pad = 0);
    /// For a window that loses the focus.
    void release_all();
    /// In pixels from the top left. Both count as motion, but a locked cursor stays where it is.
    void move_mouse_to(InputVector position);
    void move_mouse_by(InputVector motion);
    /// Not as motion: for a pointer that comes into the window, or is let go.
    void place_mouse(InputVector position);
    /// Away from the player is positive.
    void scroll(double steps);
    /// The value is held to the axis's range.
    void set_axis(GamepadAxis axis, double value, std::size_t pad = 0);
    void connect_gamepad(std::size_t pad);
    /// Releases its buttons and centres its axes.
    void disconnect_gamepad(std::size_t pad);

    [[nodiscard]] State state(InputButton button, Since since = Since::LastFrame, std::size_t pad = 0) const;
    /// Of several buttons as one, on any gamepad: while one of them stays down, the others make no difference.
    [[nodiscard]] State state(std::span<const InputButton> buttons, Since since = Since::LastFrame) const;
    /// No longer than 1.
    [[nodiscard]] InputVector tilt(const AxisBinding& binding) const;
    [[nodiscard]] double axis(GamepadAxis axis, std::size_t pad = 0) const;
    [[nodiscard]] InputVector mouse_position() const { return mouse_; }
    [[nodiscard]] InputVector mouse_motion(Since since = Since::LastFrame) const { return recent(since).motion; }
    [[nodiscard]] double scrolled(Since since = Since::LastFrame) const { return recent(since).scroll; }
    [[nodiscard]] bool is_connected(std::size_t pad) const { return pad < max_gamepads && connected_[pad]; }
    [[nodiscard]] std::size_t gamepad_count() const { return connected_.count(); }
    /// The lowest slot in use, or `max_gamepads`.
    [[nodiscard]] std::size_t first_gamepad() const;

    /// Forgets what has just happened.
    void end(Since period);

    InputMap map = InputMap::defaults();
    /// The game wants the pointer captured and hidden.
    bool cursor_locked = false;

private:
    /// One for each slot. The first holds the keyboard and the mouse too.
    using Buttons = std::array<std::bitset<InputButton::capacity>, max_gamepads>;

    struct Recent {
        Buttons pressed;
        Buttons released;
        InputVector motion;
        double scroll = 0;
    };

    [[nodiscard]] const Recent& recent(Since since) const { return recent_[static_cast<std::size_t>(since)]; }

    Buttons down_;
    std::array<Recent, 2> recent_;
    std::bitset<max_gamepads> connected_;
    std::array<std::array<double, gamepad_axis_count>, max_gamepads> axes_{};
    InputVector mouse_;
};

} // namespace troupe
