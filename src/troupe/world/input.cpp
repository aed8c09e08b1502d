#include "troupe/world/input.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace troupe {
namespace {

using Device = InputButton::Device;

std::vector<InputButton> buttons_named(std::initializer_list<std::string_view> names) {
    std::vector<InputButton> buttons;
    for (const std::string_view name : names) buttons.push_back(InputButton::named(name).value());
    return buttons;
}

std::size_t slot_of(InputButton button, std::size_t pad) {
    return button.device() == Device::Gamepad ? pad : 0;
}

} // namespace

InputMap InputMap::defaults() {
    return {.buttons = {{"jump", buttons_named({"Space"})},
                        {"sprint", buttons_named({"ShiftLeft"})},
                        {"interact", buttons_named({"KeyE"})},
                        {"primary", buttons_named({"mouse_left"})},
                        {"secondary", buttons_named({"mouse_right"})}},
            .axes = {{"move",
                      {.left = buttons_named({"KeyA", "ArrowLeft"}),
                       .right = buttons_named({"KeyD", "ArrowRight"}),
                       .down = buttons_named({"KeyS", "ArrowDown"}),
                       .up = buttons_named({"KeyW", "ArrowUp"}),
                       .x = GamepadAxis::LeftX,
                       .y = GamepadAxis::LeftY}},
                     {"look", {.x = GamepadAxis::RightX, .y = GamepadAxis::RightY}}}};
}

void Input::press(InputButton button, std::size_t pad) {
    const std::size_t slot = slot_of(button, pad);
    if (slot >= max_gamepads || down_[slot][button.index()]) return;
    if (button.device() == Device::Gamepad) connect_gamepad(pad);
    down_[slot].set(button.index());
    for (Recent& period : recent_) period.pressed[slot].set(button.index());
}

void Input::release(InputButton button, std::size_t pad) {
    const std::size_t slot = slot_of(button, pad);
    if (slot >= max_gamepads || !down_[slot][button.index()]) return;
    down_[slot].reset(button.index());
    for (Recent& period : recent_) period.released[slot].set(button.index());
}

void Input::release_all() {
    for (std::size_t slot = 0; slot < max_gamepads; ++slot) {
        for (Recent& period : recent_) period.released[slot] |= down_[slot];
        down_[slot].reset();
    }
}

void Input::move_mouse_to(InputVector position) {
    if (!std::isfinite(position.x) || !std::isfinite(position.y)) return;
    move_mouse_by({position.x - mouse_.x, position.y - mouse_.y});
    // The difference, added again, may be off by a rounding.
    if (!cursor_locked) mouse_ = position;
}

void Input::move_mouse_by(InputVector motion) {
    if (!std::isfinite(motion.x) || !std::isfinite(motion.y)) return;
    for (Recent& period : recent_) period.motion = {period.motion.x + motion.x, period.motion.y + motion.y};
    if (!cursor_locked) mouse_ = {mouse_.x + motion.x, mouse_.y + motion.y};
}

void Input::place_mouse(InputVector position) {
    if (std::isfinite(position.x) && std::isfinite(position.y) && !cursor_locked) mouse_ = position;
}

void Input::scroll(double steps) {
    if (!std::isfinite(steps)) return;
    for (Recent& period : recent_) period.scroll += steps;
}

void Input::set_axis(GamepadAxis axis, double value, std::size_t pad) {
    if (pad >= max_gamepads || !std::isfinite(value)) return;
    connect_gamepad(pad);
    axes_[pad].at(std::to_underlying(axis)) = std::clamp(value, axis < GamepadAxis::LeftTrigger ? -1.0 : 0.0, 1.0);
}

void Input::connect_gamepad(std::size_t pad) {
    if (pad < max_gamepads) connected_.set(pad);
}

void Input::disconnect_gamepad(std::size_t pad) {
    if (pad >= max_gamepads) return;
    for (const InputButton button : InputButton::all_of(Device::Gamepad)) release(button, pad);
    axes_[pad] = {};
    connected_.reset(pad);
}

Input::State Input::state(InputButton button, Since since, std::size_t pad) const {
    const std::size_t slot = slot_of(button, pad);
    if (slot >= max_gamepads) return {};
    const std::size_t bit = button.index();
    return {down_[slot][bit], recent(since).pressed[slot][bit], recent(since).released[slot][bit]};
}

Input::State Input::state(std::span<const InputButton> buttons, Since since) const {
    State all;
    for (const InputButton button : buttons) {
        const std::size_t slots = button.device() == Device::Gamepad ? max_gamepads : 1;
        for (std::size_t slot = 0; slot < slots; ++slot) {
            const State one = state(button, since, slot);
            if (one.pressed && !one.just_pressed) return {.pressed = true};
            all.pressed = all.pressed || one.pressed;
            all.just_pressed = all.just_pressed || one.just_pressed;
            all.just_released = all.just_released || one.just_released;
        }
    }
    return all;
}

InputVector Input::tilt(const AxisBinding& binding) const {
    const auto along = [&](std::span<const InputButton> less, std::span<const InputButton> more,
                           std::optional<GamepadAxis> stick) {
        double sum = (state(more).pressed ? 1 : 0) - (state(less).pressed ? 1 : 0);
        for (std::size_t pad = 0; stick && pad < max_gamepads; ++pad) sum += axis(*stick, pad);
        return std::clamp(sum, -1.0, 1.0);
    };
    const double x = along(binding.left, binding.right, binding.x);
    const double y = along(binding.down, binding.up, binding.y);
    const double excess = std::max(std::sqrt((x * x) + (y * y)), 1.0);
    return {x / excess, y / excess};
}

double Input::axis(GamepadAxis axis, std::size_t pad) const {
    return pad < max_gamepads ? axes_[pad].at(std::to_underlying(axis)) : 0;
}

std::size_t Input::first_gamepad() const {
    std::size_t pad = 0;
    while (pad < max_gamepads && !connected_[pad]) ++pad;
    return pad;
}

void Input::end(Since period) {
    recent_.at(std::to_underlying(period)) = {};
}

} // namespace troupe
