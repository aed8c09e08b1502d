#include "troupe/editor/nodes/sheet/node_paint.hpp"

#include "troupe/base/text.hpp"
#include "troupe/editor/nodes/sheet/look.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::editor::nodes {
namespace {

const Diagnostic* first_problem(const Painting& painting, const SheetNode& node) {
    const Diagnostic* paused = painting.activity.error();
    if (paused != nullptr && paused->phase == Phase::Runtime && paused->node == node.id) return paused;
    return node.problems.empty() ? nullptr : &node.problems.front();
}

/// Whether its id is one that the editor would have given it, and so says nothing that the title does not.
bool has_usual_id(const SheetNode& node) {
    std::string usual = ascii_lower(node.title);
    std::ranges::replace(usual, ' ', '_');
    return node.id == usual;
}

ImU32 blended(ImU32 color, ImU32 over, float part) {
    return ImAlphaBlendColors(color, with_alpha(over, part));
}

class NodePainter {
public:
    NodePainter(const Painting& painting, const SheetNode& node)
        : painting_(painting), lens_(painting.lens), node_(node), area_(lens_.to_screen(node.area)),
          unit_(lens_.scale()), symbol_(symbol_of(node.kind)), problem_(first_problem(painting, node)),
          glow_(painting.activity.glow_of(node)), is_selected_(painting.selection.nodes.contains(node.id)) {}

    void paint_block() const {
        const ImU32 color = has_error() ? palette::error : blended(symbol_.color, ink::lit, glow_);
        list_.AddRectFilled(area_.Min, ImMax(area_.Max, area_.Min + ImVec2{1, 1}), is_selected_ ? ink::chosen : color);
        ui::mark("Node/" + node_.id, area_.Min, area_.Max);
    }

    void paint_card() const {
        list_.AddRectFilled(area_.Min, area_.Max, symbol_.color, rounding());
        paint_outline();
        const ui::UseFont font{ui::Face::Strong, 1.8F * lens_.zoom()};
        const float left = std::max(area_.GetCenter().x - (ui::text_width(node_.title) / 2), area_.Min.x + 2);
        ui::paint_text({left, area_.Min.y}, area_.Max, node_.title, IM_COL32_WHITE);
        ui::mark("Node/" + node_.id, area_.Min, area_.Max);
    }

    void paint_in_full() const {
        for (const float spread : {6.0F, 3.0F}) {
            const ImRect shadow = grown(spread);
            const ImVec2 drop{0, 3 * unit_};
            list_.AddRectFilled(shadow.Min + drop, shadow.Max + drop, IM_COL32(0, 0, 0, 34),
                                rounding() + (spread * unit_));
        }
        list_.AddRectFilled(area_.Min, area_.Max, ink::node, rounding());
        paint_title();
        paint_outline();
        const ui::UseFont font{ui::Face::Regular, node_text_size * lens_.zoom()};
        for (const SheetPort& port : node_.ports) paint_port(port);
        for (const SheetField& field : node_.fields) paint_field(field);
    }

private:
    [[nodiscard]] bool has_error() const { return problem_ != nullptr && problem_->severity == Severity::Error; }
    [[nodiscard]] float rounding() const { return 6 * unit_; }
    [[nodiscard]] ImVec2 at(float x, float y) const { return lens_.to_screen(node_.area.Min + ImVec2{x, y}); }

    [[nodiscard]] ImRect grown(float units) const {
        ImRect area = area_;
        area.Expand(std::round(units * unit_));
        return area;
    }

    void paint_ring(float spread, float width, ImU32 color) const {
        const ImRect ring = grown(spread);
        list_.AddRect(ring.Min, ring.Max, color, rounding() + (spread * unit_), std::max(width * unit_, 1.0F));
    }

