#include "troupe/editor/nodes/canvas/graph_commands.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/graph/graph_file.hpp"

#include <algorithm>

namespace troupe::editor::nodes {
namespace {

const SheetNode* sole_node(Board& board) {
    const GraphSelection& selection = board.selection();
    return selection.nodes.size() == 1 && selection.boxes.empty() ? board.sheet.find_node(*selection.nodes.begin())
                                                                  : nullptr;
}

/// Its first free Flow output, or else its first data output.
const SheetPort* port_to_continue(const SheetNode* node) {
    if (node == nullptr) return nullptr;
    const auto port = std::ranges::find_if(node->ports, [](const SheetPort& other) {
        return other.end.is_output && (other.end.type != DataType::Flow || !other.is_wired);
    });
    return port != node->ports.end() ? &*port : nullptr;
}

void add_next_node(Board& board) {
    const SheetNode* node = sole_node(board);
    const SheetPort* port = port_to_continue(node);
    if (port == nullptr) return board.open_palette(board.point_for_new());
    ImRect place{0, 0, graph::node_width, graph::DEFAULT_NODE_SPACING_Y};
    place.Translate(node->area.Min + ImVec2{graph::DEFAULT_NODE_SPACING_X, 0});
    const auto is_in_the_way = [&](const SheetNode& other) { return other.area.Overlaps(place); };
    for (std::size_t tries = graph::max_nodes; tries > 0 && std::ranges::any_of(board.sheet.nodes, is_in_the_way);
         --tries) {
        place.TranslateY(graph::DEFAULT_NODE_SPACING_Y / 2.0F);
    }
    board.lens.bring_into_sight(place);
    board.open_palette(place.Min + ImVec2{0, first_port_offset}, port->end);
}

NodeGraph selected_part(Board& board) {
    return excerpt_of(board.graph(), with_contents(board.graph(), board.selection()));
}

void insert_part(Board& board, std::string label, const NodeGraph& part, ImVec2 corner) {
    board.edit(std::move(label), [&](NodeGraph& graph, GraphSelection& selection) {
        return insert_items(graph, selection, part, snapped(corner));
    });
}

void paste_part(Board& board) {
    const auto part = graph::read_graph({"the clipboard", board.context.window.clipboard()});
    if (part) return insert_part(board, "Paste", *part, board.point_for_new());
    board.context.tell({.message = "the clipboard holds no graph: " + part.error().front().message});
}

void remove_selected(Board& board, std::string label, bool takes_contents) {
    board.edit(std::move(label), [&](NodeGraph& graph, GraphSelection& selection) {
        if (takes_contents) selection = with_contents(graph, selection);
        remove_items(graph, selection);
        return Edit{};
    });
}

void add_comment_box(Board& board) {
    const ImVec2 point = board.point_for_new();
    ImRect area{point, point + ImVec2{300, 150}};
    if (const std::optional<ImRect> held = board.sheet.bounds_of(board.selection())) {
        area = {held->Min - ImVec2{20, box_title_height + 30}, held->Max + ImVec2{20, 20}};
    }
    const NodePosition size = snapped(area.GetSize());
    const CommentBox box{"Comment", snapped(area.Min), size.x, size.y};
    if (board.edit("Add Box",
                   [&](NodeGraph& graph, GraphSelection& selection) { return add_box(graph, selection, box); })) {
        board.type_box_text(board.sheet.boxes.size() - 1);
    }
}

void frame_items(Board& board, const GraphSelection& items) {
    if (const std::optional<ImRect> bounds = board.sheet.bounds_of(items)) board.lens.frame(*bounds);
}

void add_clipboard_commands(Commands& commands, Board& board) {
    const auto add = [&](std::string label, const char* glyph, std::string_view shortcut, std::function<void()> run) {
        commands.add({std::move(label), glyph, {shortcut}, KeyFocus::Scene, std::move(run), [&board] {
                          return board.selection().has_items();
                      }});
    };
    const auto copy = [&board] { board.context.window.set_clipboard(write_graph(selected_part(board))); };
    add("Copy", icon::copy, "Ctrl+C", copy);
    add("Cut", icon::scissors, "Ctrl+X", [&board, copy] {
        copy();
        remove_selected(board, "Cut", true);
    });
    add("Duplicate", icon::copy_plus, "Ctrl+D", [&board] {
        const ImRect bounds = *board.sheet.bounds_of(board.selection());
        insert_part(board, "Duplicate", selected_part(board), bounds.GetBL() + ImVec2{0, 20});
        board.lens.bring_into_sight(*board.sheet.bounds_of(board.selection()));
    });
    commands.add({.label = "Paste", .icon = icon::clipboard_paste, .shortcuts = {"Ctrl+V"}, .run = [&board] {
                      paste_part(board);
                  }});
}

} // namespace

void add_graph_commands(Commands& commands, Board& board) {
    const auto add = [&](std::string label, const char* glyph, std::vector<std::string_view> shortcuts,
                         std::function<void()> run, std::function<bool()> is_enabled = {}) {
        commands.add(
            {std::move(label), glyph, std::move(shortcuts), KeyFocus::Scene, std::move(run), std::move(is_enabled)});
    };
    GraphDocument& document = board.document;
    const auto has_sole_box = [&board] {
        return board.selection().nodes.empty() && board.selection().boxes.size() == 1;
    };
    add_clipboard_commands(commands, board);
    add("Undo", icon::undo, {"Ctrl+Z"}, [&] { document.undo(); }, [&] { return document.undo_label() != nullptr; });
    add(
        "Redo", icon::redo, {"Ctrl+Shift+Z", "Ctrl+Y"}, [&] { document.redo(); },
        [&] { return document.redo_label() != nullptr; });
    add("Add Node…", icon::plus, {"Space", "Shift+A"}, [&] { board.open_palette(board.point_for_new()); });
    add("Add Next…", icon::corner_down_right, {"Tab"}, [&] { add_next_node(board); });
    add("Add Box", icon::square_dashed, {"C"}, [&] { add_comment_box(board); });
    add(
        "Comment", icon::message_square, {"Shift+C"}, [&] { board.type_comment(*sole_node(board)); },
        [&] { return sole_node(board) != nullptr; });
    add(
        "Rename", icon::pencil, {"F2"},
        [&board, has_sole_box] {
            has_sole_box() ? board.type_box_text(*board.selection().boxes.begin()) : board.type_id(*sole_node(board));
        },
        [&board, has_sole_box] { return has_sole_box() || sole_node(board) != nullptr; });
    add(
        "Delete", icon::trash, {"Delete", "Backspace"}, [&] { remove_selected(board, "Delete", false); },
        [&] { return !board.selection().empty(); });
    add("Select All", nullptr, {"Ctrl+A"}, [&] { board.selection() = everything_in(board.graph()); });
    add("Select None", nullptr, {"Ctrl+Shift+A", "Escape"}, [&] { board.selection() = {}; });
    add("Frame All", icon::maximize, {"Home"}, [&] { frame_items(board, everything_in(board.graph())); });
    add("Frame Selection", icon::focus, {"F"},
        [&] { frame_items(board, board.selection().has_items() ? board.selection() : everything_in(board.graph())); });
    add("Lay Out", icon::network, {"L"}, [&] {
        board.edit("Lay Out", [](NodeGraph& graph, GraphSelection&) {
            lay_out(graph);
            return Edit{};
        });
        frame_items(board, everything_in(board.graph()));
    });
}

} // namespace troupe::editor::nodes
