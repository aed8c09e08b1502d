#pragma once

#include "troupe/graph/run/tracer.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace troupe {
class App;
class GraphWatch;
} // namespace troupe

namespace troupe::graph {

class GraphProgram;

/// The side of a `GraphWatch` that graphs see as they run.
class Watcher {
public:
    explicit Watcher(const App& app) : app_(app) {}

    /// Usually none.
    [[nodiscard]] Entity entity() const { return entity_; }
    /// As `Tracer::follow`, for a run of that entity. Any worker may call it.
    [[nodiscard]] Instances::Outcome follow(const GraphProgram& program, std::uint32_t entry,
                                            std::span<const Value> frame, const Variables& variables,
                                            Environment& environment, Tracer::Run run);

private:
    friend GraphWatch;

    struct Subject {
        /// The version that is traced.
        std::shared_ptr<const SourceFile> file;
        std::unique_ptr<Tracer> tracer;
        GraphTrace trace;
    };

    const App& app_;
    Entity entity_;
    /// An entity's scripts may start at the same time.
    std::mutex mutex_;
    /// By path.
    std::map<std::string, Subject, std::less<>> subjects_;
};

} // namespace troupe::graph
