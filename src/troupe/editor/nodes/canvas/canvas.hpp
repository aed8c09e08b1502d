#pragma once

#include "troupe/editor/nodes/canvas/gesture.hpp"
#include "troupe/editor/ui/commands.hpp"

namespace troupe::editor::nodes {

/// What is dragged onto the canvas to get or set a variable: its name.
inline constexpr const char* variable_payload = "graph variable";

/// One graph on the screen, worked with the pointer and the keys.
class Canvas {
public:
    /// All three must outlive it.
    Canvas(Context& context, GraphDocument& document, const Catalog& catalog);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    [[nodiscard]] Board& board() { return board_; }
    /// One that is requested runs in the next `draw`.
    [[nodiscard]] Commands& commands() { return commands_; }

    /// Fills the current ImGui window.
    void draw(const Activity& activity, bool has_keys);

private:
    /// Calls off what was begun on a graph that has changed since.
    void follow_document();
    void follow_wheel();
    void follow_pan();
    void follow_left_button(bool is_hovered);
    void end_gesture();
    void accept_variable();
    void paint(const Activity& activity, const Hit& hovered);
    void explain(const Hit& hovered, const Activity& activity);
    void draw_popups();

    Board board_;
    Commands commands_;
    std::unique_ptr<Gesture> gesture_;
    bool is_dragging_ = false;
    std::uint64_t revision_seen_ = 0;
    /// Only ever compared.
    Hit last_hovered_;
    double hovered_since_ = 0;
};

} // namespace troupe::editor::nodes
