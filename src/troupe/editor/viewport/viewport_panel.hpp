#pragma once

#include "troupe/base/math.hpp"
#include "troupe/editor/ui/context.hpp"

#include <memory>

namespace troupe {
class Gpu;
} // namespace troupe

namespace troupe::editor {

/// The picture of the scene or of the game, with its tools.
class ViewportPanel {
public:
    /// Both must outlive it.
    ViewportPanel(Context& context, Gpu& gpu);
    ~ViewportPanel();
    ViewportPanel(const ViewportPanel&) = delete;
    ViewportPanel& operator=(const ViewportPanel&) = delete;

    /// Is offered each event before the rest of the editor. True if it is the playing game's alone.
    [[nodiscard]] bool give_to_game(const WindowEvent& event);
    /// The game plays on, and hears nothing until it is clicked.
    void withhold_from_game();
    /// Fills the current ImGui window, its own bar of tabs and tools included.
    void draw();

    void frame_selection();
    /// Where in the world something new should be put, so that the user sees it.
    [[nodiscard]] Vec3 spawn_point();
    /// Whether the next frame will differ although nobody does anything.
    [[nodiscard]] bool is_changing() const;
    /// Whether the keys are its own now: the game has the focus, the camera is flying, or something is being dragged.
    [[nodiscard]] bool owns_keyboard() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::editor
