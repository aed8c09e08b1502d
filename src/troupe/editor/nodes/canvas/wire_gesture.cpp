#include "troupe/editor/nodes/canvas/wire_gesture.hpp"

#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor::nodes {

WireGesture::WireGesture(Board& board, const SheetPort& port) : board_(board), pressed_(port.end.port), end_(port.end) {
    if (port.end.is_output) return;
    const std::vector<SheetWire>& wires = board.sheet.wires;
    const auto wire =
        std::ranges::find_if(wires, [&](const SheetWire& other) { return other.connection.to == pressed_; });
    if (wire == wires.end()) return;
    lifted_ = wire->connection;
    end_ = board.sheet.port_at(wire->from).end;
}

const SheetPort* WireGesture::port_to_join(const Hit& hit) const {
    if (hit.node == nullptr) return nullptr;
    if (hit.port != nullptr) return hit.port->end.port != end_.port ? hit.port : nullptr;
    if (hit.node->id == end_.port.node) return nullptr;
    if (hit.field != nullptr && end_.is_output && end_.type != DataType::Flow) {
        return hit.node->find_port(hit.field->input.name);
    }
    const std::optional<std::string> best = board_.catalog.port_for(*board_.graph().find_node(hit.node->id), end_);
    const SheetPort* port = best ? hit.node->find_port(*best) : nullptr;
    if (port == nullptr || !port->is_wired || port->end.port == pressed_) return port;
    // Beside one that is taken there may be its like, such as the `b` of an Add.
    const auto twin = std::ranges::find_if(hit.node->ports, [&](const SheetPort& other) {
        return other.has_socket && !other.is_wired && other.end.is_output == port->end.is_output &&
               other.end.type == port->end.type;
    });
    return twin != hit.node->ports.end() ? &*twin : port;
}

Edit WireGesture::join(NodeGraph& graph) const {
    if (lifted_) graph.disconnect(lifted_->from, lifted_->to);
    if (target_ == nullptr) return {};
    const LooseEnd& from = end_.is_output ? end_ : target_->end;
    const LooseEnd& to = end_.is_output ? target_->end : end_;
    return board_.catalog.connect(graph, {from.port, to.port}, from.type);
}

void WireGesture::drag(ImVec2 point) {
    point_ = point;
    const bool is_in_sight = board_.lens.in_sight().Contains(point);
    const Hit hit = is_in_sight ? hit_at(board_.sheet, board_.lens, board_.selection(), point) : Hit{};
    is_over_node_ = hit.node != nullptr;
    const SheetPort* target = port_to_join(hit);
    if (target == nullptr) {
        const bool is_other = is_over_node_ && hit.node->id != end_.port.node;
        refusal_ = is_other ? std::format("{} has no port for this {} wire", hit.node->title, name_of(end_.type)) : "";
    }
    if (std::exchange(target_, target) == target || target == nullptr) return;
    NodeGraph trial = board_.graph();
    const Edit joined = join(trial);
    refusal_ = joined ? "" : sentence_of(to_diagnostic(joined.error(), {}));
}

void WireGesture::drop() {
    if (!refusal_.empty()) return board_.context.tell({.message = refusal_});
    if (target_ != nullptr || (lifted_ && !is_over_node_)) {
        board_.edit(target_ != nullptr ? "Connect" : "Disconnect",
                    [this](NodeGraph& graph, GraphSelection&) { return join(graph); });
    } else if (!is_over_node_ && board_.lens.in_sight().Contains(*point_)) {
        board_.open_palette(*point_, end_);
    }
}

void WireGesture::click() {
    if (!ImGui::GetIO().KeyAlt && !ImGui::GetIO().KeyCtrl) return;
    board_.edit("Disconnect", [this](NodeGraph& graph, GraphSelection&) {
        unwire(graph, pressed_);
        return Edit{};
    });
}

void WireGesture::prepare(Painting& painting) const {
    if (!point_) return;
    painting.dragged = &end_;
    painting.lifted = lifted_ ? &*lifted_ : nullptr;
    painting.hovered = {.port = refusal_.empty() ? target_ : nullptr};
}

void WireGesture::paint() const {
    if (!point_) return;
    if (refusal_.empty()) {
        const ImVec2 tip =
            target_ != nullptr ? board_.sheet.find_node(target_->end.port.node)->area.Min + target_->at : *point_;
        return paint_loose_wire(board_, end_, tip, color_of(end_.type));
    }
    paint_loose_wire(board_, end_, *point_, palette::error);
    ImGui::SetMouseCursor(ImGuiMouseCursor_NotAllowed);
    const ui::UseFont font{ui::Face::Regular, 0.9F};
    const ImVec2 room{px(280), px(90)};
    const ImVec2 pointer = board_.lens.to_screen(*point_);
    const ImVec2 last = board_.lens.screen().Max - room;
    const ImVec2 corner{std::min(pointer.x + px(14), last.x), pointer.y + (pointer.y < last.y ? px(16) : -room.y)};
    const ImRect note = paint_note(corner, room.x, refusal_, ink::error_ground);
    ui::mark("Refusal/" + refusal_, note.Min, note.Max);
}

void paint_loose_wire(const Board& board, const LooseEnd& end, ImVec2 point, ImU32 color) {
    const SheetNode* node = board.sheet.find_node(end.port.node);
    const SheetPort* port = node != nullptr ? node->find_port(end.port.name) : nullptr;
    if (port == nullptr) return;
    const ImVec2 fixed = node->area.Min + port->at;
    paint_wire(board.lens, end.is_output ? Curve{fixed, point} : Curve{point, fixed}, color, 2.6F);
    ImGui::GetWindowDrawList()->AddCircleFilled(board.lens.to_screen(point), 4 * board.lens.scale(), color);
}

} // namespace troupe::editor::nodes
