#pragma once

// The things that a player can press and move, and what files and scripts call them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// A key, by the web's code for its place on the keyboard (`KeyW`, `Digit1`, `ShiftLeft`); a button of the mouse
/// (`mouse_left`); or one of a gamepad (`gamepad_south`).
class InputButton {
public:
    enum class Device : std::uint8_t { Keyboard, Mouse, Gamepad };
    /// Every `index` is below this.
    static constexpr std::size_t capacity = 256;

    [[nodiscard]] static std::optional<InputButton> named(std::string_view name);
    /// By its `short_name`.
    [[nodiscard]] static std::optional<InputButton> named(Device device, std::string_view short_name);
    [[nodiscard]] static std::span<const InputButton> all_of(Device device);
    /// What to tell someone who wrote a name that no button has.
    [[nodiscard]] static std::string suggest(std::string_view name);

    [[nodiscard]] std::string_view name() const;
    /// Without `mouse_` or `gamepad_`.
    [[nodiscard]] std::string_view short_name() const;
    [[nodiscard]] Device device() const;
    [[nodiscard]] std::size_t index() const { return index_; }

    bool operator==(const InputButton&) const = default;

private:
    constexpr explicit InputButton(std::size_t index) : index_(static_cast<std::uint8_t>(index)) {}

    std::uint8_t index_;
};

/// Sticks run from -1 to 1, with right and up positive; triggers from 0 to 1.
enum class GamepadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

inline constexpr std::size_t gamepad_axis_count = 6;

/// `gamepad_left_x` and so on.
[[nodiscard]] std::string_view name_of(GamepadAxis axis);
/// Without `gamepad_`.
[[nodiscard]] std::string_view short_name_of(GamepadAxis axis);
/// By either name.
[[nodiscard]] std::optional<GamepadAxis> gamepad_axis_named(std::string_view name);
/// What to tell someone who wrote a name that no axis has.
[[nodiscard]] std::string suggest_gamepad_axis(std::string_view name);

} // namespace troupe
