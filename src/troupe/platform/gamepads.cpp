#include "troupe/platform/gamepads.hpp"

#include "troupe/platform/key_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::platform {

static_assert(SDL_GAMEPAD_AXIS_LEFTY == std::to_underlying(GamepadAxis::LeftY) &&
              SDL_GAMEPAD_AXIS_RIGHT_TRIGGER == std::to_underlying(GamepadAxis::RightTrigger));

void Gamepads::translate(const SDL_Event& event, std::vector<WindowEvent>& out) {
    switch (event.type) {
    case SDL_EVENT_GAMEPAD_ADDED: plug(event.gdevice.which, out); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (const std::size_t pad = slot_of(event.gdevice.which); pad < slots_.size()) {
            slots_[pad] = {};
            out.emplace_back(window_event::PadPlugged{.connected = false, .pad = pad});
        }
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: {
        const std::size_t pad = slot_of(event.gbutton.which);
        const std::optional<InputButton> button = pad_button(static_cast<SDL_GamepadButton>(event.gbutton.button));
        if (button && pad < slots_.size()) {
            out.emplace_back(window_event::Button{.button = *button, .down = event.gbutton.down, .pad = pad});
        }
        break;
    }
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: move(event.gaxis, out); break;
    default: break;
    }
}

std::size_t Gamepads::slot_of(SDL_JoystickID id) const {
    return static_cast<std::size_t>(std::ranges::find(slots_, id, &Slot::id) - slots_.begin());
}

void Gamepads::plug(SDL_JoystickID id, std::vector<WindowEvent>& out) {
    const std::size_t pad = slot_of(0);
    if (pad == slots_.size() || slot_of(id) < slots_.size()) return;
    Slot& slot = slots_[pad];
    slot.device.reset(SDL_OpenGamepad(id));
    if (!slot.device) return;
    slot.id = id;
    SDL_SetGamepadPlayerIndex(slot.device.get(), static_cast<int>(pad));
    out.emplace_back(window_event::PadPlugged{.pad = pad});
}

void Gamepads::move(const SDL_GamepadAxisEvent& event, std::vector<WindowEvent>& out) {
    using enum GamepadAxis;
    const std::size_t pad = slot_of(event.which);
    if (pad == slots_.size() || event.axis >= gamepad_axis_count) return;
    slots_[pad].raw[event.axis] = std::max(static_cast<double>(event.value) / SDL_JOYSTICK_AXIS_MAX, -1.0);
    switch (const GamepadAxis axis{event.axis}) {
    case LeftX:
    case LeftY: move_stick(pad, LeftX, LeftY, out); break;
    case RightX:
    case RightY: move_stick(pad, RightX, RightY, out); break;
    case LeftTrigger:
    case RightTrigger: move_trigger(pad, axis, out); break;
    }
}

void Gamepads::move_stick(std::size_t pad, GamepadAxis x, GamepadAxis y, std::vector<WindowEvent>& out) {
    const double right = slots_[pad].raw[std::to_underlying(x)];
    const double up = 0 - slots_[pad].raw[std::to_underlying(y)];
    const double length = std::hypot(right, up);
    const bool is_at_rest = length <= dead_zone;
    const double gain = is_at_rest ? 0 : (std::min(length, 1.0) - dead_zone) / (1 - dead_zone) / length;
    tell(pad, x, is_at_rest ? 0 : right * gain, out);
    tell(pad, y, is_at_rest ? 0 : up * gain, out);
}

void Gamepads::move_trigger(std::size_t pad, GamepadAxis axis, std::vector<WindowEvent>& out) {
    const double pull = slots_[pad].raw[std::to_underlying(axis)];
    tell(pad, axis, pull, out);

    const bool is_left = axis == GamepadAxis::LeftTrigger;
    bool& down = slots_[pad].trigger_down[is_left ? 0 : 1];
    if (down == (pull >= (down ? trigger_releases_at : trigger_presses_at))) return;
    down = !down;
    if (const std::optional<InputButton> button = InputButton::named(is_left ? "gamepad_l2" : "gamepad_r2")) {
        out.emplace_back(window_event::Button{.button = *button, .down = down, .pad = pad});
    }
}

void Gamepads::tell(std::size_t pad, GamepadAxis axis, double value, std::vector<WindowEvent>& out) {
    if (std::exchange(slots_[pad].told[std::to_underlying(axis)], value) == value) return;
    out.emplace_back(window_event::PadAxis{.axis = axis, .value = value, .pad = pad});
}

} // namespace troupe::platform
