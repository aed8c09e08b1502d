#include "troupe/editor/nodes/sheet/hit.hpp"

#include "troupe/editor/nodes/sheet/curve.hpp"

#include <cmath>
#include <ranges>

namespace troupe::editor::nodes {
namespace {

constexpr float socket_reach = 13;

Hit hit_on_node(const SheetNode& node, Detail detail, ImVec2 point) {
    const ImVec2 within = point - node.area.Min;
    if (detail == Detail::Full) {
        for (const SheetField& field : node.fields) {
            if (field.area.Contains(within)) return {.node = &node, .field = &field};
        }
        for (const SheetPort& port : node.ports) {
            const ImVec2 away = within - port.at;
            if (port.has_socket && std::abs(away.x) <= socket_reach && std::abs(away.y) * 2 <= graph::port_height) {
                return {.node = &node, .port = &port};
            }
        }
    }
    return node.area.Contains(point) ? Hit{.node = &node} : Hit{};
}

Hit hit_on_nodes(const Sheet& sheet, Detail detail, const GraphSelection& selection, ImVec2 point) {
    Hit top;
    for (const SheetNode& node : sheet.nodes | std::views::reverse) {
        ImRect reach = node.area;
        reach.Expand(socket_reach);
        const Hit hit = reach.Contains(point) ? hit_on_node(node, detail, point) : Hit{};
        if (hit.node != nullptr && selection.nodes.contains(node.id)) return hit;
        if (top.node == nullptr) top = hit;
    }
    return top;
}

Hit hit_on_wires(const Sheet& sheet, float reach, ImVec2 point) {
    Hit nearest;
    for (const SheetWire& wire : sheet.wires) {
        const Curve curve{sheet.place_of(wire.from), sheet.place_of(wire.to)};
        ImRect bounds = curve.bounds();
        bounds.Expand(reach);
        if (const float distance = bounds.Contains(point) ? curve.distance_to(point) : reach; distance < reach) {
            nearest.wire = &wire;
            reach = distance;
        }
    }
    return nearest;
}

} // namespace

Hit hit_at(const Sheet& sheet, const Lens& lens, const GraphSelection& selection, ImVec2 point) {
    if (const Hit hit = hit_on_nodes(sheet, lens.detail(), selection, point); hit.node != nullptr) return hit;
    for (std::size_t index = sheet.boxes.size(); index-- > 0;) {
        const ImRect& area = sheet.boxes[index].area;
        if (!area.Contains(point)) continue;
        const bool is_corner = point.x > area.Max.x - 18 && point.y > area.Max.y - 18;
        if (is_corner || point.y < area.Min.y + box_title_height) return {.box = index, .is_box_corner = is_corner};
    }
    return lens.detail() != Detail::Blocks ? hit_on_wires(sheet, 6 / lens.zoom(), point) : Hit{};
}

} // namespace troupe::editor::nodes
