#include "troupe/backends/graph/vm_program.hpp"

#include "troupe/backends/graph/lane_natives.hpp"
#include "troupe/ron/json.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::graph {
namespace {

/// `file` is a valid graph, with the nodes `ids`.
std::vector<Span> places_of(std::span<const std::string> ids, const SourceFile& file) {
    std::vector<Span> places(ids.size());
    const ron::Value document = ron::parse_json(file).value();
    for (const ron::Value& node : document.find("nodes")->items()) {
        const ron::Value& id = *node.find("id");
        const auto found = std::ranges::lower_bound(ids, id.text(), std::less<>{});
        places.at(static_cast<std::size_t>(found - ids.begin())) = id.span();
    }
    return places;
}

/// A Delay's name has its event too, whose outputs it holds.
void name_delays(const IrProgram& ir, GraphOutline& outline) {
    std::vector<std::uint32_t> started_by(ir.entries.size());
    std::uint32_t entry = 0;
    for (const IrInstruction& instruction : ir.code) {
        if (instruction.opcode == IrOpcode::Label && instruction.index < ir.entries.size()) entry = instruction.index;
        if (instruction.callee == IrCallee::Delay) started_by[instruction.index] = entry;
        if (instruction.target < ir.frame) outline.stored_outputs[ir.nodes[instruction.node]] = instruction.target;
    }
    for (auto delay = static_cast<std::uint32_t>(outline.events.size()); delay < ir.entries.size(); ++delay) {
        std::uint32_t first = delay;
        while (ir.entries[first].kind == NodeKind::Delay) first = started_by[first];
        const IrEntry& event = ir.entries[first];
        const std::string& id = ir.nodes[ir.entries[delay].node];
        outline.delays[std::format("{} {} {}", id, ir.nodes[event.node], name_of(event.kind))] = delay;
    }
}

GraphOutline outline_of(const IrProgram& ir, std::shared_ptr<const SourceFile> file, const FunctionIndex& functions) {
    GraphOutline outline{.file = std::move(file),
                         .nodes = ir.nodes,
                         .registers = ir.registers,
                         .largest_step = ir.nodes[ir.largest_step]};
    outline.reads_world = std::ranges::any_of(ir.functions, [&](auto& name) { return functions.reads_world(name); });
    outline.places = places_of(ir.nodes, *outline.file);
    for (std::uint32_t entry = 0; entry < ir.entries.size() && ir.entries[entry].kind != NodeKind::Delay; ++entry) {
        outline.events.push_back(ir.entries[entry]);
        outline.event_entries.push_back(entry);
    }
    name_delays(ir, outline);
    return outline;
}

} // namespace

class VmProgram::Rows final : public Executor {
public:
    explicit Rows(VmProgram& program) : program_(program), instances_(program.executable_, program.allowance_) {}

    std::expected<void, RuntimeError> start(std::size_t row, const Variables& initial, unsigned worker) override {
        return instances_.start(row, initial, *program_.runners_[worker]);
    }
    void release(std::size_t row) override { instances_.chunk().release(row); }
    [[nodiscard]] Variables variables(std::size_t row) const override { return instances_.variables(row); }

    std::expected<void, RuntimeError> run(std::size_t row, std::uint32_t entry, std::span<const Value> frame,
                                          Environment& environment, unsigned worker) override {
        return instances_.run(row, entry, frame, environment, *program_.runners_[worker]);
    }

    void update_in_lanes(std::uint32_t entry, GroupRows& rows, GroupRun& host, const Executor* next) override {
        vm::LaneHost* lanes = host.lanes();
        if (lanes == nullptr) return;
        const vm::Value dt = vm::Value::number(host.dt());
        const vm::Chunk* next_chunk = next != nullptr ? &static_cast<const Rows*>(next)->instances_.chunk() : nullptr;
        LaneReader reader{host, program_.outline().file, program_.limits().operations};
        vm::Runner& runner = program_.runners_[host.worker()]->runner;
        runner.run_lanes(program_.hooks_.at(entry), instances_.chunk(), next_chunk, {&dt, 1}, rows, *lanes, &reader);
    }

private:
    VmProgram& program_;
    Instances instances_;
};

VmProgram::VmProgram(const IrProgram& ir, std::shared_ptr<const SourceFile> file,
                     const std::shared_ptr<const FunctionIndex>& index, const VmConfig& vm_config,
                     const Limits& app_limits, const Runners& runners, const VmProgram* previous)
    : GraphProgram(outline_of(ir, std::move(file), *index), index, vm_config, app_limits), runners_(runners),
      executable_(
          ir, vm_config,
          [&](vm::Natives& natives, const vm::Native& general) { link_lane_natives(natives, general, *index); },
          previous != nullptr ? &previous->executable_ : nullptr),
      allowance_(app_limits) {
    for (std::uint32_t entry = 0; entry < ir.entries.size(); ++entry) {
        if (ir.entries[entry].kind == NodeKind::OnUpdate) hooks_.try_emplace(entry, *executable_.entry(entry).function);
    }
}

std::unique_ptr<Executor> VmProgram::make_executor() {
    return std::make_unique<Rows>(*this);
}

void VmProgram::set_instance_count(std::size_t count) {
    GraphProgram::set_instance_count(count);
    allowance_.set_instances(count);
}

std::string VmProgram::why_not_batched() const {
    for (const auto& [entry, hook] : hooks_) {
        std::string reason = hook.why_not_batched();
        if (!reason.empty()) return executable_.with_node_for_line(std::move(reason));
    }
    return hooks_.empty() ? "it has no update" : "";
}

} // namespace troupe::graph
