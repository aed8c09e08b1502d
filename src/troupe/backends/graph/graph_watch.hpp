#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/graph/trace.hpp"

#include <memory>
#include <string_view>

namespace troupe {

namespace graph {
class Watcher;
} // namespace graph

/// Shows a tool what the graphs of one entity do. `GraphModule` makes it a resource; use it between frames.
///
/// Watching changes no result. That entity's graphs run outside lanes, and all others as fast as ever.
class GraphWatch {
public:
    explicit GraphWatch(std::shared_ptr<graph::Watcher> watcher) : watcher_(std::move(watcher)) {}

    /// None stops it. A change of entity drops the traces.
    void watch(Entity entity);
    /// What its graph of that path has done since, or since the graph was last reloaded; null if it has not run. It
    /// lasts until the next frame or `watch`.
    [[nodiscard]] const graph::GraphTrace* trace_of(std::string_view path) const;

private:
    std::shared_ptr<graph::Watcher> watcher_;
};

} // namespace troupe
