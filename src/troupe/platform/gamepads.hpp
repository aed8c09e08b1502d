#pragma once

#include "troupe/platform/subsystem.hpp"
#include "troupe/platform/window_event.hpp"
#include "troupe/world/input.hpp"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_gamepad.h>

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace troupe::platform {

/// Opens gamepads as they are plugged in. Each takes the lowest free slot and keeps it until it is unplugged.
class Gamepads {
public:
    /// A stick at rest is seldom centred. The tilt grows from 0 at the edge of this circle.
    static constexpr double dead_zone = 0.15;
    /// A trigger is also a button. The gap keeps one that is held halfway from chattering.
    static constexpr double trigger_presses_at = 0.5;
    static constexpr double trigger_releases_at = 0.4;

    /// Appends what `event` means, if it is about a gamepad.
    void translate(const SDL_Event& event, std::vector<WindowEvent>& out);

private:
    struct Closer {
        void operator()(SDL_Gamepad* device) const { SDL_CloseGamepad(device); }
    };

    struct Slot {
        std::unique_ptr<SDL_Gamepad, Closer> device;
        /// 0 while it is free.
        SDL_JoystickID id = 0;
        /// By `GamepadAxis`: as the device has them, and as they were last passed on.
        std::array<double, gamepad_axis_count> raw{};
        std::array<double, gamepad_axis_count> told{};
        std::array<bool, 2> trigger_down{};
    };

    /// `Input::max_gamepads` if none has it.
    [[nodiscard]] std::size_t slot_of(SDL_JoystickID id) const;
    void plug(SDL_JoystickID id, std::vector<WindowEvent>& out);
    void move_stick(std::size_t pad, GamepadAxis x, GamepadAxis y, std::vector<WindowEvent>& out);
    void move_trigger(std::size_t pad, GamepadAxis axis, std::vector<WindowEvent>& out);
    void move(const SDL_GamepadAxisEvent& event, std::vector<WindowEvent>& out);
    void tell(std::size_t pad, GamepadAxis axis, double value, std::vector<WindowEvent>& out);

    /// A game can be played without it, so a failure is not reported.
    Subsystem sdl_{SDL_INIT_GAMEPAD};
    std::array<Slot, Input::max_gamepads> slots_;
};

} // namespace troupe::platform
