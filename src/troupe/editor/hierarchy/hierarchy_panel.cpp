#include "troupe/editor/hierarchy/hierarchy_panel.hpp"

#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/actions/script_outlines.hpp"
#include "troupe/editor/hierarchy/add_menu.hpp"
#include "troupe/editor/hierarchy/row_drops.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/visibility.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace troupe::editor {
namespace {

constexpr float badge_width = 21;

/// The area of the badge that is `count` places from the right end of a row.
ImRect badge_area(const ui::TreeRowState& row, int count) {
    const float right = row.max.x - px(2) - (static_cast<float>(count) * px(badge_width));
    return {{right - px(badge_width), row.min.y}, {right, row.max.y}};
}

} // namespace

void HierarchyPanel::begin_rename() {
    renaming_ = reveal_ = context_.workspace.selection().primary();
    new_name_ = context_.workspace.app().scene().name_of(renaming_);
    is_rename_new_ = true;
}

void HierarchyPanel::select_all() {
    Selection& selection = context_.workspace.selection();
    selection.set(outline().rows() | std::views::transform(&Outline::Row::entity) | std::ranges::to<std::vector>());
    selection_seen_ = selection.revision();
}

void HierarchyPanel::follow_workspace() {
    Workspace& workspace = context_.workspace;
    SceneEdits& edits = workspace.edits();
    if (std::exchange(times_opened_, workspace.times_opened()) != workspace.times_opened()) editing_ = {};
    if (workspace.play_state() == PlayState::Stopped) {
        playing_.reset();
    } else if (!playing_) {
        playing_.emplace().open_like(editing_, edits);
    }
    const Scene& scene = edits.app().scene();
    const Selection& selection = workspace.selection();
    const bool was_selected_elsewhere = std::exchange(selection_seen_, selection.revision()) != selection.revision();
    if (was_selected_elsewhere) anchor_ = reveal_ = selection.primary();
    for (Entity above = scene.parent_of(reveal_); above; above = scene.parent_of(above))
        outline().set_open(above, true);
    if (renaming_ != selection.primary()) renaming_ = {};
    outline().update(edits, search_, workspace.play_state() == PlayState::Playing && !reveal_);
}

void HierarchyPanel::draw_header() {
    ui::begin_header();
    ui::tab(icon::list_tree, "Hierarchy", true);
    ui::align_right(px(68));
    ImGui::BeginDisabled(context_.workspace.load_error() != nullptr);
    if (ui::button("Add", ui::Tone::Plain, px(68), icon::plus)) adding_under_ = Entity{};
    ImGui::EndDisabled();
    ui::tooltip("Add an entity", context_.commands.find("Add Entity…").shortcuts.front());
    if (adding_under_) {
        add_parent_ = *std::exchange(adding_under_, std::nullopt);
        ui::open_below("add");
    }
    ui::end_header();

    Workspace& workspace = context_.workspace;
    if (const auto prefab = ui::picker("add", "Search prefabs", [&] { return prefab_choices(workspace.app()); })) {
        search_.clear();
        const std::optional<Vec3> point = add_parent_ ? std::nullopt : std::optional{spawn_point_()};
        context_.succeeded(add_prefab(workspace, *prefab, {add_parent_}, point));
    }
    ImGui::SetCursorPos({px(7), ImGui::GetCursorPosY() + px(7)});
    if (std::exchange(wants_search_, false)) ImGui::SetKeyboardFocusHere();
    ui::search_field(search_, "Search entities", -px(7));
}

