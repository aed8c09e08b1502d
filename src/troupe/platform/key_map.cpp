#include "troupe/platform/key_map.hpp"

#include <SDL3/SDL_mouse.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace troupe::platform {
namespace {

template <class Code>
struct Named {
    Code code;
    std::string_view name;
};

/// Keys that SDL and `InputButton` both number in a row.
struct KeyRun {
    SDL_Scancode first;
    SDL_Scancode last;
    std::string_view first_name;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {SDL_SCANCODE_A, SDL_SCANCODE_Z, "KeyA"},
    {SDL_SCANCODE_1, SDL_SCANCODE_9, "Digit1"},
    {SDL_SCANCODE_F1, SDL_SCANCODE_F12, "F1"},
    {SDL_SCANCODE_F13, SDL_SCANCODE_F24, "F13"},
    {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, "Numpad1"},
    {SDL_SCANCODE_LANG1, SDL_SCANCODE_LANG5, "Lang1"},
});

constexpr auto other_keys = std::to_array<Named<SDL_Scancode>>({
    {SDL_SCANCODE_GRAVE, "Backquote"},
    {SDL_SCANCODE_BACKSLASH, "Backslash"},
    {SDL_SCANCODE_NONUSHASH, "Backslash"},
    {SDL_SCANCODE_LEFTBRACKET, "BracketLeft"},
    {SDL_SCANCODE_RIGHTBRACKET, "BracketRight"},
    {SDL_SCANCODE_COMMA, "Comma"},
    {SDL_SCANCODE_EQUALS, "Equal"},
    {SDL_SCANCODE_MINUS, "Minus"},
    {SDL_SCANCODE_PERIOD, "Period"},
    {SDL_SCANCODE_APOSTROPHE, "Quote"},
    {SDL_SCANCODE_SEMICOLON, "Semicolon"},
    {SDL_SCANCODE_SLASH, "Slash"},
    {SDL_SCANCODE_NONUSBACKSLASH, "IntlBackslash"},
    {SDL_SCANCODE_INTERNATIONAL1, "IntlRo"},
    {SDL_SCANCODE_INTERNATIONAL3, "IntlYen"},
    {SDL_SCANCODE_SPACE, "Space"},
    {SDL_SCANCODE_RETURN, "Enter"},
    {SDL_SCANCODE_TAB, "Tab"},
    {SDL_SCANCODE_BACKSPACE, "Backspace"},
    {SDL_SCANCODE_ESCAPE, "Escape"},
    {SDL_SCANCODE_CAPSLOCK, "CapsLock"},
    {SDL_SCANCODE_APPLICATION, "ContextMenu"},
    {SDL_SCANCODE_LSHIFT, "ShiftLeft"},
    {SDL_SCANCODE_RSHIFT, "ShiftRight"},
    {SDL_SCANCODE_LCTRL, "ControlLeft"},
    {SDL_SCANCODE_RCTRL, "ControlRight"},
    {SDL_SCANCODE_LALT, "AltLeft"},
    {SDL_SCANCODE_RALT, "AltRight"},
    {SDL_SCANCODE_MODE, "AltRight"},
    {SDL_SCANCODE_LGUI, "MetaLeft"},
    {SDL_SCANCODE_RGUI, "MetaRight"},
    {SDL_SCANCODE_UP, "ArrowUp"},
    {SDL_SCANCODE_DOWN, "ArrowDown"},
    {SDL_SCANCODE_LEFT, "ArrowLeft"},
    {SDL_SCANCODE_RIGHT, "ArrowRight"},
    {SDL_SCANCODE_INSERT, "Insert"},
    {SDL_SCANCODE_DELETE, "Delete"},
    {SDL_SCANCODE_HOME, "Home"},
    {SDL_SCANCODE_END, "End"},
    {SDL_SCANCODE_PAGEUP, "PageUp"},
    {SDL_SCANCODE_PAGEDOWN, "PageDown"},
    {SDL_SCANCODE_HELP, "Help"},
    {SDL_SCANCODE_PRINTSCREEN, "PrintScreen"},
    {SDL_SCANCODE_SCROLLLOCK, "ScrollLock"},
    {SDL_SCANCODE_PAUSE, "Pause"},
    {SDL_SCANCODE_NUMLOCKCLEAR, "NumLock"},
    {SDL_SCANCODE_0, "Digit0"},
    {SDL_SCANCODE_KP_0, "Numpad0"},
    {SDL_SCANCODE_KP_PLUS, "NumpadAdd"},
    {SDL_SCANCODE_KP_MINUS, "NumpadSubtract"},
    {SDL_SCANCODE_KP_MULTIPLY, "NumpadMultiply"},
    {SDL_SCANCODE_KP_DIVIDE, "NumpadDivide"},
    {SDL_SCANCODE_KP_PERIOD, "NumpadDecimal"},
    {SDL_SCANCODE_KP_COMMA, "NumpadComma"},
    {SDL_SCANCODE_KP_ENTER, "NumpadEnter"},
    {SDL_SCANCODE_KP_EQUALS, "NumpadEqual"},
    {SDL_SCANCODE_KP_BACKSPACE, "NumpadBackspace"},
    {SDL_SCANCODE_KP_CLEAR, "NumpadClear"},
    {SDL_SCANCODE_KP_LEFTPAREN, "NumpadParenLeft"},
    {SDL_SCANCODE_KP_RIGHTPAREN, "NumpadParenRight"},
    {SDL_SCANCODE_INTERNATIONAL4, "Convert"},
    {SDL_SCANCODE_INTERNATIONAL5, "NonConvert"},
    {SDL_SCANCODE_INTERNATIONAL2, "KanaMode"},
    {SDL_SCANCODE_VOLUMEUP, "AudioVolumeUp"},
    {SDL_SCANCODE_VOLUMEDOWN, "AudioVolumeDown"},
    {SDL_SCANCODE_MUTE, "AudioVolumeMute"},
    {SDL_SCANCODE_MEDIA_PLAY_PAUSE, "MediaPlayPause"},
    {SDL_SCANCODE_MEDIA_STOP, "MediaStop"},
    {SDL_SCANCODE_MEDIA_SELECT, "MediaSelect"},
    {SDL_SCANCODE_MEDIA_NEXT_TRACK, "MediaTrackNext"},
    {SDL_SCANCODE_MEDIA_PREVIOUS_TRACK, "MediaTrackPrevious"},
    {SDL_SCANCODE_AC_BACK, "BrowserBack"},
    {SDL_SCANCODE_AC_FORWARD, "BrowserForward"},
    {SDL_SCANCODE_AC_HOME, "BrowserHome"},
    {SDL_SCANCODE_AC_REFRESH, "BrowserRefresh"},
    {SDL_SCANCODE_AC_SEARCH, "BrowserSearch"},
    {SDL_SCANCODE_AC_STOP, "BrowserStop"},
    {SDL_SCANCODE_AC_BOOKMARKS, "BrowserFavorites"},
    {SDL_SCANCODE_MEDIA_EJECT, "Eject"},
    {SDL_SCANCODE_POWER, "Power"},
    {SDL_SCANCODE_SLEEP, "Sleep"},
    {SDL_SCANCODE_WAKE, "WakeUp"},
    {SDL_SCANCODE_AGAIN, "Again"},
    {SDL_SCANCODE_COPY, "Copy"},
    {SDL_SCANCODE_CUT, "Cut"},
    {SDL_SCANCODE_FIND, "Find"},
    {SDL_SCANCODE_EXECUTE, "Open"},
    {SDL_SCANCODE_PASTE, "Paste"},
    {SDL_SCANCODE_AC_PROPERTIES, "Props"},
    {SDL_SCANCODE_SELECT, "Select"},
    {SDL_SCANCODE_UNDO, "Undo"},
});

