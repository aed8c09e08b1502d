#pragma once

#include "troupe/editor/nodes/canvas/node_palette.hpp"
#include "troupe/editor/nodes/canvas/text_entry.hpp"
#include "troupe/editor/nodes/sheet/sheet.hpp"
#include "troupe/editor/ui/context.hpp"

namespace troupe::editor::nodes {

/// What the gestures, the commands and the side bar of one graph work on.
class Board {
public:
    /// All three must outlive it.
    Board(Context& editor, GraphDocument& edited, const Catalog& offered)
        : context(editor), document(edited), catalog(offered) {}

    [[nodiscard]] const NodeGraph& graph() const { return document.graph(); }
    [[nodiscard]] GraphSelection& selection() { return document.selection(); }

    /// Makes the sheet afresh if the graph has changed since, or a drag has changed the sheet.
    void refresh_sheet();
    void spoil_sheet() { sheet_revision_.reset(); }
    /// As `GraphDocument::edit`, but it tells the user of a refusal. It may replace the sheet.
    bool edit(std::string label, GraphDocument::Change change);

    /// Selects the node, and shows it once the canvas is next drawn.
    void reveal(const std::string& id);
    /// Does that, and at first frames the whole graph. The lens must know its screen.
    void aim_lens();

    /// The pointer if it is over the canvas, or else the middle of that.
    [[nodiscard]] ImVec2 point_for_new() const;
    /// For a node whose wired port, or else whose corner, is to be at that point.
    void open_palette(ImVec2 point, const std::optional<LooseEnd>& end = {});

    /// Each opens the text entry.
    void type_literal(const SheetField& field);
    void type_id(const SheetNode& node);
    void type_comment(const SheetNode& node);
    void type_box_text(std::size_t index);

    Context& context;
    GraphDocument& document;
    const Catalog& catalog;
    Sheet sheet;
    Lens lens;
    TextEntry entry;
    NodePalette palette;

private:
    void take_literal(const SheetField& field, const std::string& text);
    void type_next_literal(const SheetField& field, bool backward);

    std::optional<std::uint64_t> sheet_revision_;
    std::optional<std::string> to_reveal_;
    bool is_framed_ = false;
};

} // namespace troupe::editor::nodes
