#include "troupe/editor/profiler/script_table.hpp"

#include "troupe/editor/profiler/frame_graph.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/symbols.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/counts.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <vector>

namespace troupe::editor {
namespace {

using ScriptRow = Profile::ScriptRow;

constexpr float script_row_height = 23;

void paint_at_right(ImRect cell, std::string_view text, ImU32 color) {
    ui::paint_text({std::max(cell.Max.x - ui::text_width(text), cell.Min.x), cell.Min.y}, cell.Max, text, color);
}

void paint_source_cell(const ScriptRow& script, ImRect cell) {
    const Symbol symbol = symbol_of_file(script.source);
    const std::string_view name = file_name_in(script.source);
    ui::paint_icon({cell.Min.x + px(8), cell.GetCenter().y}, symbol.icon, symbol.color);
    cell.Min.x += px(22);
    ui::paint_text(cell.Min, cell.Max, name, script.instances > 0 ? palette::text : palette::faint);
    cell.Min.x += ui::text_width(name) + px(8);
    if (cell.GetWidth() > px(40)) ui::paint_text(cell.Min, cell.Max, folder_in(script.source), palette::faint);
}

void paint_instances_cell(const ScriptRow& script, ImRect cell) {
    paint_at_right(cell, player::with_commas(script.instances), palette::dim);
}

void paint_time_cell(const ScriptRow& script, ImRect cell) {
    paint_at_right(cell, milliseconds_text(script.time), script.time > 0 ? palette::text : palette::faint);
}

void paint_share_cell(const ScriptRow& script, ImRect cell) {
    const float width = std::max(cell.GetWidth() - px(38), 0.0F);
    const ImVec2 min{cell.Min.x, std::floor(cell.GetCenter().y) - px(3)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, min + ImVec2{width, px(6)}, palette::field, px(2));
    if (const float filled = std::round(width * static_cast<float>(script.share)); filled > 0) {
        list.AddRectFilled(min, min + ImVec2{filled, px(6)}, palette::accent, px(2));
    }
    paint_at_right(cell, std::format("{:.0f}%", script.share * 100), palette::dim);
}

std::string lanes_text(const ScriptRow& script) {
    return script.why_not.empty() ? "In lanes" : sentence_of({.message = script.why_not});
}

ImRect lanes_text_area(const ScriptRow& script, ImRect cell) {
    const float left = cell.Min.x + px(20);
    return {left, cell.Min.y, std::min(left + ui::text_width(lanes_text(script)), cell.Max.x), cell.Max.y};
}

void paint_lanes_cell(const ScriptRow& script, ImRect cell) {
    const bool is_in_lanes = script.why_not.empty();
    const ImU32 color = is_in_lanes ? palette::good : script.has_culprit() ? palette::warning : palette::faint;
    const std::string text = lanes_text(script);
    const ImRect area = lanes_text_area(script, cell);
    ui::paint_icon({cell.Min.x + px(7), cell.GetCenter().y}, is_in_lanes ? icon::zap : icon::zap_off, color);
    ui::paint_text(area.Min, area.Max, text, color);
    ui::mark(std::format("Lanes/{}: {}", script.source, text), area.Min, area.Max);
}

/// Underlines it, as a link, while it is pointed at.
bool points_at_culprit(const ScriptRow& script, ImRect lanes_cell) {
    const ImRect area = lanes_text_area(script, lanes_cell);
    if (!script.has_culprit() || !ImGui::IsMouseHoveringRect(area.Min, area.Max)) return false;
    const float y = area.Max.y - px(4);
    ImGui::GetWindowDrawList()->AddRectFilled({area.Min.x, y}, {area.Max.x, y + px(1)}, palette::warning);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return true;
}

struct ScriptColumn {
    const char* title;
    /// Fixed, in pixels, for figures, which start with the largest. Otherwise its part of the rest.
    float width;
    bool is_figure;
    void (*paint)(const ScriptRow&, ImRect);
    bool (*is_less)(const ScriptRow&, const ScriptRow&);
};

template <auto Field>
bool is_less_by(const ScriptRow& a, const ScriptRow& b) {
    return a.*Field < b.*Field;
}

constexpr std::size_t first_sorted_column = 2;
constexpr std::array<ScriptColumn, 5> script_columns{{
    {"Script", 2, false, paint_source_cell, is_less_by<&ScriptRow::source>},
    {"Instances", 74, true, paint_instances_cell, is_less_by<&ScriptRow::instances>},
    {"Per frame", 76, true, paint_time_cell, is_less_by<&ScriptRow::time>},
    {"Share", 76, true, paint_share_cell, is_less_by<&ScriptRow::share>},
    {"Lanes", 3, false, paint_lanes_cell, is_less_by<&ScriptRow::why_not>},
}};

ImRect next_cell() {
    ImGui::TableNextColumn();
    const ImVec2 min = ImGui::GetCursorScreenPos();
    return {min, min + ImVec2{ImGui::GetContentRegionAvail().x, px(script_row_height)}};
}

void draw_headings() {
    for (const ScriptColumn& column : script_columns) {
        ImGuiTableColumnFlags flags = ImGuiTableColumnFlags_WidthStretch;
        if (column.is_figure) flags = ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_PreferSortDescending;
        if (&column == &script_columns[first_sorted_column]) flags |= ImGuiTableColumnFlags_DefaultSort;
        ImGui::TableSetupColumn(column.title, flags, column.is_figure ? px(column.width) : column.width);
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers, px(script_row_height));
    const ImGuiTableColumnSortSpecs& order = *ImGui::TableGetSortSpecs()->Specs;
    for (const ScriptColumn& column : script_columns) {
        const ImRect cell = next_cell();
        const int index = ImGui::TableGetColumnIndex();
        const bool is_sorted = order.ColumnIndex == index;
        const bool descends = is_sorted ? order.SortDirection == ImGuiSortDirection_Descending : !column.is_figure;
        if (ImGui::InvisibleButton(column.title, ImMax(cell.GetSize(), {1, 1}))) {
            ImGui::TableSetColumnSortDirection(
                index, descends ? ImGuiSortDirection_Ascending : ImGuiSortDirection_Descending, false);
        }
        ui::mark(column.title);
        const ImU32 ink = is_sorted || ImGui::IsItemHovered() ? palette::text : palette::dim;
        const float width = ui::text_width(column.title);
        const float left = column.is_figure ? std::max(cell.Max.x - width, cell.Min.x) : cell.Min.x;
        ui::paint_text({left, cell.Min.y}, cell.Max, column.title, ink);
        if (!is_sorted) continue;
        const float arrow_x = column.is_figure ? left - px(9) : left + width + px(9);
        ui::paint_icon({arrow_x, cell.GetCenter().y}, descends ? icon::chevron_down : icon::chevron_up, palette::dim);
    }
}

std::vector<const ScriptRow*> in_chosen_order(std::span<const ScriptRow> scripts) {
    const ImGuiTableColumnSortSpecs& order = *ImGui::TableGetSortSpecs()->Specs;
    const auto is_less = script_columns.at(static_cast<std::size_t>(order.ColumnIndex)).is_less;
    std::vector<const ScriptRow*> rows;
    rows.reserve(scripts.size());
    for (const ScriptRow& script : scripts) rows.push_back(&script);
    std::ranges::stable_sort(rows, [&](const ScriptRow* a, const ScriptRow* b) {
        return order.SortDirection == ImGuiSortDirection_Descending ? is_less(*b, *a) : is_less(*a, *b);
    });
    return rows;
}

/// True if it is to be opened.
bool draw_script_row(const ScriptRow& script) {
    ImGui::TableNextRow(0, px(script_row_height));
    ImRect cell = next_cell();
    ImGui::PushID(script.source.c_str());
    ImGui::Selectable("##row", false, ImGuiSelectableFlags_SpanAllColumns, {0, px(script_row_height)});
    ImGui::PopID();
    const bool is_hovered = ImGui::IsItemHovered();
    ui::mark("Row/" + script.source, cell.Min, cell.Max);
    ui::tooltip(script.why_not.empty() ? script.source
                                       : std::format("{}\nNot in lanes: {}", script.source, script.why_not));
    for (const ScriptColumn& column : script_columns) {
        if (&column != script_columns.data()) cell = next_cell();
        column.paint(script, cell);
    }
    if (!is_hovered) return false;
    const int clicks_needed = points_at_culprit(script, cell) ? 1 : 2;
    return ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) == clicks_needed;
}

} // namespace

const ScriptRow* draw_script_table(std::span<const ScriptRow> scripts, ImVec2 size) {
    const ui::UseFont font{ui::Face::Regular, 0.925F};
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(7), 0});
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, palette::hovered);
    const ScriptRow* opened = nullptr;
    if (ImGui::BeginTable("scripts", script_columns.size(),
                          ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                              ImGuiTableFlags_PadOuterX | ImGuiTableFlags_Resizable | ImGuiTableFlags_NoBordersInBody,
                          ImMax(size, {1, 1}))) {
        draw_headings();
        const std::vector<const ScriptRow*> rows = in_chosen_order(scripts);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), px(script_row_height));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                const ScriptRow* row = rows[static_cast<std::size_t>(index)];
                if (draw_script_row(*row)) opened = row;
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    return opened;
}

} // namespace troupe::editor
