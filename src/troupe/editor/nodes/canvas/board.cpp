#include "troupe/editor/nodes/canvas/board.hpp"

#include "troupe/editor/nodes/document/literal_text.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::editor::nodes {

void Board::refresh_sheet() {
    if (std::exchange(sheet_revision_, document.revision()) != document.revision()) sheet = {graph(), catalog};
}

bool Board::edit(std::string label, GraphDocument::Change change) {
    const bool is_made = context.succeeded(document.edit(std::move(label), change));
    refresh_sheet();
    return is_made;
}

void Board::reveal(const std::string& id) {
    if (graph().find_node(id) == nullptr) return;
    selection() = {.nodes = {id}};
    to_reveal_ = id;
}

void Board::aim_lens() {
    constexpr float least_legible_zoom = 0.7F;
    if (!std::exchange(is_framed_, true)) {
        const ImRect first_node{0, 0, graph::node_width, graph::DEFAULT_NODE_SPACING_Y};
        const ImRect all = sheet.bounds_of(everything_in(graph())).value_or(first_node);
        lens.frame(all, least_legible_zoom);
        // The corner of a large graph may be empty.
        const auto is_in_sight = [this](const SheetNode& node) { return lens.in_sight().Overlaps(node.area); };
        if (std::ranges::none_of(sheet.nodes, is_in_sight)) lens.frame(all);
    }
    const SheetNode* node = to_reveal_ ? sheet.find_node(*std::exchange(to_reveal_, std::nullopt)) : nullptr;
    if (node != nullptr && (lens.zoom() < least_legible_zoom || !lens.in_sight().Contains(node->area))) {
        lens.frame(node->area);
    }
}

ImVec2 Board::point_for_new() const {
    const ImVec2 pointer = ImGui::GetMousePos();
    return lens.screen().Contains(pointer)
               ? lens.to_sheet(pointer)
               : lens.in_sight().GetCenter() - ImVec2{graph::node_width / 2.0F, first_port_offset};
}

void Board::open_palette(ImVec2 point, const std::optional<LooseEnd>& end) {
    NodePosition corner = snapped(point);
    if (end) {
        corner = snapped(point - ImVec2{end->is_output ? 0.0F : graph::node_width, first_port_offset});
        // Nearly level with the other node is meant to be level.
        const NodePosition other = *graph().find_node(end->port.node)->position;
        if (std::abs(point_of(corner).y - point_of(other).y) <= graph::port_height) corner.y = other.y;
    }
    palette.open({catalog.recipes(graph(), end), corner, end}, lens.to_screen(point));
}

void Board::type_literal(const SheetField& field) {
    ImRect area = field.area;
    area.Translate(sheet.find_node(field.input.node)->area.Min);
    lens.bring_into_sight(area);
    entry.open({area, field.text, [this, field](const std::string& text) { take_literal(field, text); },
                [this, field](bool backward) { type_next_literal(field, backward); }});
}

void Board::take_literal(const SheetField& field, const std::string& text) {
    edit("Set " + text_of(field.input), [&](NodeGraph& edited, GraphSelection&) -> Edit {
        const std::optional<Literal> value = parse_field(field.axis && text.empty() ? "0" : text, field.type);
        if (text.empty() && !field.axis && (!value || field.type == DataType::Any)) {
            edited.clear_literal(field.input);
            return {};
        }
        if (value) return set_input(edited, field.input, field.literal_with(*value));
        return std::unexpected{
            graph::GraphError{graph::GraphErrorCode::InvalidLiteral,
                              std::format("`{}` is not a value of type {}", text, name_of(field.type))}};
    });
}

void Board::type_next_literal(const SheetField& field, bool backward) {
    const SheetNode* node = sheet.find_node(field.input.node);
    if (node == nullptr) return;
    const auto found = std::ranges::find_if(
        node->fields, [&](const SheetField& other) { return other.input == field.input && other.axis == field.axis; });
    const std::ptrdiff_t next = found - node->fields.begin() + (backward ? -1 : 1);
    if (next >= 0 && next < std::ssize(node->fields)) type_literal(node->fields[next]);
}

void Board::type_id(const SheetNode& node) {
    const auto take = [this, id = node.id](const std::string& text) {
        edit("Rename", [&](NodeGraph& edited, GraphSelection& chosen) {
            chosen = {.nodes = {text}};
            return edited.rename_node(id, text);
        });
    };
    entry.open(
        {{node.area.Min + ImVec2{3, 3}, node.area.GetTR() + ImVec2{-3, graph::node_title_height - 3}}, node.id, take});
}

void Board::type_comment(const SheetNode& node) {
    const auto take = [this, id = node.id](const std::string& text) {
        edit("Comment", [&](NodeGraph& edited, GraphSelection&) { return edited.set_comment(id, text); });
    };
    entry.open({{node.area.Min - ImVec2{0, 26}, node.area.GetTR() - ImVec2{0, 4}}, node.comment, take});
}

void Board::type_box_text(std::size_t index) {
    const auto take = [this, index](const std::string& text) {
        CommentBox box = graph().boxes()[index];
        box.text = text;
        edit("Comment", [&](NodeGraph& edited, GraphSelection&) { return replace_box(edited, index, box); });
    };
    const SheetBox& box = sheet.boxes[index];
    entry.open({{box.area.Min + ImVec2{6, 4}, box.area.GetTR() + ImVec2{-6, box_title_height - 4}}, box.text, take});
}

} // namespace troupe::editor::nodes
