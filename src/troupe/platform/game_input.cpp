#include "troupe/platform/game_input.hpp"

#include "troupe/world/input.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

struct InputFeeder {
    Input& input;
    const GameArea& area;
    Resolution resolution;

    void operator()(const window_event::Button& event) const {
        event.down ? input.press(event.button, event.pad) : input.release(event.button, event.pad);
    }
    void operator()(const window_event::PointerMoved& event) const {
        // Looking around must feel the same in a window of any size.
        if (input.cursor_locked) {
            input.move_mouse_by({event.dx, event.dy});
            return;
        }
        const double across = static_cast<double>(resolution.width) / area.size.width;
        const double down = static_cast<double>(resolution.height) / area.size.height;
        input.move_mouse_by({event.dx * across, event.dy * down});
        input.place_mouse({(event.x - area.corner.x) * across, (event.y - area.corner.y) * down});
    }
    void operator()(const window_event::Wheel& event) const { input.scroll(event.y); }
    void operator()(const window_event::PadAxis& event) const { input.set_axis(event.axis, event.value, event.pad); }
    void operator()(const window_event::PadPlugged& event) const {
        event.connected ? input.connect_gamepad(event.pad) : input.disconnect_gamepad(event.pad);
    }
    void operator()(const window_event::Focus& event) const {
        if (event.gained) return;
        input.release_all();
        for (std::size_t pad = 0; pad < Input::max_gamepads; ++pad) {
            for (std::uint8_t axis = 0; input.is_connected(pad) && axis < gamepad_axis_count; ++axis) {
                input.set_axis(GamepadAxis{axis}, 0, pad);
            }
        }
    }
    void operator()(const window_event::Keystroke& /*event*/) const {}
    void operator()(const window_event::Text& /*event*/) const {}
    void operator()(const window_event::PointerLeft& /*event*/) const {}
    void operator()(const window_event::CloseRequested& /*event*/) const {}
};

} // namespace

GameArea GameArea::fitted_to(Resolution resolution) const {
    const double width = std::max(resolution.width, 1U);
    const double height = std::max(resolution.height, 1U);
    const double zoom = std::min(size.width / width, size.height / height);
    const auto whole = [](double pixels) { return std::max(static_cast<std::uint32_t>(std::lround(pixels)), 1U); };
    const auto margin = [](std::uint32_t outer, std::uint32_t inner) {
        return std::floor(static_cast<float>(outer - std::min(outer, inner)) / 2);
    };
    const PixelSize fitted{whole(width * zoom), whole(height * zoom)};
    return {{corner.x + margin(size.width, fitted.width), corner.y + margin(size.height, fitted.height)}, fitted};
}

void feed_input(Input& input, const WindowEvent& event, const GameArea& area, Resolution resolution) {
    std::visit(InputFeeder{input, area, resolution}, event);
}

} // namespace troupe