void HierarchyPanel::draw() {
    draw_header();
    follow_workspace();
    follow_keys();
    const std::optional<std::size_t> reveal = reveal_ ? outline().row_of(std::exchange(reveal_, {})) : std::nullopt;
    ui::begin_rows(outline().rows().size(), reveal, [this](std::size_t index) { draw_row(index); });
    if (outline().rows().empty()) {
        ui::placeholder(search_.empty() ? icon::list_tree : icon::search,
                        search_.empty() ? "No entities" : "No name matches");
    }
    const bool clicked = ui::rest_of_rows();
    accept_drop_at_end(context_);
    const bool asks_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    if (clicked || asks_menu) context_.workspace.selection().clear();
    ImGui::EndChild();

    if (std::exchange(wants_menu_, false) || asks_menu) ImGui::OpenPopup("menu");
    if (!ui::begin_popup("menu")) return;
    if (const ui::Scope scope{"Menu"}; context_.workspace.selection().empty()) {
        context_.commands.draw_menu({"Add Entity…", "Paste"});
    } else {
        context_.commands.draw_menu({"Add Child…", "", "Cut", "Copy", "Paste", "Duplicate", "Rename", "Delete", "",
                                     "Save as Prefab…", "Open Prefab", "Unpack Prefab", "", "Frame Selection"});
    }
    ImGui::EndPopup();
}

void HierarchyPanel::draw_row(std::size_t index) {
    const Outline::Row listed = outline().rows()[index];
    const Entity entity = listed.entity;
    SceneEdits& edits = context_.workspace.edits();
    const Scene& scene = edits.app().scene();
    const Provenance provenance = edits.provenance_of(entity);
    const std::string_view name = scene.name_of(entity);

    ui::TreeRow row{.label = name.empty() ? "(no name)" : name,
                    .detail = search_.empty() ? "" : scene.name_of(scene.parent_of(entity)),
                    .symbol = symbol_of_entity(scene, entity),
                    .depth = listed.depth,
                    .is_selected = context_.workspace.selection().contains(entity),
                    .reserved = 2 * px(badge_width)};
    if (listed.has_children) row.is_open = outline().is_open(entity);
    if (!prefab_file(edits.app(), provenance.prefab).empty()) {
        row.symbol = {icon::package, palette::prefab};
        row.color = palette::prefab;
    }
    if (provenance.instance) row.color = with_alpha(palette::prefab, 0.6F);
    if (name.empty() || !scene.is_alive(entity) || !is_visible_in_tree(scene, entity)) row.color = palette::faint;
    if (entity == renaming_) row.color = 0;

    ImGui::PushID(static_cast<int>(std::hash<Entity>{}(entity)));
    const ui::TreeRowState state = ui::tree_row(row);
    if (scene.is_alive(entity)) {
        follow_click(index, state);
        drag_entities(context_);
        accept_drop_on(context_, entity, state, row.is_open.value_or(false));
        const ui::Scope scope{row.label};
        draw_badges(entity, provenance, state);
    }
    if (entity == renaming_) draw_name_field(entity, state);
    ImGui::PopID();
}

void HierarchyPanel::draw_badges(Entity entity, const Provenance& provenance, const ui::TreeRowState& row) {
    const Scene& scene = context_.workspace.app().scene();
    const bool visible = scene.get<Node>(entity)->visible;
    const ImRect eye = badge_area(row, 0);
    ui::mark("Visible", eye.Min, eye.Max);
    if (!visible || (row.is_hovered && !provenance.instance)) {
        ui::paint_icon(eye.GetCenter(), visible ? icon::eye : icon::eye_off, visible ? palette::dim : palette::faint);
    }
    const Diagnostic* error = scripts_.error_of(entity);
    const Diagnostic* problem = error == nullptr && !provenance.problems.empty() ? provenance.problems.data() : error;
    if (problem == nullptr) return;
    const ImRect badge = badge_area(row, 1);
    ui::mark("Problem", badge.Min, badge.Max);
    ui::paint_icon(badge.GetCenter(), error != nullptr ? icon::circle_alert : icon::triangle_alert,
                   error != nullptr ? palette::error : palette::warning);
    ui::tooltip(sentence_of(*problem));
}

