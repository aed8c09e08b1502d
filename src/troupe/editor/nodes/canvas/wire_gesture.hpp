#pragma once

#include "troupe/editor/nodes/canvas/gesture.hpp"

namespace troupe::editor::nodes {

/// Draws a wire from a port, or lifts the one that ends at an input.
class WireGesture final : public Gesture {
public:
    WireGesture(Board& board, const SheetPort& port);

    void drag(ImVec2 point) override;
    void drop() override;
    void click() override;
    void prepare(Painting& painting) const override;
    void paint() const override;

private:
    [[nodiscard]] const SheetPort* port_to_join(const Hit& hit) const;
    [[nodiscard]] Edit join(NodeGraph& graph) const;

    Board& board_;
    Port pressed_;
    /// The end that stays.
    LooseEnd end_;
    std::optional<Connection> lifted_;

    std::optional<ImVec2> point_;
    bool is_over_node_ = false;
    const SheetPort* target_ = nullptr;
    /// Why the target would refuse it, or nothing.
    std::string refusal_;
};

/// A wire from that end to a point.
void paint_loose_wire(const Board& board, const LooseEnd& end, ImVec2 point, ImU32 color);

} // namespace troupe::editor::nodes
