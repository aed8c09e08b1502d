#pragma once

// An Int as a row of 64 bits, lowest first.

#include "troupe/rhai/library/slices.hpp"

namespace troupe::rhai::library {

/// The bit that `index` names, from the top if it is negative. Fails if there is none.
[[nodiscard]] std::size_t bit_position(std::int64_t index);
/// The start must name a bit; the length is cut to fit.
[[nodiscard]] Extent bit_field(Slice bits);
/// For `number[range]`, which counts from the bottom and must lie within the bits, or have no end.
[[nodiscard]] Extent bit_field(const vm::Range& range);

[[nodiscard]] std::int64_t get_bits(const Value& number, Extent field);
/// Writes as many of the low `bits` as `field` holds.
void set_bits(Value& number, Extent field, std::int64_t bits);

} // namespace troupe::rhai::library
