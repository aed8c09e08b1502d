#pragma once

#include "troupe/editor/viewport/raw_input.hpp"
#include "troupe/editor/viewport/stage.hpp"
#include "troupe/platform/game_input.hpp"
#include "troupe/world/input.hpp"

#include <bitset>

namespace troupe::editor::viewport {

/// The game's own picture, and who gets the input while it plays.
class GameTab {
public:
    /// Both must outlive it.
    GameTab(Context& context, const RawInput& input) : context_(&context), input_(&input) {}

    void draw(Stage& stage, const GameArea& area);
    /// For a frame in which the other tab fills the area.
    void hide(const GameArea& area);

    /// True if the event is the game's alone. A release never is, so nothing that was pressed can stick in the editor.
    [[nodiscard]] bool take(const WindowEvent& event);
    /// Tells a new game of the gamepads that were there before it.
    void begin_game();
    void end_game() { has_focus_ = false; }
    /// Losing it lets go of all that the game holds. A game that is stopped cannot have it.
    void set_focus(bool focused);

    [[nodiscard]] bool has_focus() const { return has_focus_; }
    [[nodiscard]] bool wants_pointer() const;

private:
    /// Null unless a game is under way.
    [[nodiscard]] Input* game_input() const;
    [[nodiscard]] Resolution resolution() const;
    [[nodiscard]] bool take_press(const window_event::Button& press);
    void feed(const WindowEvent& event) const;

    Context* context_;
    const RawInput* input_;
    /// With the bars around the picture.
    GameArea area_;
    std::bitset<Input::max_gamepads> pads_;
    bool has_focus_ = false;
    /// Whether it was drawn in the last frame, with no menu open.
    bool is_clickable_ = false;
};

} // namespace troupe::editor::viewport
