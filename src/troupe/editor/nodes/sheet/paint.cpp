#include "troupe/editor/nodes/sheet/paint.hpp"

#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/nodes/sheet/node_paint.hpp"
#include "troupe/editor/ui/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::editor::nodes {
namespace {

void paint_grid_lines(const Lens& lens, float spacing, ImU32 color) {
    const float step = spacing * lens.scale();
    const ImRect& screen = lens.screen();
    const ImVec2 origin = lens.to_screen(ImVec2{}) - screen.Min;
    for (const int axis : {0, 1}) {
        const float first = std::fmod(origin[axis], step);
        for (int line = 0; first + (static_cast<float>(line) * step) < screen.GetSize()[axis]; ++line) {
            ImRect area = screen;
            area.Min[axis] += std::round(first + (static_cast<float>(line) * step));
            area.Max[axis] = area.Min[axis] + 1;
            ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, color);
        }
    }
}

void paint_grid(const Lens& lens) {
    ImGui::GetWindowDrawList()->AddRectFilled(lens.screen().Min, lens.screen().Max, ink::ground);
    float spacing = 20;
    while (spacing * lens.zoom() < 11) spacing *= 5;
    paint_grid_lines(lens, spacing, ink::fine_grid);
    paint_grid_lines(lens, spacing * 5, ink::coarse_grid);
}

void paint_box(const Painting& painting, std::size_t index) {
    const SheetBox& box = painting.sheet.boxes[index];
    const Lens& lens = painting.lens;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect area = lens.to_screen(box.area);
    const float unit = lens.scale();
    const ImVec2 title_end{area.Max.x, area.Min.y + std::round(box_title_height * unit)};
    const bool is_selected = painting.selection.boxes.contains(index);
    list.AddRectFilled(area.Min, area.Max, with_alpha(ink::box, 0.06F), 8 * unit);
    list.AddRectFilled(area.Min, title_end, with_alpha(ink::box, painting.hovered.box == index ? 0.2F : 0.13F),
                       8 * unit, ImDrawFlags_RoundCornersTop);
    list.AddRect(area.Min, area.Max, is_selected ? ink::chosen : with_alpha(ink::box, 0.25F), 8 * unit,
                 px(is_selected ? 2 : 1));
    ui::mark("Box/" + box.text, area.Min, title_end);
    if (lens.detail() == Detail::Blocks) return;

    const ImVec2 grip = area.Max - (ImVec2{5, 5} * unit);
    list.AddTriangleFilled(grip, grip - ImVec2{9 * unit, 0}, grip - ImVec2{0, 9 * unit}, with_alpha(ink::box, 0.4F));
    ui::mark("Corner/" + box.text, grip - (ImVec2{9, 9} * unit), grip);
    const ui::UseFont font{ui::Face::Strong, (lens.detail() == Detail::Full ? 1 : 1.7F) * lens.zoom()};
    ui::paint_text({area.Min.x + (12 * unit), area.Min.y}, title_end, box.text);
}

/// Beads that run along a wire which has just been taken.
void paint_beads(const Painting& painting, const Curve& curve, float glow) {

    const int count = static_cast<int>(std::clamp(curve.length() / 50, 1.0F, 24.0F));
    const auto phase = static_cast<float>(std::fmod(painting.activity.now() * 2, 1.0));
    for (int bead = 0; bead < count; ++bead) {
        const ImVec2 centre = curve.at((static_cast<float>(bead) + phase) / static_cast<float>(count));
        ImGui::GetWindowDrawList()->AddCircleFilled(painting.lens.to_screen(centre), 3.6F * painting.lens.scale(),
                                                    with_alpha(IM_COL32(255, 232, 180, 255), glow));
    }
}

void paint_sheet_wire(const Painting& painting, const SheetWire& wire, const Curve& curve) {
    const Lens& lens = painting.lens;
    const float width = (wire.type == DataType::Flow ? 2.6F : 2) + (painting.hovered.wire == &wire ? 1.5F : 0);
    const float glow = painting.activity.glow_of(painting.sheet, wire);
    const ImU32 color = wire.is_faulty ? palette::error : color_of(wire.type);
    if (std::ranges::contains(painting.selection.wires, wire.connection)) {
        paint_wire(lens, curve, palette::accent, width + 5);
    } else if (glow > 0) {
        paint_wire(lens, curve, with_alpha(ink::lit, 0.2F * glow), width + 6);
    }
    const float strength = lens.detail() == Detail::Blocks ? 0.45F : 0.9F;
    paint_wire(lens, curve, with_alpha(ImAlphaBlendColors(color, with_alpha(ink::lit, glow)), strength), width);
    if (lens.detail() != Detail::Full) return;
    if (glow > 0) paint_beads(painting, curve, glow);
    const ImVec2 middle = lens.to_screen(curve.at(0.5F));
    ui::mark("Wire/" + text_of(wire.connection.to), middle, middle);
}

