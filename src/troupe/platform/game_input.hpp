#pragma once

#include "troupe/platform/window_event.hpp"
#include "troupe/render/view.hpp"
#include "troupe/world/overlay.hpp"

namespace troupe {

class Input;

/// Where in a window the game's picture is.
struct GameArea {
    PixelPoint corner;
    PixelSize size;

    /// The largest area of the game's shape in the middle of this one.
    [[nodiscard]] GameArea fitted_to(Resolution resolution) const;
};

/// Gives scripts the event, with the pointer in the pixels of the game's resolution. A locked cursor's motion is
/// not scaled. Losing the focus lets go of every button and stick.
void feed_input(Input& input, const WindowEvent& event, const GameArea& area, Resolution resolution);

} // namespace troupe
