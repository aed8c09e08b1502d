#pragma once

// A graph's values and errors, as the VM holds and throws them.

#include "troupe/graph/script_vm.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/value.hpp"

namespace troupe::graph {

/// Throws a `vm::Fault` if the heap has no room.
[[nodiscard]] vm::Value to_vm(vm::Heap& heap, const Value& value);
/// Nil for what no graph can hold.
[[nodiscard]] Value from_vm(const vm::Value& value);

/// Throws it as a `vm::Fault`.
[[noreturn]] void fail(RuntimeError error);
/// The error that `fail` threw, or the nearest to a fault of the VM's own. It names no node.
[[nodiscard]] RuntimeError error_of(const vm::Fault& fault);

} // namespace troupe::graph
