#pragma once

#include "troupe/editor/nodes/sheet/sheet.hpp"
#include "troupe/graph/trace.hpp"

namespace troupe {
class App;
} // namespace troupe

namespace troupe::editor::nodes {

/// What one entity's instance of a graph is doing in a game. It lasts until the game's next frame.
class Activity {
public:
    /// Nothing runs.
    Activity() = default;
    /// It sees only what has happened since the game's `GraphWatch` was turned on that entity.
    Activity(App& game, Entity entity, std::string_view path);

    /// None unless it runs that graph.
    [[nodiscard]] Entity entity() const { return entity_; }
    /// What has paused it, or null.
    [[nodiscard]] const Diagnostic* error() const { return error_; }

    /// 1 as it runs, fading to 0. A Delay stays lit while it waits.
    [[nodiscard]] float glow_of(const SheetNode& node) const;
    [[nodiscard]] float glow_of(const Sheet& sheet, const SheetWire& wire) const;
    [[nodiscard]] double now() const { return now_; }

    /// The last value that an output gave, as text.
    [[nodiscard]] std::optional<std::string> value_at(const SheetNode& node, std::string_view output) const;
    [[nodiscard]] std::optional<std::string> value_of_variable(std::string_view name) const;

private:
    [[nodiscard]] const graph::NodeTrace* trace_of(const SheetNode& node) const;
    [[nodiscard]] float glow_since(double time) const;
    [[nodiscard]] std::string describe(const graph::Value& value) const;

    App* game_ = nullptr;
    Entity entity_;
    const graph::GraphTrace* trace_ = nullptr;
    const Diagnostic* error_ = nullptr;
    double now_ = 0;
};

} // namespace troupe::editor::nodes