void paint_wire_value(const Painting& painting, const SheetWire& wire, const Curve& curve) {
    const std::optional<std::string> value =
        painting.activity.value_at(painting.sheet.nodes[wire.from.node], wire.connection.from.name);
    if (!value) return;
    const float unit = painting.lens.scale();
    const ui::UseFont font{ui::Face::Strong, 0.8F * painting.lens.zoom()};
    const ImVec2 middle = painting.lens.to_screen(curve.at(0.5F));
    const ImVec2 half = ImFloor({(std::min(ui::text_width(*value), 130 * unit) / 2) + (8 * unit), 9.5F * unit});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(middle - half, middle + half, palette::chrome, half.y);
    list.AddRect(middle - half, middle + half, color_of(wire.type), half.y, px(1));
    ui::paint_text(middle - half + ImVec2{7 * unit, 0}, middle + half - ImVec2{4 * unit, 0}, *value, IM_COL32_WHITE);
    ui::mark(std::format("Value/{}: {}", text_of(wire.connection.to), *value), middle - half, middle + half);
}

} // namespace

void paint_sheet(const Painting& painting) {
    const Sheet& sheet = painting.sheet;
    ImRect sight = painting.lens.in_sight();
    // Room for what hangs from a node or a wire.
    sight.Expand(80);
    const auto each_wire = [&](auto paint) {
        for (const SheetWire& wire : sheet.wires) {
            const Curve curve{sheet.place_of(wire.from), sheet.place_of(wire.to)};
            const bool is_lifted = painting.lifted != nullptr && *painting.lifted == wire.connection;
            if (sight.Overlaps(curve.bounds()) && !is_lifted) paint(painting, wire, curve);
        }
    };
    std::vector<const SheetNode*> seen;
    for (const SheetNode& node : sheet.nodes) {
        if (sight.Overlaps(node.area)) seen.push_back(&node);
    }
    std::ranges::stable_partition(seen,
                                  [&](const SheetNode* node) { return !painting.selection.nodes.contains(node->id); });

    paint_grid(painting.lens);
    for (std::size_t index = 0; index < sheet.boxes.size(); ++index) {
        if (sight.Overlaps(sheet.boxes[index].area)) paint_box(painting, index);
    }
    each_wire(paint_sheet_wire);
    for (const SheetNode* node : seen) paint_node(painting, *node);
    if (painting.lens.detail() != Detail::Full) return;
    for (const SheetNode* node : seen) paint_node_notes(painting, *node);
    if (painting.activity.entity()) each_wire(paint_wire_value);
}

void paint_wire(const Lens& lens, const Curve& curve, ImU32 color, float width) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float most = lens.detail() == Detail::Blocks ? 6 : 48;
    list.PathLineTo(lens.to_screen(curve.pieces().front()[0]));
    for (const auto& [a, b, c, d] : curve.pieces()) {
        const float pixels = (std::abs(d.x - a.x) + std::abs(d.y - a.y)) * lens.scale();
        const int segments = a.y == d.y ? 1 : static_cast<int>(std::clamp(2 * std::sqrt(pixels), 1.0F, most));
        list.PathBezierCubicCurveTo(lens.to_screen(b), lens.to_screen(c), lens.to_screen(d), segments);
    }
    list.PathStroke(color, std::max(width * lens.scale(), 1.0F));
}

ImRect paint_note(ImVec2 corner, float width, std::string_view text, ImU32 ground) {
    constexpr std::size_t most_bytes = 300;
    const std::string shown{text.substr(0, most_bytes)};
    const float size = ImGui::GetFontSize();
    const ImVec2 padding = ImFloor(ImVec2{0.6F, 0.4F} * size);
    const float room = width - (2 * padding.x);
    const ImRect area{corner, corner + ImGui::CalcTextSize(shown.c_str(), nullptr, false, room) + (padding * 2)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(area.Min, area.Max, ground, padding.y);
    list.AddText(ImGui::GetFont(), size, corner + padding, palette::text, shown.c_str(), nullptr, room);
    return area;
}

} // namespace troupe::editor::nodes
