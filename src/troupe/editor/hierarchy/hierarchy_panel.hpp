#pragma once

#include "troupe/editor/hierarchy/outline.hpp"
#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/tree_row.hpp"

#include <functional>
#include <optional>
#include <string>

namespace troupe::editor {

class ScriptOutlines;

/// The tree of entities.
class HierarchyPanel {
public:
    /// `spawn_point` says where in the world a new root goes.
    HierarchyPanel(Context& context, ScriptOutlines& scripts, std::function<Vec3()> spawn_point)
        : context_(context), scripts_(scripts), spawn_point_(std::move(spawn_point)) {}

    /// Fills the current ImGui window.
    void draw();

    /// Each takes effect in the next `draw`.
    void open_add_menu(Entity parent) { adding_under_ = parent; }
    void begin_rename();
    void begin_search() { wants_search_ = true; }
    /// Every row that is listed.
    void select_all();

private:
    [[nodiscard]] Outline& outline() { return playing_ ? *playing_ : editing_; }
    void follow_workspace();
    void draw_header();
    void draw_row(std::size_t index);
    void draw_badges(Entity entity, const Provenance& provenance, const ui::TreeRowState& row);
    void draw_name_field(Entity entity, const ui::TreeRowState& row);
    void follow_click(std::size_t index, const ui::TreeRowState& row);
    void follow_keys();
    void select_from_anchor(std::size_t index);

    Context& context_;
    ScriptOutlines& scripts_;
    std::function<Vec3()> spawn_point_;

    Outline editing_;
    std::optional<Outline> playing_;
    std::uint64_t times_opened_ = 0;
    std::uint64_t selection_seen_ = 0;
    /// Where a selection with Shift starts.
    Entity anchor_;
    Entity reveal_;

    std::string search_;
    bool wants_search_ = false;
    bool wants_menu_ = false;
    std::optional<Entity> adding_under_;
    Entity add_parent_;

    Entity renaming_;
    std::string new_name_;
    bool is_rename_new_ = false;
};

} // namespace troupe::editor
