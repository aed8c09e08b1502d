#pragma once

#include "troupe/graph/script_vm.hpp"

#include <atomic>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

namespace troupe::wasm {

/// What the variables of all instances of one module hold, and the most that they may.
struct VariableHeap {
    std::atomic<std::uint64_t> bytes = 0;
    std::uint64_t limit = UINT64_MAX;
};

/// The variables of one instance.
class VariableStore {
public:
    /// `heap` must outlive it. What it starts with is held to no limit.
    VariableStore(VariableHeap& heap, graph::Variables variables);
    ~VariableStore();
    VariableStore(const VariableStore&) = delete;
    VariableStore& operator=(const VariableStore&) = delete;

    [[nodiscard]] const graph::Variables& all() const { return variables_; }
    /// Null if it was never set.
    [[nodiscard]] const graph::Value* find(std::string_view name) const;
    [[nodiscard]] std::expected<void, graph::RuntimeError> set(std::string name, graph::Value value,
                                                               const graph::VmConfig& config);

private:
    VariableHeap& heap_;
    graph::Variables variables_;
};

} // namespace troupe::wasm
