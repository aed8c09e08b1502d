#include "troupe/editor/nodes/side_bar.hpp"

#include "troupe/editor/inspector/controls.hpp"
#include "troupe/editor/nodes/canvas/canvas.hpp"
#include "troupe/editor/nodes/document/literal_text.hpp"
#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/dialogs.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/tree_row.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <format>
#include <ranges>
#include <utility>

namespace troupe::editor::nodes {
namespace {

constexpr std::size_t most_problems_listed = 50;

void side_heading(std::string_view text) {
    const ui::UseFont font{ui::Face::Strong, 0.9F};
    ImGui::AlignTextToFramePadding();
    ui::label(text, palette::dim);
}

void side_hint(std::string_view text) {
    const ui::UseFont font{ui::Face::Regular, 0.9F};
    ui::paragraph(text, palette::faint);
}

/// True if it was clicked.
bool problem_row(const Diagnostic& problem) {
    const bool is_error = problem.severity == Severity::Error;
    const ui::UseFont font{ui::Face::Regular, 0.9F};
    ImGui::BeginGroup();
    ui::label(is_error ? icon::circle_alert : icon::triangle_alert, is_error ? palette::error : palette::warning);
    ImGui::SameLine();
    ImGui::BeginGroup();
    if (!problem.node.empty()) ui::label(problem.node, palette::prefab);
    ui::paragraph(sentence_of(problem), palette::dim);
    ImGui::EndGroup();
    ImGui::EndGroup();
    ui::mark(problem.message);
    if (ImGui::IsItemHovered() && !problem.node.empty()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return ImGui::IsItemClicked();
}

} // namespace

void SideBar::draw(const Activity& activity) {
    const std::uint64_t revision = board_.document.revision();
    if (std::exchange(revision_, revision) != revision) variables_ = variables_of(board_.graph());
    side_heading("Variables");
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - px(18));
    if (ui::icon_button({.icon = icon::plus, .label = "Add Variable"})) ask_for_name(std::nullopt);
    if (variables_.empty()) side_hint("A variable keeps a value from one event to the next.");
    for (const Variable& variable : variables_) draw_variable(variable, activity);
    draw_problems(activity);
}

void SideBar::draw_variable(const Variable& variable, const Activity& activity) {
    const ui::Scope variables{"Variables"};
    const ui::Scope scope{variable.name};
    const Symbol symbol{icon::variable, color_of(graph::type_of(variable.first_value.value_or(Literal{})))};
    const float value_width = px(76);
    const bool is_clicked = ImGui::InvisibleButton(
        "name", {std::max(ImGui::GetContentRegionAvail().x - value_width - px(6), 1.0F), ImGui::GetFrameHeight()});
    const ImRect name{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ui::mark("Name");
    ui::tooltip("Drag it onto the canvas to get or set it");
    if (ImGui::IsItemHovered()) ImGui::GetWindowDrawList()->AddRectFilled(name.Min, name.Max, palette::hovered, px(4));
    ui::paint_icon({name.Min.x + px(11), name.GetCenter().y}, symbol.icon, symbol.color);
    ui::paint_text({name.Min.x + px(24), name.Min.y}, name.Max, variable.name);
    if (is_clicked) {
        board_.reveal(variable.uses.front());
        board_.selection().nodes.insert_range(variable.uses);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(variable_payload, variable.name.c_str(), variable.name.size() + 1);
        ui::drag_preview(symbol, variable.name);
        ImGui::EndDragDropSource();
    }
    draw_variable_menu(variable);

    ImGui::SameLine();
    if (const std::optional<std::string> now = activity.value_of_variable(variable.name)) {
        ImGui::Dummy({value_width, name.GetHeight()});
        ui::paint_text({ImGui::GetItemRectMin().x + px(7), name.Min.y}, ImGui::GetItemRectMax(), *now, ink::lit);
        ui::mark("Now: " + *now);
        return ui::tooltip(*now);
    }
    ImGui::SetNextItemWidth(value_width);
    const std::string first = variable.first_value ? field_text(*variable.first_value, DataType::Any) : "";
    if (const std::optional<std::string> typed = ui::text_control("Value", first, "nil")) {
        board_.edit("Set " + variable.name, [&](NodeGraph& graph, GraphSelection&) {
            return set_first_value(graph, variable.name,
                                   typed->empty() ? Literal{} : *parse_field(*typed, DataType::Any));
        });
    }
    ui::tooltip("Its first value, which a SetVariable after OnStart gives it");
}

void SideBar::draw_variable_menu(const Variable& variable) {
    if (!ui::begin_popup("menu")) return;
    if (ui::menu_item({.icon = icon::pencil, .label = "Rename…"})) ask_for_name(variable);
    if (ui::menu_item({.icon = icon::trash, .label = "Delete"})) {
        board_.edit("Delete " + variable.name,
                    [&](NodeGraph& graph, GraphSelection&) { return remove_variable(graph, variable); });
    }
    ImGui::EndPopup();
}

void SideBar::ask_for_name(std::optional<Variable> variable) {
    const auto take = [this, variable](const std::string& name) {
        return board_.document.edit(variable ? "Rename" : "Add " + name, [&](NodeGraph& graph, GraphSelection&) {
            return variable ? rename_variable(graph, *variable, name) : add_variable(graph, name);
        });
    };
    board_.context.dialogs.ask(
        {.title = variable ? "Rename " + variable->name : "New variable",
         .body = variable ? "Every node that names it follows." : "A node after OnStart gives it its first value.",
         .text = variable ? variable->name : "",
         .answers = {{variable ? "Rename" : "Add", take, ui::Tone::Primary}},
         .is_settled = [this, revision = board_.document.revision()] {
             return board_.document.revision() != revision;
         }});
}

void SideBar::draw_problems(const Activity& activity) {
    const std::vector<graph::GraphError>& problems = board_.sheet.problems;
    const Diagnostic* paused = activity.error();
    const bool has_failed = paused != nullptr && paused->phase == Phase::Runtime;
    if (problems.empty() && !has_failed) return;
    const ui::Scope scope{"Problems"};
    ui::divider();
    side_heading("Problems");
    if (has_failed && problem_row(*paused)) board_.reveal(paused->node);

    std::optional<graph::GraphError> to_remove;
    for (const auto [index, problem] : problems | std::views::take(most_problems_listed) | std::views::enumerate) {
        if (problem_row(to_diagnostic(problem, {}))) board_.reveal(problem.node);
        // The canvas has nowhere to show a wire to a node that is not there, or a literal for an input that is not.
        if (problem.code != graph::GraphErrorCode::UnknownNode && problem.code != graph::GraphErrorCode::UnknownPort)
            continue;
        ImGui::PushID(static_cast<int>(index));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(20));
        if (ui::button(problem.connection ? "Remove Wire" : "Remove Literal")) to_remove = problem;
        ImGui::PopID();
    }
    if (problems.size() > most_problems_listed)
        side_hint(std::format("and {} more", problems.size() - most_problems_listed));
    if (!to_remove) return;
    board_.edit("Remove", [&](NodeGraph& graph, GraphSelection&) {
        const std::optional<Connection>& wire = to_remove->connection;
        wire ? graph.disconnect(wire->from, wire->to) : graph.clear_literal({to_remove->node, to_remove->input});
        return Edit{};
    });
}

} // namespace troupe::editor::nodes
