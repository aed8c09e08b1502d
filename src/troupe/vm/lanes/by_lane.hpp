#pragma once

// What has no vector kernel but changes nothing is done one lane at a time, with the interpreter's own functions.

#include "troupe/vm/cells.hpp"
#include "troupe/vm/ir.hpp"
#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/native.hpp"

#include <span>
#include <vector>

namespace troupe::vm {

/// Gives the value of `node` for those operands, or nothing if the interpreter must. It may throw a `Fault`.
using Evaluator = std::optional<Value> (*)(Machine& machine, const Node& node, std::span<Value> operands);

/// The `data` of the kernels below. A lane whose result does not fit `result` drops out.
struct ByLane {
    Evaluator evaluate = nullptr;
    const Node* node = nullptr;
    std::vector<Layout> operands;
    Layout result = Layout::Boxed;
    std::uint32_t likely_slot = 0;
    /// See `Guesses::Guess`.
    Guesses::Site* site = nullptr;
    /// For `read_host`: whether the operands are sure to be the same in every lane.
    bool is_steady = false;
};

namespace evaluators {

/// For `Unary`, `Binary`, `Update`, `Field`, `Index`, `NewArray`, `NewMap`, `Interpolate`, and a call of a pure native.
std::optional<Value> of_node(Machine& machine, const Node& node, std::span<Value> operands);
/// The operand.
std::optional<Value> same(Machine& machine, const Node& node, std::span<Value> operands);
/// The operand, a number, as a Float.
std::optional<Value> as_float(Machine& machine, const Node& node, std::span<Value> operands);
/// The size of the operand, an array.
std::optional<Value> array_size(Machine& machine, const Node& node, std::span<Value> operands);
/// `()`, unless the operand has a function in the field that the `Method` node names.
std::optional<Value> no_own_method(Machine& machine, const Node& node, std::span<Value> operands);

} // namespace evaluators

namespace kernels {

/// (result; operands...)
[[nodiscard]] LaneKernels by_lane();
/// `by_lane` for a boxed base with a field or an index, which is quicker where the value is simply stored there.
[[nodiscard]] LaneKernels look_up();
/// `by_lane` for `evaluators::array_size` of a boxed value, which is quicker.
[[nodiscard]] LaneKernels array_size();
/// `by_lane` for a call of a native that is plain or has a `reading`. It has no evaluator.
[[nodiscard]] LaneKernels read_host();
/// (; value) Stores a boxed value in the global `number`, of any layout.
[[nodiscard]] LaneKernels store_boxed();

} // namespace kernels

} // namespace troupe::vm
