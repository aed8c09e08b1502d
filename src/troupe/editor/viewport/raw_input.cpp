#include "troupe/editor/viewport/raw_input.hpp"

namespace troupe::editor::viewport {

void RawInput::hear(const WindowEvent& event) {
    if (const auto* press = std::get_if<window_event::Button>(&event)) {
        down_[press->button.index()] = press->down;
        if (press->down && press->button.name() == "mouse_right") motion_ = {};
    } else if (const auto* moved = std::get_if<window_event::PointerMoved>(&event)) {
        pointer_ = {moved->x, moved->y};
        motion_ += {moved->dx, moved->dy};
    } else if (const auto* focus = std::get_if<window_event::Focus>(&event); focus != nullptr && !focus->gained) {
        down_.reset();
    }
}

bool RawInput::is_down(std::string_view key) const {
    return down_[InputButton::named(key).value().index()];
}

} // namespace troupe::editor::viewport
