#include "troupe/editor/nodes/canvas/gesture.hpp"

#include "troupe/editor/nodes/canvas/wire_gesture.hpp"
#include "troupe/editor/nodes/document/literal_text.hpp"
#include "troupe/editor/ui/theme.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::nodes {
namespace {

bool extends_selection() {
    return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
}

bool is_selected(const GraphSelection& selection, const Hit& hit) {
    if (hit.node != nullptr) return selection.nodes.contains(hit.node->id);
    if (hit.wire != nullptr) return std::ranges::contains(selection.wires, hit.wire->connection);
    return hit.box && selection.boxes.contains(*hit.box);
}

void toggle_hit(GraphSelection& selection, const Hit& hit) {
    if (hit.node != nullptr && selection.nodes.erase(hit.node->id) == 0) selection.nodes.insert(hit.node->id);
    if (hit.box && selection.boxes.erase(*hit.box) == 0) selection.boxes.insert(*hit.box);
    if (hit.wire != nullptr && std::erase(selection.wires, hit.wire->connection) == 0) {
        selection.wires.push_back(hit.wire->connection);
    }
}

class MoveGesture final : public Gesture {
public:
    MoveGesture(Board& board, const Hit& hit, ImVec2 point) : board_(board), hit_(hit), start_(point) {
        extends_selection() ? toggle_hit(board.selection(), hit) : select_hit(board.selection(), hit);
        moved_ = with_contents(board.graph(), board.selection());
        corner_ = hit.box ? board.sheet.boxes[*hit.box].area.Min : hit.node->area.Min;
    }

    void drag(ImVec2 point) override {
        const ImVec2 step = point_of(snapped(corner_ + point - start_)) - corner_ - offset_;
        offset_ += step;
        for (SheetNode& node : board_.sheet.nodes) {
            if (moved_.nodes.contains(node.id)) node.area.Translate(step);
        }
        for (const std::size_t box : moved_.boxes) board_.sheet.boxes[box].area.Translate(step);
        board_.spoil_sheet();
    }

    void drop() override {
        board_.edit("Move", [this](NodeGraph& graph, GraphSelection&) {
            move_items(graph, moved_, std::llround(offset_.x), std::llround(offset_.y));
            return Edit{};
        });
    }

    void click() override {
        if (extends_selection()) return;
        board_.selection() = {};
        toggle_hit(board_.selection(), hit_);
        if (ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] != 2) return;
        hit_.box ? board_.type_box_text(*hit_.box) : board_.type_id(*hit_.node);
    }

private:
    Board& board_;
    Hit hit_;
    ImVec2 start_;
    GraphSelection moved_;
    /// That of what was pressed, which keeps to the grid.
    ImVec2 corner_;
    ImVec2 offset_;
};

class ResizeGesture final : public Gesture {
public:
    ResizeGesture(Board& board, std::size_t box, ImVec2 point)
        : board_(board), box_(box), grip_(board.sheet.boxes[box].area.Max - point) {}

    void drag(ImVec2 point) override {
        ImRect& area = board_.sheet.boxes[box_].area;
        size_ = snapped(ImMax(point + grip_ - area.Min, {100, 60}));
        area.Max = area.Min + point_of(size_);
        board_.spoil_sheet();
    }

    void drop() override {
        CommentBox box = board_.graph().boxes()[box_];
        box.width = size_.x;
        box.height = size_.y;
        board_.edit("Resize", [&](NodeGraph& graph, GraphSelection&) { return replace_box(graph, box_, box); });
    }

private:
    Board& board_;
    std::size_t box_;
    ImVec2 grip_;
    NodePosition size_;
};

/// Selects the nodes that a rectangle touches, and the boxes that it holds.
class MarqueeGesture final : public Gesture {
public:
    MarqueeGesture(Board& board, const Hit& hit, ImVec2 point) : board_(board), hit_(hit), start_(point) {
        if (!extends_selection()) board.selection() = {};
        before_ = board.selection();
    }

