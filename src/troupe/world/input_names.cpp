#include "troupe/world/input_names.hpp"

#include "troupe/base/text.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <numeric>
#include <utility>

namespace troupe {
namespace {

// clang-format off
constexpr auto button_names = std::to_array<std::string_view>({
    "KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ", "KeyK", "KeyL", "KeyM", "KeyN",
    "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU", "KeyV", "KeyW", "KeyX", "KeyY", "KeyZ", "Digit0",
    "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9", "Backquote",
    "Backslash", "BracketLeft", "BracketRight", "Comma", "Equal", "Minus", "Period", "Quote", "Semicolon", "Slash",
    "IntlBackslash", "IntlRo", "IntlYen", "Space", "Enter", "Tab", "Backspace", "Escape", "CapsLock", "ContextMenu",
    "ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft", "MetaRight",
    "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Insert", "Delete", "Home", "End", "PageUp", "PageDown",
    "Help", "PrintScreen", "ScrollLock", "Pause", "Fn", "FnLock", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8",
    "F9", "F10", "F11", "F12", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    "NumLock", "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8",
    "Numpad9", "NumpadAdd", "NumpadSubtract", "NumpadMultiply", "NumpadDivide", "NumpadDecimal", "NumpadComma",
    "NumpadEnter", "NumpadEqual", "NumpadBackspace", "NumpadClear", "NumpadParenLeft", "NumpadParenRight",
    "Convert", "NonConvert", "KanaMode", "Lang1", "Lang2", "Lang3", "Lang4", "Lang5", "AudioVolumeUp",
    "AudioVolumeDown", "AudioVolumeMute", "MediaPlayPause", "MediaStop", "MediaSelect", "MediaTrackNext",
    "MediaTrackPrevious", "BrowserBack", "BrowserForward", "BrowserHome", "BrowserRefresh", "BrowserSearch",
    "BrowserStop", "BrowserFavorites", "LaunchApp1", "LaunchApp2", "LaunchMail", "Eject", "Power", "Sleep",
    "WakeUp", "Again", "Copy", "Cut", "Find", "Open", "Paste", "Props", "Select", "Undo",

    "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",

    "gamepad_south", "gamepad_east", "gamepad_west", "gamepad_north", "gamepad_l1", "gamepad_r1", "gamepad_l2",
    "gamepad_r2", "gamepad_select", "gamepad_start", "gamepad_l3", "gamepad_r3", "gamepad_dpad_up",
    "gamepad_dpad_down", "gamepad_dpad_left", "gamepad_dpad_right",
});
// clang-format on
static_assert(button_names.size() <= InputButton::capacity);

constexpr std::array<std::string_view, gamepad_axis_count> axis_names{"gamepad_left_x",       "gamepad_left_y",
                                                                      "gamepad_right_x",      "gamepad_right_y",
                                                                      "gamepad_left_trigger", "gamepad_right_trigger"};

constexpr std::size_t place_of(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(button_names, name) - button_names.begin());
}

/// Where the buttons of each device start, and where the last end.
constexpr std::array<std::size_t, 4> device_starts{0, place_of("mouse_left"), place_of("gamepad_south"),
                                                   button_names.size()};

constexpr std::string_view name_at(std::size_t index) {
    return button_names[index];
}

constexpr auto in_name_order = [] {
    std::array<std::uint8_t, button_names.size()> indices{};
    std::iota(indices.begin(), indices.end(), std::uint8_t{0});
    std::ranges::sort(indices, {}, name_at);
    return indices;
}();

std::string_view without_device(std::string_view name) {
    const std::size_t gap = name.find('_');
    return gap == std::string_view::npos ? name : name.substr(gap + 1);
}

} // namespace

std::optional<InputButton> InputButton::named(std::string_view name) {
    const auto found = std::ranges::lower_bound(in_name_order, name, {}, name_at);
    if (found == in_name_order.end() || name_at(*found) != name) return std::nullopt;
    return InputButton{*found};
}

std::optional<InputButton> InputButton::named(Device device, std::string_view short_name) {
    if (device == Device::Keyboard) {
        const std::optional<InputButton> key = named(short_name);
        return key && key->device() == device ? key : std::nullopt;
    }
    const std::span<const InputButton> buttons = all_of(device);
    const auto found = std::ranges::find(buttons, short_name, &InputButton::short_name);
    return found != buttons.end() ? std::optional{*found} : std::nullopt;
}

std::span<const InputButton> InputButton::all_of(Device device) {
    static constexpr auto all = []<std::size_t... Index>(std::index_sequence<Index...> /*indices*/) {
        return std::array{InputButton{Index}...};
    }(std::make_index_sequence<button_names.size()>{});
    const std::size_t at = std::to_underlying(device);
    return std::span{all}.subspan(device_starts[at], device_starts[at + 1] - device_starts[at]);
}

std::string InputButton::suggest(std::string_view name) {
    const std::string wanted = ascii_lower(name);
    // `W` is far from `KeyW` by spelling, and is the commonest mistake.
    for (const std::string_view known : button_names) {
        const std::string lower = ascii_lower(known);
        for (const std::string_view prefix : {"key", "digit", "arrow", "gamepad_"}) {
            if (lower.starts_with(prefix) && lower.substr(prefix.size()) == wanted) {
                return std::format("did you mean `{}`?", known);
            }
        }
        if (lower == wanted + "left") return std::format("did you mean `{}`?", known);
    }
    const std::string hint = did_you_mean(name, button_names);
    return hint.empty() ? "names are such as `KeyW`, `Space`, `mouse_left` and `gamepad_south`" : hint;
}

std::string_view InputButton::name() const {
    return name_at(index_);
}

std::string_view InputButton::short_name() const {
    return without_device(name());
}

InputButton::Device InputButton::device() const {
    if (index_ < device_starts[1]) return Device::Keyboard;
    return index_ < device_starts[2] ? Device::Mouse : Device::Gamepad;
}

std::string_view name_of(GamepadAxis axis) {
    return axis_names.at(std::to_underlying(axis));
}

std::string_view short_name_of(GamepadAxis axis) {
    return without_device(name_of(axis));
}

std::optional<GamepadAxis> gamepad_axis_named(std::string_view name) {
    for (std::uint8_t index = 0; index < gamepad_axis_count; ++index) {
        const GamepadAxis axis{index};
        if (name == short_name_of(axis) || name == name_of(axis)) return axis;
    }
    return std::nullopt;
}

std::string suggest_gamepad_axis(std::string_view name) {
    const std::string hint =
        did_you_mean(name.starts_with("gamepad") ? std::string{name} : std::format("gamepad_{}", name), axis_names);
    return hint.empty() ? "names are such as `gamepad_left_x` and `gamepad_right_trigger`" : hint;
}

} // namespace troupe
