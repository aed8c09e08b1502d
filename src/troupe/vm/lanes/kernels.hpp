#pragma once

// The VM's own vector kernels. Operands are listed as (outputs; inputs).

#include "troupe/vm/cells.hpp"
#include "troupe/vm/lanes/kernel.hpp"
#include "troupe/vm/operators.hpp"

#include <optional>

namespace troupe::vm::kernels {

/// (result; left, right), both of `layout`. Nothing if lanes have no such kernel.
[[nodiscard]] std::optional<LaneKernels> binary(BinaryOp op, Layout layout);
/// Whether that kernel sets every lane, and drops none.
[[nodiscard]] bool is_total(BinaryOp op, Layout layout);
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

// A choice is one of a record's parts, as a byte. For these, the step's `number` is how many there are.
// A lane that names none gets `number` itself.
/// (choice; Int) It counts from the end if it is negative.
[[nodiscard]] LaneKernels choose_item();
/// (choice; Literal) `data` is the record's `Shape`.
[[nodiscard]] LaneKernels choose_key();
/// (result; choice, parts...), for columns of `width` bytes a lane.
[[nodiscard]] LaneKernels pick(std::size_t width);
/// (; choice) Drops the lanes that name none. `data` is null, or a `Guesses::Site` to tell that they got `()`.
[[nodiscard]] LaneKernels check_choice();
/// (active and chosen; choice) Here `number` is the part.
[[nodiscard]] LaneKernels is_chosen();

/// (boxed; value), for a layout that has cells.
[[nodiscard]] LaneKernels box(Layout layout);
/// (result; boxed) `number` is a `Type`.
[[nodiscard]] LaneKernels has_type();
/// (; boxed) Adds a reference to each value, until the run ends.
[[nodiscard]] LaneKernels retain();
// These drop the lanes that hold something else. `data` is null, or the `Guesses::Site` to tell of them.
/// (value; boxed) `number` is the layout too.
[[nodiscard]] LaneKernels unbox(Layout layout);
/// (Float; boxed), for an Int too.
[[nodiscard]] LaneKernels unbox_number();
/// (; boxed) It drops none, and tells of all.
[[nodiscard]] LaneKernels watch();

/// (columns...;) `data` is a vector of their widths, in bytes.
[[nodiscard]] LaneKernels zero();
/// (result;) `data` is a `Value`, and `number` the result's `Layout`.
[[nodiscard]] LaneKernels constant();

/// (result;) `number` is that of the argument.
[[nodiscard]] LaneKernels argument();

/// `move`, for the lanes that have finished.
[[nodiscard]] LaneKernels store(std::size_t width);
/// (its cells; boxed) `number` is that of one of the program's `variables`, whose layout is any but `Record`.
[[nodiscard]] LaneKernels store_boxed();

/// Copies the values of the lanes in `mask`, and counts no references.
[[gnu::always_inline]] inline void blend_boxed(Value::Words* to, const Value::Words* from, const Mask& mask) {
    for_each_lane([&](std::size_t lane) {
        const std::uint64_t taken = 0ULL - mask[lane];
        to[lane].payload ^= (to[lane].payload ^ from[lane].payload) & taken;
        to[lane].head ^= (to[lane].head ^ from[lane].head) & taken;
    });
}

} // namespace troupe::vm::kernels
