#pragma once

#include "editor/driver.hpp"
#include "graph/graph_text.hpp"
#include "troupe/base/file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace troupe::editor::nodes {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;
using troupe::testing::graph_text;

inline constexpr const char* graph_path = "scripts/main.graph";

/// Someone with `scripts/main.graph` open in a roomy Graph panel. The entity `Runner` runs it.
class GraphUser : public Driver {
public:
    explicit GraphUser(const std::string& text, Files files = {}, PixelSize size = {1700, 900})
        : Driver(with_graph(std::move(files), text), {.size = size}) {
        preferences().layout = {.left_width = 190, .right_width = 250, .bottom_height = 600};
        open(graph_path);
    }

    /// The landmark of a part of the panel.
    [[nodiscard]] static std::string part(std::string_view name) { return "Tools/Graph/" + std::string{name}; }
    [[nodiscard]] bool has(std::string_view name) const { return shows(part(name)); }
    [[nodiscard]] std::vector<std::string> all(std::string_view kind) const { return shown_under(part(kind) + '/'); }
    [[nodiscard]] PixelPoint where(std::string_view name) const { return at(part(name)).centre(); }
    [[nodiscard]] bool is_modified() const { return has(std::string{"Tabs/"} + graph_path + "/Modified"); }
    /// Whether a notice, or any other landmark, has those words.
    [[nodiscard]] bool was_told(std::string_view words) const {
        return std::ranges::any_of(shown_under(""), [&](const std::string& name) { return name.contains(words); });
    }

    /// From the canvas's top left corner.
    [[nodiscard]] PixelPoint spot(float x, float y) const {
        const PixelPoint corner = at(part("Canvas")).min;
        return {corner.x + x, corner.y + y};
    }

    [[nodiscard]] PixelPoint beside(std::string_view name, float right, float down) const {
        return {where(name).x + right, where(name).y + down};
    }

    void open(const std::string& path) {
        frames(2);
        double_click("Assets/" + path);
        frames(2);
    }

    void choose(std::string_view typed) {
        type(typed);
        keys("Enter");
    }

    void wire(const std::string& from, const std::string& to) { drag(part("Port/" + from), part("Port/" + to)); }
    void set(const std::string& field, std::string_view text) { fill(part("Field/" + field), text); }

    [[nodiscard]] graph::NodeGraph saved() {
        keys("Ctrl+S");
        return graph::read_graph({graph_path, read(graph_path)}).value();
    }

    /// Each as `from>to`.
    [[nodiscard]] std::vector<std::string> saved_wires() {
        const graph::NodeGraph graph = saved();
        std::vector<std::string> wires;
        for (const auto& [from, to] : graph.connections()) wires.push_back(text_of(from) + '>' + text_of(to));
        return wires;
    }

    /// As text, or "default".
    [[nodiscard]] std::string saved_literal(const std::string& id, const std::string& input) {
        const auto inputs = saved().find_node(id)->inputs;
        return inputs.contains(input) ? graph::text_of(inputs.at(input)) : "default";
    }

private:
    static Files with_graph(Files files, const std::string& text) {
        files.emplace(graph_path, text);
        files.emplace("scenes/main.ron", R"((entities: [
            (name: "Runner", components: {"Script": (source: "scripts/main.graph")}),
            (name: "Other", components: {"Script": (source: "scripts/main.graph")}),
            (name: "Idle"),
        ]))");
        return files;
    }
};

inline std::string greeting_graph(const std::string& word = "hi") {
    return graph_text(R"(start:OnStart start.out>say.in say:Log{"message":")" + word + "\"}");
}

} // namespace troupe::editor::nodes