    void paint_outline() const {
        if (glow_ > 0 && !has_error()) {
            paint_ring(6, 4, with_alpha(ink::lit, 0.07F * glow_));
            paint_ring(3, 4, with_alpha(ink::lit, 0.2F * glow_));
            ui::mark("Lit/" + node_.id, area_.Min, area_.Max);
        }
        const bool is_marked = has_error() || glow_ > 0;
        const ImU32 rest = painting_.hovered.node == &node_ ? palette::faint : ink::node_edge;
        paint_ring(1, is_marked ? 2 : 1, has_error() ? palette::error : blended(rest, ink::lit, glow_));
        if (is_selected_) paint_ring(is_marked ? 4 : 1, 2, ink::chosen);
    }

    void paint_title() const {
        constexpr float height = graph::node_title_height;
        ImVec2 end = at(graph::node_width, height);
        const int first_vertex = list_.VtxBuffer.Size;
        list_.AddRectFilled(area_.Min, end, symbol_.color, rounding(), ImDrawFlags_RoundCornersTop);
        ImGui::ShadeVertsLinearColorGradientKeepAlpha(&list_, first_vertex, list_.VtxBuffer.Size, area_.Min,
                                                      {end.x, area_.Min.y}, symbol_.color,
                                                      blended(symbol_.color, ink::node, 0.5F));
        ui::mark("Node/" + node_.id, area_.Min, end);

        const ui::UseFont font{ui::Face::Strong, 0.94F * lens_.zoom()};
        ui::paint_icon(at(16, height / 2), symbol_.icon, with_alpha(IM_COL32_WHITE, 0.8F));
        end.x -= 9 * unit_;
        if (problem_ != nullptr) {
            ui::paint_icon(at(graph::node_width - 15, height / 2),
                           has_error() ? icon::circle_alert : icon::triangle_alert,
                           has_error() ? IM_COL32_WHITE : palette::warning);
            ui::mark(std::format("Problem/{}: {}", node_.id, problem_->message), area_.Min, end);
            end.x -= 19 * unit_;
        }
        ui::paint_text(at(29, 0), end, node_.title, IM_COL32_WHITE);
        const float left = at(37, 0).x + ui::text_width(node_.title);
        if (lens_.zoom() < 0.75F || has_usual_id(node_) || end.x - left < 24 * unit_) return;
        const ui::UseFont small{ui::Face::Regular, 0.78F * lens_.zoom()};
        ui::paint_text({std::max(left, end.x - ui::text_width(node_.id)), area_.Min.y}, end, node_.id,
                       with_alpha(IM_COL32_WHITE, 0.55F));
    }

    /// While a wire is dragged, the ports that cannot take it fade.
    [[nodiscard]] bool is_in_question(const SheetPort& port) const {
        const LooseEnd* other = painting_.dragged;
        if (other == nullptr || other->port == port.end.port) return true;
        if (other->is_output == port.end.is_output || !port.has_socket) return false;
        return other->is_output ? fits(other->type, port.end.type) : fits(port.end.type, other->type);
    }

    void paint_port(const SheetPort& port) const {
        const float strength = is_in_question(port) ? 1 : 0.25F;
        const ImVec2 centre = at(port.at.x, port.at.y);
        const float half = graph::port_height / 2.0F;
        const ImVec2 min = at(12, port.at.y - half);
        ImVec2 max = at(graph::node_width - 12, port.at.y + half);
        const auto field = std::ranges::find(node_.fields, port.end.port, &SheetField::input);
        if (field != node_.fields.end()) max.x = at(field->area.Min.x, 0).x;
        const float left = port.end.is_output ? std::max(max.x - ui::text_width(port.label), min.x) : min.x;
        ui::paint_text({left, min.y}, max, port.label,
                       with_alpha(port.is_faulty ? palette::error : palette::text, strength * 0.9F));
        if (!port.has_socket) return;

        const ImU32 color = blended(ink::node, port.is_faulty ? palette::error : color_of(port.end.type), strength);
        const float size = (painting_.hovered.port == &port ? 1.3F : 1) * unit_;
        paint_socket(port.end.type, centre, 6 * size, ink::node_edge);
        paint_socket(port.end.type, centre, 4.8F * size, color);
        if (!port.is_wired) paint_socket(port.end.type, centre, 2.9F * size, ink::ground);
        ui::mark("Port/" + text_of(port.end.port), centre - ImVec2{size, size}, centre + ImVec2{size, size});
    }