    void drag(ImVec2 point) override {
        area_ = {ImMin(start_, point), ImMax(start_, point)};
        GraphSelection& selection = board_.selection() = before_;
        for (const SheetNode& node : board_.sheet.nodes) {
            if (area_->Overlaps(node.area)) selection.nodes.insert(node.id);
        }
        for (std::size_t box = 0; box < board_.sheet.boxes.size(); ++box) {
            if (area_->Contains(board_.sheet.boxes[box].area)) selection.boxes.insert(box);
        }
    }

    void drop() override {}

    void click() override {
        toggle_hit(board_.selection(), hit_);
        const bool is_double = ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 2;
        if (is_double && hit_.wire == nullptr) board_.open_palette(start_);
    }

    void paint() const override {
        if (!area_) return;
        const ImRect area = board_.lens.to_screen(*area_);
        ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, with_alpha(palette::accent, 0.12F));
        ImGui::GetWindowDrawList()->AddRect(area.Min, area.Max, palette::accent);
    }

private:
    Board& board_;
    Hit hit_;
    ImVec2 start_;
    GraphSelection before_;
    std::optional<ImRect> area_;
};

/// A click types in a field or ticks it, and a drag changes its number.
class FieldGesture final : public Gesture {
public:
    FieldGesture(Board& board, const Hit& hit, ImVec2 point)
        : board_(board), field_(*hit.field), start_(point.x),
          text_(
              board.sheet.nodes[hit.node - board.sheet.nodes.data()].fields[hit.field - hit.node->fields.data()].text) {
    }

    void drag(ImVec2 point) override {
        const Literal first = parse_field(field_.text, field_.type).value_or(Literal{});
        const double distance = (point.x - start_) * board_.lens.zoom();
        if (const auto* whole = std::get_if<std::int64_t>(&first)) {
            std::int64_t sum = 0;
            if (!__builtin_add_overflow(*whole, std::llround(distance / 10), &sum)) value_ = sum;
        } else if (const auto* number = std::get_if<double>(&first)) {
            const double step = ImGui::GetIO().KeyShift ? 0.01 : 0.1;
            // Rounded, so that a tenth more than 0.2 is 0.3.
            value_ = std::round((*number + (std::round(distance / 4) * step)) * 1e6) / 1e6;
        }
        if (!value_) return;
        text_ = field_text(*value_, field_.type);
        board_.spoil_sheet();
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }

    void drop() override {
        if (value_) set(*value_);
    }

    void click() override {
        const bool* tick = std::get_if<bool>(&field_.literal);
        tick != nullptr&& field_.type == DataType::Bool ? set(!*tick) : board_.type_literal(field_);
    }

    [[nodiscard]] bool travels() const override { return false; }

private:
    void set(const Literal& value) {
        board_.edit("Set " + text_of(field_.input), [&](NodeGraph& graph, GraphSelection&) {
            return set_input(graph, field_.input, field_.literal_with(value));
        });
    }

    Board& board_;
    SheetField field_;
    float start_;
    /// What the sheet shows.
    std::string& text_;
    std::optional<Literal> value_;
};

} // namespace

std::unique_ptr<Gesture> begin_gesture(Board& board, const Hit& hit, ImVec2 point) {
    if (hit.port != nullptr) return std::make_unique<WireGesture>(board, *hit.port);
    if (hit.field != nullptr) return std::make_unique<FieldGesture>(board, hit, point);
    if (hit.is_box_corner) return std::make_unique<ResizeGesture>(board, *hit.box, point);
    if (hit.node != nullptr || hit.box) return std::make_unique<MoveGesture>(board, hit, point);
    return std::make_unique<MarqueeGesture>(board, hit, point);
}

void select_hit(GraphSelection& selection, const Hit& hit) {
    if (is_selected(selection, hit)) return;
    selection = {};
    toggle_hit(selection, hit);
}

} // namespace troupe::editor::nodes
