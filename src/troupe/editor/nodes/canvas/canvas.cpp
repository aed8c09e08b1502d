#include "troupe/editor/nodes/canvas/canvas.hpp"

#include "troupe/editor/nodes/canvas/graph_commands.hpp"
#include "troupe/editor/nodes/canvas/wire_gesture.hpp"
#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/picker.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <cmath>
#include <format>
#include <utility>

namespace troupe::editor::nodes {
namespace {

constexpr const char* item_menu_id = "menu";
constexpr const char* node_finder_id = "finder";

std::string explanation_of(const Hit& hit, const Sheet& sheet, const Activity& activity) {
    const auto of_port = [&](const SheetNode& node, const LooseEnd& end) {
        const std::optional<std::string> value = activity.value_at(node, end.port.name);
        return std::format("{}: {}{}", text_of(end.port), name_of(end.type), value ? " = " + *value : "");
    };
    if (hit.wire != nullptr) return of_port(sheet.nodes[hit.wire->from.node], sheet.port_at(hit.wire->from).end);
    if (hit.port != nullptr) return of_port(*hit.node, hit.port->end);
    if (hit.field != nullptr) return std::format("{}: {}", name_of(hit.field->type), hit.field->text);
    if (hit.node == nullptr) return hit.box ? sheet.boxes[*hit.box].text : "";
    std::string text = std::format("{}: {}", hit.node->id, hit.node->summary);
    if (!hit.node->comment.empty()) text += "\n\n" + hit.node->comment;
    for (const Diagnostic& problem : hit.node->problems) text += "\n\n" + sentence_of(problem);
    return text;
}

} // namespace

Canvas::Canvas(Context& context, GraphDocument& document, const Catalog& catalog) : board_(context, document, catalog) {
    add_graph_commands(commands_, board_);
    commands_.add({.label = "Find Node…", .icon = icon::search, .shortcuts = {"Ctrl+F"}, .run = [this] {
                       ui::open_at(node_finder_id, board_.lens.screen().Min + ImVec2{px(8), px(8)});
                   }});
}

void Canvas::draw(const Activity& activity, bool has_keys) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImMax(ImGui::GetContentRegionAvail(), {1, 1});
    board_.lens.set_screen({corner, corner + size});
    follow_document();
    if (!gesture_) {
        board_.refresh_sheet();
        board_.aim_lens();
        if (has_keys && !board_.entry.is_open()) commands_.follow_shortcuts(KeyFocus::Scene);
        commands_.finish_frame();
        board_.refresh_sheet();
    }

    ImGui::SetNextItemAllowOverlap();
    ImGui::InvisibleButton("canvas", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui::mark("Canvas");
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered) follow_wheel();
    follow_pan();
    follow_left_button(is_hovered);
    accept_variable();

    const bool is_idle = is_hovered && !ImGui::IsItemActive();
    const ImVec2 point = board_.lens.to_sheet(ImGui::GetMousePos());
    const Hit hovered = is_idle ? hit_at(board_.sheet, board_.lens, board_.selection(), point) : Hit{};
    if (is_idle && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
        !ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Right)) {
        select_hit(board_.selection(), hovered);
        hovered == Hit{} ? board_.open_palette(point) : ImGui::OpenPopup(item_menu_id);
    }
    explain(hovered, activity);
    paint(activity, hovered);
    board_.entry.draw(board_.lens);
    draw_popups();
    revision_seen_ = board_.document.revision();
}

void Canvas::follow_document() {
    if (revision_seen_ == board_.document.revision()) return;
    end_gesture();
    board_.entry.cancel();
}

void Canvas::follow_wheel() {
    const ImGuiIO& io = ImGui::GetIO();
    Lens& lens = board_.lens;
    lens.pan({io.MouseWheelH * px(60), 0});
    if (io.MouseWheel == 0) return;
    const float zoom = lens.zoom() * std::pow(1.15F, io.MouseWheel);
    // It stops at full size on its way past, where lines and text are sharpest.
    const bool passes_full_size = (lens.zoom() - 1) * (zoom - 1) < 0;
    lens.zoom_to(passes_full_size ? 1 : zoom, io.MousePos);
}

