#pragma once

#include "troupe/render/view.hpp"

#include <memory>
#include <optional>
#include <string_view>

namespace troupe {

/// A line of text and a bar, in the middle of the window's framebuffer. It reads no world, so it can be drawn while one
/// is half made. An OpenGL context must be current whenever it is made, used or destroyed.
class ProgressPanel {
public:
    ProgressPanel();
    ~ProgressPanel();
    ProgressPanel(const ProgressPanel&) = delete;
    ProgressPanel& operator=(const ProgressPanel&) = delete;

    /// Fills the window, for when there is no picture to draw over.
    static void draw_backdrop(PixelSize window);
    /// Without a fraction, a short piece of the bar moves on at each call.
    void draw(std::string_view text, std::optional<float> fraction, PixelSize window);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
