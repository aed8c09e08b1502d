#include "troupe/backends/wasm/variable_store.hpp"

#include "troupe/backends/wasm/cells.hpp"

#include <format>

namespace troupe::wasm {
namespace {

using graph::RuntimeError;
using graph::Value;

/// A constant, so that the limit falls alike on every platform.
constexpr std::uint64_t bytes_per_variable = 112;

std::uint64_t bytes_of(std::string_view name, const Value& value) {
    return bytes_per_variable + name.size() + text_bytes(value);
}

std::uint64_t bytes_of(const graph::Variables& variables) {
    std::uint64_t total = 0;
    for (const auto& [name, value] : variables) total += bytes_of(name, value);
    return total;
}

} // namespace

VariableStore::VariableStore(VariableHeap& heap, graph::Variables variables)
    : heap_(heap), variables_(std::move(variables)) {
    heap_.bytes += bytes_of(variables_);
}

VariableStore::~VariableStore() {
    heap_.bytes -= bytes_of(variables_);
}

const Value* VariableStore::find(std::string_view name) const {
    const auto found = variables_.find(name);
    return found != variables_.end() ? &found->second : nullptr;
}

std::expected<void, RuntimeError> VariableStore::set(std::string name, Value value, const graph::VmConfig& config) {
    const Value* old = find(name);
    if (old == nullptr && variables_.size() >= config.max_vars) {
        return std::unexpected{RuntimeError::of(RuntimeError::Kind::VariableLimitExceeded, config)};
    }
    const std::uint64_t before = old != nullptr ? bytes_of(name, *old) : 0;
    const std::uint64_t after = bytes_of(name, value);
    if (after > before && heap_.bytes + (after - before) > heap_.limit) {
        return std::unexpected{RuntimeError{
            RuntimeError::Kind::ResourceLimitExceeded,
            std::format("the bytes in this script's variables passed the limit of {} (`heap_bytes`)", heap_.limit)}};
    }
    // Most writes change no size, and so leave alone what other threads share.
    if (after != before) heap_.bytes += after - before;
    variables_.insert_or_assign(std::move(name), std::move(value));
    return {};
}

} // namespace troupe::wasm
