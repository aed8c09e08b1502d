#pragma once

#include "troupe/editor/nodes/canvas/board.hpp"
#include "troupe/editor/nodes/document/variables.hpp"
#include "troupe/editor/nodes/sheet/activity.hpp"

namespace troupe::editor::nodes {

/// A graph's variables and problems.
class SideBar {
public:
    /// `board` must outlive it, and any dialog that it opens.
    explicit SideBar(Board& board) : board_(board) {}

    /// Fills the current ImGui window.
    void draw(const Activity& activity);

private:
    void draw_variable(const Variable& variable, const Activity& activity);
    void draw_variable_menu(const Variable& variable);
    /// For a new variable if there is none.
    void ask_for_name(std::optional<Variable> variable);
    void draw_problems(const Activity& activity);

    Board& board_;
    std::vector<Variable> variables_;
    std::optional<std::uint64_t> revision_;
};

} // namespace troupe::editor::nodes
