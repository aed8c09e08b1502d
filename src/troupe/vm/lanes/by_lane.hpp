#pragma once

// What has no vector kernel is done one lane at a time, with the interpreter's own functions.

#include "troupe/vm/cells.hpp"
#include "troupe/vm/interpreter/code.hpp"
#include "troupe/vm/lanes/guesses.hpp"
#include "troupe/vm/native.hpp"

#include <span>
#include <vector>

namespace troupe::vm {

struct ByLane;

/// Gives the result of `work` for those operands, or nothing if the interpreter must. It may throw a `Fault`.
using Evaluator = std::optional<Value> (*)(Machine& machine, const ByLane& work, std::span<Value> operands);

/// The `data` of the kernels below. A lane whose result does not fit `result` drops out.
struct ByLane {
    Evaluator evaluate = nullptr;
    const Node* node = nullptr;
    /// For what makes or searches a record: its `form_of`.
    Value form;
    /// For what reads or changes a place. A step with no field takes the next operand after the first.
    std::vector<Place::Step> steps;
    /// For `change`: whether an assignment may give a map a new key.
    bool may_add_key = false;
    /// For `read_host`: whether the operands are sure to be the same in every lane.
    bool is_steady = false;
    std::vector<Layout> operands;
    Layout result = Layout::Boxed;
    /// See `Guesses::Guess`.
    Guesses::Site* site = nullptr;
};

namespace evaluators {

/// For `Unary`, `Binary`, `Update`, `Field`, `Index`, `NewArray`, `NewMap`, `Interpolate`, and a call of a pure native.
std::optional<Value> of_node(Machine& machine, const ByLane& work, std::span<Value> operands);
/// A record of the operands.
std::optional<Value> pack(Machine& machine, const ByLane& work, std::span<Value> operands);
/// The slot of a record map in which the operand is the key, or `()`.
std::optional<Value> find_key(Machine& machine, const ByLane& work, std::span<Value> operands);
/// The size of the operand, an array.
std::optional<Value> array_size(Machine& machine, const ByLane& work, std::span<Value> operands);
/// `()`, unless the operand has a function in the field that the `Method` node names.
std::optional<Value> no_own_method(Machine& machine, const ByLane& work, std::span<Value> operands);

} // namespace evaluators

/// The operands after the first, as a `Call` takes them.
[[nodiscard]] inline Value* rest_of(std::span<Value> operands) {
    return operands.subspan(operands.empty() ? 0 : 1).data();
}

/// The one that a call reaches, or null.
[[nodiscard]] const Native* native_for(const Node& call, const Value* first, const Value* rest);

/// Whether lanes may change a copy of `value`, where the interpreter would change it in place.
[[nodiscard]] bool is_cheap_to_copy(const Value& value);

// Each is (result; operands...).
namespace kernels {

[[nodiscard]] LaneKernels by_lane();
// These are `by_lane`, and quicker where the first operand, which is boxed, is what they expect.
/// A field or an item that is simply stored.
[[nodiscard]] LaneKernels look_up();
/// The size of an array, or of a string.
[[nodiscard]] LaneKernels size(Type type);
/// Whether an array, which is mostly empty, contains something.
[[nodiscard]] LaneKernels contains();

/// A call of a native that is plain or has a `reading`. It has no evaluator.
[[nodiscard]] LaneKernels read_host();
/// Assigns the last operand to a place under the first; or, where the node is a call, lets its native change that
/// place. The first operand is a variable's own register, and changes if its value has to be copied. No evaluator.
[[nodiscard]] LaneKernels change();

} // namespace kernels

} // namespace troupe::vm