constexpr auto mouse_buttons = std::to_array<Named<std::uint8_t>>({
    {SDL_BUTTON_LEFT, "mouse_left"},
    {SDL_BUTTON_RIGHT, "mouse_right"},
    {SDL_BUTTON_MIDDLE, "mouse_middle"},
    {SDL_BUTTON_X1, "mouse_back"},
    {SDL_BUTTON_X2, "mouse_forward"},
});

constexpr auto pad_buttons = std::to_array<Named<SDL_GamepadButton>>({
    {SDL_GAMEPAD_BUTTON_SOUTH, "gamepad_south"},
    {SDL_GAMEPAD_BUTTON_EAST, "gamepad_east"},
    {SDL_GAMEPAD_BUTTON_WEST, "gamepad_west"},
    {SDL_GAMEPAD_BUTTON_NORTH, "gamepad_north"},
    {SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, "gamepad_l1"},
    {SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "gamepad_r1"},
    {SDL_GAMEPAD_BUTTON_BACK, "gamepad_select"},
    {SDL_GAMEPAD_BUTTON_START, "gamepad_start"},
    {SDL_GAMEPAD_BUTTON_LEFT_STICK, "gamepad_l3"},
    {SDL_GAMEPAD_BUTTON_RIGHT_STICK, "gamepad_r3"},
    {SDL_GAMEPAD_BUTTON_DPAD_UP, "gamepad_dpad_up"},
    {SDL_GAMEPAD_BUTTON_DPAD_DOWN, "gamepad_dpad_down"},
    {SDL_GAMEPAD_BUTTON_DPAD_LEFT, "gamepad_dpad_left"},
    {SDL_GAMEPAD_BUTTON_DPAD_RIGHT, "gamepad_dpad_right"},
});

template <class Code, std::size_t Count>
std::optional<InputButton> look_up(const std::array<Named<Code>, Count>& table, Code code) {
    const auto found = std::ranges::find(table, code, &Named<Code>::code);
    return found == table.end() ? std::nullopt : InputButton::named(found->name);
}

} // namespace

std::optional<InputButton> key_at(SDL_Scancode place) {
    for (const KeyRun& run : key_runs) {
        if (place < run.first || place > run.last) continue;
        const std::span<const InputButton> keys = InputButton::all_of(InputButton::Device::Keyboard);
        return std::ranges::find(keys, run.first_name, &InputButton::name)[place - run.first];
    }
    return look_up(other_keys, place);
}

std::optional<InputButton> mouse_button(std::uint8_t number) {
    return look_up(mouse_buttons, number);
}

std::optional<InputButton> pad_button(SDL_GamepadButton button) {
    return look_up(pad_buttons, button);
}

char32_t symbol_of(SDL_Keycode key) {
    const bool is_character = (key & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) == 0;
    return is_character && key >= SDLK_SPACE && key != SDLK_DELETE ? key : 0;
}

} // namespace troupe::platform