    void paint_socket(DataType type, ImVec2 centre, float radius, ImU32 color) const {
        if (type != DataType::Flow) return list_.AddCircleFilled(centre, radius, color);
        for (const ImVec2 corner : {ImVec2{-0.9F, -1.1F}, {0.15F, -1.1F}, {1.25F, 0}, {0.15F, 1.1F}, {-0.9F, 1.1F}}) {
            list_.PathLineTo(centre + (corner * radius));
        }
        list_.PathFillConvex(color);
    }

    void paint_field(const SheetField& field) const {
        const ImVec2 min = at(field.area.Min.x, field.area.Min.y);
        const ImVec2 max = at(field.area.Max.x, field.area.Max.y);
        const std::string name = "Field/" + text_of(field.input);
        ui::mark(field.axis ? std::format("{}.{}", name, "xyz"[*field.axis]) : name, min, max);
        list_.AddRectFilled(min, max, palette::field, 3 * unit_);
        if (painting_.hovered.field == &field) list_.AddRect(min, max, palette::faint, 3 * unit_);

        if (const bool* tick = std::get_if<bool>(&field.literal); tick != nullptr && field.type == DataType::Bool) {
            if (*tick) ui::paint_icon((min + max) / 2, icon::check, color_of(DataType::Bool));
            return;
        }
        if (field.axis) {
            static constexpr std::array colors{palette::axis_x, palette::axis_y, palette::axis_z};
            list_.AddRectFilled(min, {min.x + std::max(2 * unit_, 1.0F), max.y}, colors.at(*field.axis), 2 * unit_,
                                ImDrawFlags_RoundCornersLeft);
        }
        // Where any type would do, the colour says which this is.
        const ImU32 color = field.type == DataType::Any ? color_of(graph::type_of(field.literal)) : palette::text;
        ui::paint_text({min.x + (6 * unit_), min.y}, {max.x - (2 * unit_), max.y}, field.text,
                       field.is_given ? color : palette::dim);
    }

    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    const Painting& painting_;
    const Lens& lens_;
    const SheetNode& node_;
    ImRect area_;
    float unit_;
    Symbol symbol_;
    const Diagnostic* problem_;
    float glow_;
    bool is_selected_;
};

} // namespace

void paint_node(const Painting& painting, const SheetNode& node) {
    const NodePainter painter{painting, node};
    switch (painting.lens.detail()) {
    case Detail::Blocks: return painter.paint_block();
    case Detail::Titles: return painter.paint_card();
    case Detail::Full: return painter.paint_in_full();
    }
}

void paint_node_notes(const Painting& painting, const SheetNode& node) {
    const Lens& lens = painting.lens;
    const ui::UseFont font{ui::Face::Regular, 0.8F * lens.zoom()};
    if (!node.comment.empty()) {
        const ImRect line = lens.to_screen({node.area.Min + ImVec2{2, -22}, node.area.GetTR() + ImVec2{44, -4}});
        ui::paint_text(line.Min, line.Max, node.comment, palette::dim);
        ui::mark("Comment/" + node.id, line.Min, line.Max);
    }
    const Diagnostic* problem = first_problem(painting, node);
    if (problem == nullptr || problem->severity != Severity::Error) return;
    paint_note(lens.to_screen(node.area.GetBL() + ImVec2{0, 7}), node.area.GetWidth() * lens.scale(),
               sentence_of(*problem), ink::error_ground);
}

} // namespace troupe::editor::nodes