void Canvas::follow_pan() {
    if (!ImGui::IsItemActive()) return;
    const bool pans = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                      (!gesture_ && ImGui::GetIO().KeyAlt && ImGui::IsMouseDragging(ImGuiMouseButton_Left));
    if (!pans) return;
    board_.lens.pan(ImGui::GetIO().MouseDelta);
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

void Canvas::follow_left_button(bool is_hovered) {
    Lens& lens = board_.lens;
    const ImVec2 pointer = ImGui::GetMousePos();
    if (is_hovered && !gesture_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        board_.entry.finish();
        const Hit hit = hit_at(board_.sheet, lens, board_.selection(), lens.to_sheet(pointer));
        if (!ImGui::GetIO().KeyAlt || hit.port != nullptr)
            gesture_ = begin_gesture(board_, hit, lens.to_sheet(pointer));
    }
    if (!gesture_) return;
    const bool is_down = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool is_released = ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape) || !ImGui::IsMousePosValid() ||
        (is_down ? !ImGui::IsItemActive() : !is_released)) {
        return end_gesture();
    }

    is_dragging_ |= ImGui::IsMouseDragPastThreshold(ImGuiMouseButton_Left);
    if (is_dragging_) {
        const ImVec2 overshoot = ImClamp(pointer, lens.screen().Min, lens.screen().Max) - pointer;
        if (gesture_->travels()) lens.pan(overshoot * std::min(ImGui::GetIO().DeltaTime * 10, 1.0F));
        gesture_->drag(lens.to_sheet(pointer));
    }
    if (is_down) return;
    is_dragging_ ? gesture_->drop() : gesture_->click();
    end_gesture();
}

void Canvas::end_gesture() {
    gesture_.reset();
    is_dragging_ = false;
    board_.refresh_sheet();
}

void Canvas::accept_variable() {
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload =
            ImGui::AcceptDragDropPayload(variable_payload, ImGuiDragDropFlags_AcceptNoDrawDefaultRect)) {
        const std::string name{static_cast<const char*>(payload->Data),
                               static_cast<std::size_t>(payload->DataSize - 1)};
        board_.palette.open(
            {{variable_recipe(NodeKind::GetVariable, name), variable_recipe(NodeKind::SetVariable, name)},
             snapped(board_.point_for_new())},
            ImGui::GetMousePos());
    }
    ImGui::EndDragDropTarget();
}

void Canvas::explain(const Hit& hovered, const Activity& activity) {
    if (hovered.is_box_corner) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    // The whole canvas is one item to ImGui, whose own delay therefore runs out only once.
    if (std::exchange(last_hovered_, hovered) != hovered) hovered_since_ = ImGui::GetTime();
    if (ImGui::GetTime() - hovered_since_ > 0.6) ui::tooltip(explanation_of(hovered, board_.sheet, activity));
}

void Canvas::paint(const Activity& activity, const Hit& hovered) {
    Painting painting{board_.sheet, board_.lens, board_.selection(), activity, hovered};
    if (gesture_) gesture_->prepare(painting);
    paint_sheet(painting);
    if (gesture_) gesture_->paint();
    if (const NodePalette::Request* request = board_.palette.request(); request != nullptr && request->end) {
        const LooseEnd& end = *request->end;
        const ImVec2 port{end.is_output ? 0.0F : graph::node_width, first_port_offset};
        paint_loose_wire(board_, end, point_of(request->corner) + port, color_of(end.type));
    }
    if (board_.sheet.nodes.empty() && board_.sheet.boxes.empty()) {
        ImGui::SetCursorScreenPos(board_.lens.screen().Min);
        ui::placeholder(icon::workflow, "Right-click or press Space to add a node. A graph starts with an event.");
    }
}

void Canvas::draw_popups() {
    if (const Recipe* recipe = board_.palette.draw()) {
        const NodePalette::Request& request = *board_.palette.request();
        const bool is_added = board_.edit("Add " + recipe->label, [&](NodeGraph& graph, GraphSelection& selection) {
            return board_.catalog.add(graph, selection, *recipe, request.corner, request.end);
        });
        if (is_added) board_.lens.bring_into_sight(*board_.sheet.bounds_of(board_.selection()));
    }
    if (ui::begin_popup(item_menu_id)) {
        {
            const ui::Scope scope{"Menu"};
            commands_.draw_menu({"Add Next…", "", "Cut", "Copy", "Paste", "Duplicate", "Delete", "", "Rename",
                                 "Comment", "Add Box", "", "Frame Selection"});
        }
        ImGui::EndPopup();
    }
    const std::optional<std::string> id = ui::picker(node_finder_id, "Find a node", [this] {
        std::vector<ui::Choice> choices;
        choices.reserve(board_.sheet.nodes.size());
        for (const SheetNode& node : board_.sheet.nodes) {
            choices.push_back({node.id, node.id, node.title, "", symbol_of(node.kind).icon});
        }
        return choices;
    });
    if (id) board_.reveal(*id);
}

} // namespace troupe::editor::nodes
