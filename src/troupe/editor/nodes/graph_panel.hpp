#pragma once

#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/ui/tool_panel.hpp"

#include <memory>
#include <vector>

namespace troupe::editor::nodes {

class Catalog;
class GraphTab;
class OpenGraph;
class OpenGraphs;

/// The node editor: a tab for each open graph.
class GraphPanel final : public ToolPanel {
public:
    /// It answers `Context::open_node`.
    explicit GraphPanel(Context& context);
    ~GraphPanel() override;
    GraphPanel(const GraphPanel&) = delete;
    GraphPanel& operator=(const GraphPanel&) = delete;

    [[nodiscard]] std::string_view title() const override { return "Graph"; }
    [[nodiscard]] const char* icon() const override;
    [[nodiscard]] float useful_height() const override { return 460; }
    [[nodiscard]] KeyFocus key_focus() const override { return KeyFocus::OtherDocument; }

    bool update() override;
    void draw() override;

    /// With a line, the file is wanted as text.
    bool open(const std::string& path, std::uint32_t line) override;
    [[nodiscard]] std::vector<std::string> unsaved_files() const override;
    Outcome<> save_all() override;

private:
    GraphTab& show(OpenGraph& file);
    void close(GraphTab& tab);
    void ask_to_close(GraphTab& tab);
    void offer_recovery();
    void watch_selection(App& game) const;

    void draw_file_tab(GraphTab& tab, float most_width);
    void draw_graph_tools();
    void draw_file_picker();

    Context& context_;
    std::unique_ptr<OpenGraphs> files_;
    /// Made for the first graph.
    std::unique_ptr<Catalog> catalog_;
    std::vector<std::unique_ptr<GraphTab>> tabs_;
    GraphTab* shown_ = nullptr;
    bool has_side_bar_ = true;
    bool has_warned_of_copies_ = false;
    /// ImGui's number for the last frame that showed the panel.
    int drawn_in_frame_ = -1;
    std::shared_ptr<void> subscription_;
};

} // namespace troupe::editor::nodes
