#include "troupe/backends/graph/graph_module.hpp"

#include "troupe/backends/graph/graph_check.hpp"
#include "troupe/backends/graph/graph_watch.hpp"
#include "troupe/backends/graph/vm_program.hpp"
#include "troupe/backends/graph/watcher.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/script/script_module.hpp"

#include <utility>

namespace troupe::graph {
namespace {

constexpr std::string_view backend_name = "graph";

/// What every instance will fail with, as a warning.
Diagnostic foreseen_overflow(const IrProgram& ir, const VmConfig& config, const std::string& file) {
    Diagnostic warning = to_diagnostic(RuntimeError::of(RuntimeError::Kind::StackOverflow, config), file);
    warning.severity = Severity::Warning;
    warning.phase = Phase::Compile;
    warning.node = ir.nodes[ir.largest_step];
    return warning;
}

class GraphBackend final : public ScriptBackend {
public:
    GraphBackend(std::expected<VmConfig, Diagnostics> config, std::shared_ptr<Watcher> watcher)
        : config_(std::move(config)), watcher_(std::move(watcher)) {}

    [[nodiscard]] std::string_view name() const override { return backend_name; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"graph"}; }
    [[nodiscard]] bool is_parallel() const override { return true; }

    void begin_frame(const Limits& limits, unsigned workers) override {
        limits_ = limits;
        workers_ = workers;
        if (functions_) assure_runners();
    }

    [[nodiscard]] std::expected<std::unique_ptr<ScriptProgram>, Diagnostics>
    compile(ScriptCompilation& compilation) override {
        const ScriptCompilation::File file = compilation.main_file();
        if (!config_) {
            Diagnostics errors = config_.error();
            for (Diagnostic& error : errors) error.file = file->name();
            return std::unexpected{std::move(errors)};
        }
        if (!functions_ || functions_->bindings() != compilation.bindings()) {
            functions_ = std::make_shared<const FunctionIndex>(compilation.bindings());
        }
        assure_runners();

        LoadedGraph loaded = load_graph(*file, functions_->table());
        if (!loaded.resolved) return std::unexpected{std::move(loaded.diagnostics)};
        for (const Diagnostic& warning : loaded.diagnostics) compilation.warn(warning);
        const IrProgram ir = graph::compile(*loaded.resolved);
        if (compilation.is_check() && ir.registers > config_->max_stack) {
            compilation.warn(foreseen_overflow(ir, *config_, file->name()));
        }
        if (ScriptCheck* check = compilation.check()) check_nodes(*loaded.resolved, *file, *functions_, *check);
        auto program = std::make_unique<VmProgram>(ir, file, functions_, *config_, limits_, runners_,
                                                   static_cast<const VmProgram*>(compilation.previous()));
        program->show_to(*watcher_);
        return program;
    }

private:
    /// A game with no graph has none.
    void assure_runners() {
        while (runners_.size() < workers_) runners_.push_back(std::make_unique<GraphRunner>());
    }

    std::expected<VmConfig, Diagnostics> config_;
    std::shared_ptr<Watcher> watcher_;
    Limits limits_;
    unsigned workers_ = 1;
    VmProgram::Runners runners_;
    std::shared_ptr<const FunctionIndex> functions_;
};

} // namespace
} // namespace troupe::graph

namespace troupe {

void GraphModule::build(App& app) {
    app.add_module<ScriptModule>();
    const auto watcher = std::make_shared<graph::Watcher>(app);
    app.insert_resource<GraphWatch>(watcher);
    app.resource<ScriptHost>()->add_backend(
        std::make_unique<graph::GraphBackend>(config_ ? *config_ : graph::VmConfig::from_env(), watcher));
}

void GraphModule::remove(App& app) {
    if (auto* host = app.resource<ScriptHost>()) host->remove_backend(graph::backend_name);
}

} // namespace troupe
