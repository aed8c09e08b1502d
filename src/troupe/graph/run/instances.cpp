#include "troupe/graph/run/instances.hpp"

#include "troupe/graph/run/builtins.hpp"
#include "troupe/graph/run/vm_values.hpp"
#include "troupe/vm/map.hpp"

#include <algorithm>

namespace troupe::graph {

GraphRunner::GraphRunner() : runner(Limits{.operations = UINT64_MAX}) {}

Instances::Instances(const Executable& executable, vm::Allowance& allowance)
    : executable_(executable), chunk_(executable.program(), allowance) {}

Instances::Outcome Instances::start(std::size_t row, const Variables& variables, GraphRunner& thread) try {
    RunHost host{executable_, nullptr, thread.cells};
    if (auto started = thread.runner.start(chunk_, row, host); !started)
        return std::unexpected{error_of(started.error())};
    if (!variables.empty()) restore(row, variables);
    return {};
} catch (const vm::Fault& fault) {
    return std::unexpected{error_of(fault)};
}

void Instances::restore(std::size_t row, const Variables& variables) {
    const VariableLayout& layout = executable_.variables();
    vm::Heap& heap = chunk_.heap();
    vm::Value others;
    for (const auto& [name, value] : variables) {
        const auto* text = std::get_if<std::string>(&value);
        const vm::Value* literal = text != nullptr ? executable_.find_string(*text) : nullptr;
        vm::Value held = literal != nullptr ? *literal : to_vm(heap, value);
        if (const std::optional<std::uint32_t> variable = layout.find(name)) {
            chunk_.store(row, VariableLayout::value_global(*variable), std::move(held));
            chunk_.store(row, VariableLayout::flag_global(*variable), vm::Value::boolean(true));
            continue;
        }
        if (!others.is(vm::Type::Map)) others = vm::Map::make(heap);
        others.edit<vm::Map>(heap).at(vm::make_string(heap, name).as<vm::String>()) = std::move(held);
    }
    chunk_.store(row, layout.others_global(), std::move(others));
}

Variables Instances::variables(std::size_t row) const {
    Variables all;
    if (!chunk_.is_started(row)) return all;
    const VariableLayout& layout = executable_.variables();
    for (std::uint32_t variable = 0; variable < layout.size(); ++variable) {
        if (!chunk_.get(row, VariableLayout::flag_global(variable)).as_bool()) continue;
        all.emplace(layout.name(variable), from_vm(chunk_.get(row, VariableLayout::value_global(variable))));
    }
    const vm::Value others = chunk_.get(row, layout.others_global());
    if (!others.is(vm::Type::Map)) return all;
    const auto& map = others.as<vm::Map>();
    for (std::size_t slot = 0; slot < map.size(); ++slot)
        all.emplace(map.key(slot).view(), from_vm(map.values()[slot]));
    return all;
}

Instances::Outcome Instances::run(std::size_t row, std::uint32_t entry, std::span<const Value> frame,
                                  Environment& environment, GraphRunner& thread) {
    const auto [function, cell_count] = executable_.entry(entry);
    if (thread.cells.size() < cell_count) thread.cells.resize(cell_count);
    const std::span<vm::Value> cells = std::span{thread.cells}.first(cell_count);
    RunHost host{executable_, &environment, thread.cells};

    std::expected<vm::Value, vm::Fault> result;
    try {
        for (std::size_t cell = 0; cell < std::min(frame.size(), cells.size()); ++cell) {
            cells[cell] = to_vm(chunk_.heap(), frame[cell]);
        }
        const std::size_t parameters = function->parameters.size();
        const vm::Value dt = parameters != 0 ? to_vm(chunk_.heap(), frame.front()) : vm::Value{};
        result = thread.runner.call(chunk_, row, *function, {&dt, parameters}, host);
    } catch (vm::Fault& fault) {
        result = std::unexpected{std::move(fault)};
    }
    std::ranges::fill(cells, vm::Value{});
    if (result) return {};

    const vm::Fault& fault = result.error();
    RuntimeError error = error_of(fault);
    error.node = executable_.node_id((fault.trace.empty() ? function->span : fault.trace.front().span).offset);
    return std::unexpected{std::move(error)};
}

} // namespace troupe::graph
