#pragma once

// Moving a part of a group's transforms into the columns that lanes work on, and back.

#include "troupe/base/math.hpp"
#include "troupe/vm/lanes/kernel.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace troupe::script {

enum class TransformPart : std::uint8_t { Translation, Scale, Rotation };

/// Four floats that lie side by side in a `Transform`, so that rows move by 4 by 4 transpositions. The translation
/// brings along the rotation's x, and the scale its w.
struct alignas(64) TransformColumns : std::array<std::array<float, vm::lane_count>, 4> {};

/// The lanes past the last transform keep what they had.
void gather(vm::InstructionSet instructions, std::span<const Transform> transforms, TransformPart part,
            TransformColumns& columns);

/// Writes only `rows`, which all lie within `transforms`.
void scatter(vm::InstructionSet instructions, const TransformColumns& columns, TransformPart part, const vm::Mask& rows,
             std::span<Transform> transforms);

} // namespace troupe::script