void HierarchyPanel::draw_name_field(Entity entity, const ui::TreeRowState& row) {
    const ImVec2 next_row = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({row.label_x - px(4), row.min.y});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), (row.max.y - row.min.y - ImGui::GetFontSize()) / 2});
    if (std::exchange(is_rename_new_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (ImGui::IsItemDeactivated()) {
        renaming_ = {};
        // At once, so that a shortcut which has ended the typing sees the new name.
        if (new_name_ != context_.workspace.app().scene().name_of(entity)) {
            context_.succeeded(context_.workspace.edits().rename(entity, new_name_));
        }
    }
    ImGui::SetCursorScreenPos(next_row);
    ImGui::Dummy({0, 0});
}

void HierarchyPanel::follow_click(std::size_t index, const ui::TreeRowState& row) {
    const Entity entity = outline().rows()[index].entity;
    Selection& selection = context_.workspace.selection();
    const ImGuiIO& io = ImGui::GetIO();
    if (row.toggled) outline().set_open(entity, !outline().is_open(entity));
    if (badge_area(row, 0).Contains(io.MouseClickedPos[ImGuiMouseButton_Left]) && (row.pressed || row.released)) {
        if (row.released) return;
        context_.commands.defer([this, entity] {
            const App& app = context_.workspace.app();
            const ron::Value other = ron::Value::boolean(!app.scene().get<Node>(entity)->visible);
            context_.succeeded(context_.workspace.edits().set(entity, *app.types().find<Node>(), "visible", other));
        });
        return;
    }
    const bool asks_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    wants_menu_ |= asks_menu;
    if (row.double_clicked && io.KeyMods == 0) context_.commands.request("Frame Selection");
    // A press on a selected row may start a drag of the whole selection, so only its release narrows that.
    const bool narrows = selection.contains(entity) ? row.released && io.KeyMods == 0 : row.pressed || asks_menu;
    if (row.pressed && io.KeyShift) {
        select_from_anchor(index);
    } else if (row.pressed && io.KeyCtrl) {
        selection.toggle(anchor_ = entity);
    } else if (narrows) {
        selection.set(anchor_ = entity);
    } else {
        return;
    }
    selection_seen_ = selection.revision();
}

void HierarchyPanel::select_from_anchor(std::size_t index) {
    const std::span<const Outline::Row> rows = outline().rows();
    std::vector<Entity> run;
    std::size_t row = outline().row_of(anchor_).value_or(index);
    for (; row != index; row < index ? ++row : --row) run.push_back(rows[row].entity);
    run.push_back(rows[index].entity);
    context_.workspace.selection().set(run);
}

void HierarchyPanel::follow_keys() {
    const std::span<const Outline::Row> rows = outline().rows();
    const bool has_keys = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows | ImGuiFocusedFlags_NoPopupHierarchy);
    if (!has_keys || ImGui::IsAnyItemActive() || rows.empty()) return;
    const int down = int{ImGui::IsKeyPressed(ImGuiKey_DownArrow)} - int{ImGui::IsKeyPressed(ImGuiKey_UpArrow)};
    const int right = int{ImGui::IsKeyPressed(ImGuiKey_RightArrow)} - int{ImGui::IsKeyPressed(ImGuiKey_LeftArrow)};
    if (down == 0 && right == 0) return;

    Selection& selection = context_.workspace.selection();
    const std::optional<std::size_t> current = outline().row_of(selection.primary());
    std::size_t next = 0;
    if (current) {
        const Outline::Row& row = rows[*current];
        if (right != 0 && row.has_children && outline().is_open(row.entity) != (right > 0)) {
            return outline().set_open(row.entity, right > 0);
        }
        next = *current;
        if (right < 0) next = outline().row_of(context_.workspace.app().scene().parent_of(row.entity)).value_or(next);
        if (down > 0 || (right > 0 && row.has_children)) next = std::min(next + 1, rows.size() - 1);
        if (down < 0 && next > 0) --next;
    }
    reveal_ = rows[next].entity;
    if (!ImGui::GetIO().KeyShift) anchor_ = reveal_;
    select_from_anchor(next);
    selection_seen_ = selection.revision();
}

} // namespace troupe::editor
