#pragma once

// Graphs for the tests of the writer and of the backend: the conformance cases, and the largest shapes.

#include "troupe/base/file.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/graph_wasm/write_wasm.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <format>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace troupe::testing {

/// The module for a valid graph's file.
inline std::string module_of(const std::string& source) {
    const graph::LoadedGraph loaded = graph::load_graph(SourceFile{"a.graph", source});
    if (!loaded.resolved) throw std::runtime_error{render(loaded.diagnostics)};
    const std::expected<std::string, Diagnostic> bytes = graph::write_wasm(*loaded.resolved);
    if (!bytes) throw std::runtime_error{render(bytes.error())};
    return *bytes;
}

struct GraphCase {
    std::string name;
    std::string source;
    nlohmann::json expected;
};

/// Those that are valid, by name.
inline std::vector<GraphCase> conformance_cases() {
    std::vector<GraphCase> cases;
    for (std::filesystem::path file : std::filesystem::directory_iterator{"tests/cases/graphs"}) {
        if (file.extension() != ".graph") continue;
        GraphCase one{file.stem().string(), read_file(file, SIZE_MAX).value()};
        one.expected = nlohmann::json::parse(read_file(file.replace_extension(".expected.json"), SIZE_MAX).value());
        if (!one.expected.contains("invalid")) cases.push_back(std::move(one));
    }
    std::ranges::sort(cases, {}, &GraphCase::name);
    return cases;
}

/// Writes a graph's file, checking nothing.
class GraphText {
public:
    /// Gives its id. `inputs` is the inside of a JSON object.
    std::string add(std::string_view kind, std::string_view inputs = {}) {
        std::string id = std::format("n{:03}", count_++);
        nodes_ += std::format(R"(,{{"id":"{}","kind":"{}","inputs":{{{}}}}})", id, kind, inputs);
        return id;
    }
    /// Adds a flow node after the Flow output `exit`.
    std::string then(const std::string& exit, std::string_view kind, std::string_view inputs = {}) {
        std::string id = add(kind, inputs);
        wire(exit, id + ".in");
        return id;
    }
    void wire(const std::string& from, const std::string& to) {
        wires_ += std::format(R"(,{{"from":"{}","to":"{}"}})", from, to);
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] std::string text() const {
        return std::format(R"({{"version":1,"name":"a","nodes":[{}],"connections":[{}]}})", nodes_.substr(1),
                           wires_.substr(1));
    }

private:
    std::size_t count_ = 0;
    std::string nodes_;
    std::string wires_;
};

/// As many steps as a graph can hold, each reached from the output `exit` of the last, and then a Log.
inline std::string deep_graph(std::string_view kind, std::string_view inputs, const std::string& exit) {
    GraphText graph;
    std::string last = graph.add("OnStart") + ".out";
    while (graph.size() < graph::max_nodes - 1) last = std::format("{}.{}", graph.then(last, kind, inputs), exit);
    graph.then(last, "Log", R"("message":"end")");
    return graph.text();
}

/// `steps` events whose Logs read one chain of `length` pure nodes: at its end, or if it is a ring, each elsewhere.
inline std::string sharing_graph(std::size_t steps, std::size_t length, bool is_ring) {
    GraphText graph;
    std::vector<std::string> chain;
    for (std::size_t index = 0; index < length; ++index) {
        chain.push_back(graph.add("Lerp", std::format(R"("a":1,"b":[{},1,2],"t":0.25)", index)));
        if (index > 0) graph.wire(chain[index - 1] + ".result", chain[index] + ".a");
    }
    if (is_ring) graph.wire(chain.back() + ".result", chain.front() + ".a");
    for (std::size_t index = 0; index < steps; ++index) {
        const std::string log = graph.then(graph.add("OnStart") + ".out", "Log");
        graph.wire((is_ring ? chain[index % length] : chain.back()) + ".result", log + ".message");
    }
    return graph.text();
}

/// Each logs something in `OnStart`, within the default limits.
inline std::vector<std::pair<std::string, std::string>> large_graphs() {
    return {{"chain", deep_graph("Log", R"("message":[1,2,3])", "out")},
            {"branches", deep_graph("Branch", R"("condition":true)", "true")},
            {"other branches", deep_graph("Branch", "", "false")},
            {"loops", deep_graph("ForLoop", R"("end":1)", "body")},
            {"loops in a row", deep_graph("ForLoop", R"("end":2)", "done")},
            {"shared chain", sharing_graph(40, 256, false)},
            {"shared ring", sharing_graph(40, 256, true)}};
}

} // namespace troupe::testing
