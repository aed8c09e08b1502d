#pragma once

// The VM's own vector kernels. Operands are listed as (outputs; inputs).

#include "troupe/vm/cells.hpp"
#include "troupe/vm/lanes/kernel.hpp"
#include "troupe/vm/operators.hpp"

#include <optional>

namespace troupe::vm::kernels {

/// (result; left, right), both of `layout`. Nothing if lanes have no such kernel.
[[nodiscard]] std::optional<LaneKernels> binary(BinaryOp op, Layout layout);
/// (result; operand)
[[nodiscard]] std::optional<LaneKernels> unary(UnaryOp op, Layout layout);

// (result; operand), between an Int, a Float and one part of a Vec3.
[[nodiscard]] LaneKernels int_to_float();
[[nodiscard]] LaneKernels float_to_part();
[[nodiscard]] LaneKernels part_to_float();

/// (to; from), for one column of `width` bytes a lane.
[[nodiscard]] LaneKernels copy(std::size_t width);
/// `copy`, in the active lanes only.
[[nodiscard]] LaneKernels move(std::size_t width);

/// (active and true, active and false; condition)
[[nodiscard]] LaneKernels split();
/// (mask;) Adds the active lanes to it.
[[nodiscard]] LaneKernels include();
/// (;) Drops the active lanes.
[[nodiscard]] LaneKernels drop();

// For these, the step's `number` is the `Layout` of the operand.
/// (result;)
[[nodiscard]] LaneKernels zero();
/// (result;) `data` is a `Value`.
[[nodiscard]] LaneKernels constant();

// For these, `number` is that of an argument or a global, and the operand has its layout.
/// (result;)
[[nodiscard]] LaneKernels argument();
/// (result;)
[[nodiscard]] LaneKernels load();
/// (; value) Not for a boxed one.
[[nodiscard]] LaneKernels store();

} // namespace troupe::vm::kernels
