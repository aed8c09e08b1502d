#pragma once

#include "troupe/world/input_names.hpp"

#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_keycode.h>
#include <SDL3/SDL_scancode.h>

#include <cstdint>
#include <optional>

namespace troupe::platform {

/// Each gives nothing for what Troupe has no name for.
[[nodiscard]] std::optional<InputButton> key_at(SDL_Scancode place);
[[nodiscard]] std::optional<InputButton> mouse_button(std::uint8_t number);
[[nodiscard]] std::optional<InputButton> pad_button(SDL_GamepadButton button);

/// The character that the key types, or 0.
[[nodiscard]] char32_t symbol_of(SDL_Keycode key);

} // namespace troupe::platform
