#pragma once

// All that a graph does in a world, apart from executing its code: which hook fires which event and in what order,
// Delays and timers, limits, errors, reloads, the report and the hash. A backend derives a `GraphProgram` and gives it
// an `Executor`, so that every backend behaves alike.

#include "troupe/backends/graph/function_index.hpp"
#include "troupe/graph/run/environment.hpp"
#include "troupe/graph/run/timeline.hpp"
#include "troupe/script/script_backend.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::graph {

class Watcher;

/// Keeps the variables of one group's instances, and runs their code. One thread uses it at a time.
class Executor {
public:
    virtual ~Executor() = default;

    /// Makes a free row an instance that has these variables. They may be more than the limit, after a reload.
    [[nodiscard]] virtual std::expected<void, RuntimeError> start(std::size_t row, const Variables& variables,
                                                                  unsigned worker) = 0;
    /// Frees the row, if it has started.
    virtual void release(std::size_t row) = 0;
    /// None unless it has started.
    [[nodiscard]] virtual Variables variables(std::size_t row) const = 0;

    /// Makes one run. `frame` has the first of the stored outputs; the rest are nil. An error names its node.
    /// `environment` does every action and Call, but neither `GetVariable` nor `SetVariable`, and throws nothing.
    [[nodiscard]] virtual std::expected<void, RuntimeError> run(std::size_t row, std::uint32_t entry,
                                                                std::span<const Value> frame, Environment& environment,
                                                                unsigned worker) = 0;
    /// Fires an `OnUpdate` for as many of `rows` as it can at once, and clears those. `next` is a hint, and may be
    /// null.
    virtual void update_in_lanes(std::uint32_t /*entry*/, GroupRows& /*rows*/, GroupRun& /*run*/,
                                 const Executor* /*next*/) {}
};

/// What a host has to know of a compiled graph.
struct GraphOutline {
    std::shared_ptr<const SourceFile> file;
    /// The ids.
    std::vector<std::string> nodes;
    /// Only the events: the entry that each starts at, in the order in which they fire.
    std::vector<IrEntry> events;
    std::vector<std::uint32_t> event_entries;
    /// As in `IrProgram`. The step is an id, and may be empty.
    std::uint32_t registers = 0;
    std::string largest_step;
    /// Whether `FunctionIndex::reads_world` holds for any name that it may call.
    bool reads_world = false;

    // The rest may be empty.
    /// Where each node is in the file.
    std::vector<Span> places;
    /// The entry of each Delay, and the cell of each stored output of a flow node, under a name that is the same in
    /// every version. A reload that keeps state keeps the pending Delays that both versions name.
    std::map<std::string, std::uint32_t> delays;
    std::map<std::string, IrCell> stored_outputs;
};

/// The event that a hook fires, if it has one to itself.
[[nodiscard]] std::optional<NodeKind> event_of(ScriptHook hook);

class GraphProgram : public ScriptProgram {
public:
    /// `limits` must outlive it.
    GraphProgram(GraphOutline outline, std::shared_ptr<const FunctionIndex> functions, const VmConfig& config,
                 const Limits& limits);

    [[nodiscard]] const GraphOutline& outline() const { return outline_; }
    [[nodiscard]] const FunctionIndex& functions() const { return *functions_; }
    [[nodiscard]] const VmConfig& config() const { return config_; }
    [[nodiscard]] const Limits& limits() const { return *limits_; }

    /// Lets it trace the program, whose file must then be a `.graph`. It must outlive the program.
    void show_to(Watcher& watcher) { watcher_ = &watcher; }

    /// Called on any worker. The program outlives the result.
    [[nodiscard]] virtual std::unique_ptr<Executor> make_executor() = 0;

    [[nodiscard]] bool has_hook(ScriptHook hook) const final;
    [[nodiscard]] std::span<const ScriptProp> props() const final { return {}; }
    [[nodiscard]] bool reads_world() const final { return outline_.reads_world; }
    [[nodiscard]] std::unique_ptr<ScriptGroup> make_group() final;
    void set_instance_count(std::size_t count) override { instances_ = count; }

private:
    friend class GraphGroup;
    friend class WorldRun;

    GraphOutline outline_;
    std::shared_ptr<const FunctionIndex> functions_;
    VmConfig config_;
    const Limits* limits_;
    Watcher* watcher_ = nullptr;
    std::vector<Timer> timers_;
    /// The entries of `OnUpdate`.
    std::vector<std::uint32_t> updates_;
    std::size_t instances_ = 0;
    /// What the Delays of all its instances hold.
    std::atomic<std::uint64_t> delayed_bytes_ = 0;
};

} // namespace troupe::graph
