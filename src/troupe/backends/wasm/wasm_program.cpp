#include "troupe/backends/wasm/wasm_program.hpp"

#include "troupe/backends/wasm/runner.hpp"
#include "troupe/base/derived_limits.hpp"
#include "troupe/vm/fault.hpp"

#include <array>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::wasm {
namespace {

using graph::Value;
using graph::Variables;

graph::GraphOutline outline_of(const GuardedModule& module, std::shared_ptr<const SourceFile> file) {
    const Manifest& manifest = module.manifest;
    // A module can call a function by a name that it computes, so it may read the world whatever its strings are.
    graph::GraphOutline outline{.file = std::move(file),
                                .nodes = manifest.nodes,
                                .registers = manifest.registers,
                                .largest_step = module.largest_step,
                                .reads_world = true};
    for (const ManifestEvent& event : manifest.events) {
        outline.events.push_back({.kind = event.kind, .interval = event.interval, .channel = event.channel});
        outline.event_entries.push_back(event.entry);
    }
    return outline;
}

class WasmProgram final : public graph::GraphProgram {
public:
    WasmProgram(std::unique_ptr<const GuardedModule> module, std::shared_ptr<const SourceFile> file,
                std::shared_ptr<const graph::FunctionIndex> index, const graph::VmConfig& vm_config,
                const Limits& app_limits)
        : GraphProgram(outline_of(*module, std::move(file)), std::move(index), vm_config, app_limits),
          module_(std::move(module)) {
        set_instance_count(0);
    }

    [[nodiscard]] std::unique_ptr<graph::Executor> make_executor() override;
    [[nodiscard]] std::string why_not_batched() const override { return "WebAssembly runs one instance at a time"; }

    void set_instance_count(std::size_t count) override {
        GraphProgram::set_instance_count(count);
        heap_.limit = heap_bytes_for(limits(), count);
    }

    [[nodiscard]] VariableHeap& heap() { return heap_; }

    /// Gives `work` a runner that no other thread has. There come to be as many as runs have ever overlapped.
    auto with_runner(const auto& work) {
        std::unique_ptr<Runner> runner = take_idle();
        if (!runner) runner = std::make_unique<Runner>(*module_, config());
        auto result = work(*runner);
        const std::scoped_lock lock{mutex_};
        idle_.push_back(std::move(runner));
        return result;
    }

private:
    std::unique_ptr<Runner> take_idle() {
        const std::scoped_lock lock{mutex_};
        if (idle_.empty()) return nullptr;
        std::unique_ptr<Runner> runner = std::move(idle_.back());
        idle_.pop_back();
        return runner;
    }

    std::unique_ptr<const GuardedModule> module_;
    VariableHeap heap_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Runner>> idle_;
};

/// Passes the budget of the hook call that a run is, which is how the host knows a runaway: it stops the script after a
/// few, where otherwise each instance of a crowd would burn all of its fuel.
void overdraw(const graph::Environment& environment) {
    try {
        dynamic_cast<const CallSite&>(environment).charge(UINT64_MAX);
    } catch (const vm::Fault&) {
        // The run has its own error already.
        return;
    }
}

class WasmExecutor final : public graph::Executor {
public:
    explicit WasmExecutor(WasmProgram& program) : program_(program) {}

    Outcome<> start(std::size_t row, const Variables& initial, unsigned /*worker*/) override {
        rows_[row].emplace(program_.heap(), initial);
        return {};
    }
    void release(std::size_t row) override { rows_[row].reset(); }
    [[nodiscard]] Variables variables(std::size_t row) const override {
        return rows_[row] ? rows_[row]->all() : Variables{};
    }

    Outcome<> run(std::size_t row, std::uint32_t entry, std::span<const Value> frame, graph::Environment& environment,
                  unsigned /*worker*/) override {
        return program_.with_runner([&](Runner& runner) {
            Outcome<> outcome = runner.run(entry, frame, *rows_[row], environment);
            if (!outcome && runner.ran_out_of_fuel()) overdraw(environment);
            return outcome;
        });
    }

private:
    WasmProgram& program_;
    std::array<std::optional<VariableStore>, script_group_size> rows_;
};

std::unique_ptr<graph::Executor> WasmProgram::make_executor() {
    return std::make_unique<WasmExecutor>(*this);
}

} // namespace

std::expected<std::unique_ptr<ScriptProgram>, Diagnostic>
load_program(std::shared_ptr<const SourceFile> file, std::shared_ptr<const graph::FunctionIndex> functions,
             const graph::VmConfig& config, const Limits& limits) {
    std::expected<std::unique_ptr<const GuardedModule>, Diagnostic> module = guard_module(file->text());
    if (!module) return std::unexpected{std::move(module.error())};
    auto program =
        std::make_unique<WasmProgram>(std::move(*module), std::move(file), std::move(functions), config, limits);
    // Even for a check: a start function has fuel, and no way to reach anything outside its sandbox.
    const std::expected<void, Diagnostic> ready = program->with_runner([](Runner& runner) { return runner.try_out(); });
    if (!ready) return std::unexpected{ready.error()};
    return program;
}

} // namespace troupe::wasm
