#pragma once

#include "graph/graph_text.hpp"
#include "support/test_game.hpp"
#include "troupe/backends/graph/graph_module.hpp"
#include "troupe/base/file.hpp"

#include <string>
#include <vector>

namespace troupe::testing {

inline std::string file_text(const std::filesystem::path& file) {
    return read_file(file, SIZE_MAX).value();
}

inline const std::string on_start = "start:OnStart start.out>first.in ";

/// A game that runs graphs too, which are given in the shorthand of `graph_text`.
class GraphGame : public TestGame {
public:
    explicit GraphGame(const GameOptions& options = {}, const graph::VmConfig& config = {}) : TestGame(options) {
        app.add_module<GraphModule>(config);
    }

    /// On an entity named `main`.
    Entity spawn_graph(const std::string& shorthand) { return spawn_scripted("main.graph", graph_text(shorthand)); }
    void rewrite_graph(const std::string& shorthand) { rewrite("main.graph", graph_text(shorthand)); }

    /// Steps, and gives what is printed meanwhile, as "text in 3". It counts those frames from 1.
    std::vector<std::string> printed_in(int frames) {
        std::vector<std::string> lines;
        for (int frame = 1; frame <= frames; ++frame) {
            log.lines.clear();
            step();
            for (const std::string& line : printed()) lines.push_back(line + " in " + std::to_string(frame));
        }
        return lines;
    }
};

} // namespace troupe::testing
