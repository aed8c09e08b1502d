#include "troupe/rhai/library/bits.hpp"

#include "troupe/vm/lanes/kernel.hpp"

namespace troupe::rhai::library {
namespace {

constexpr std::size_t width = 64;

std::uint64_t mask_of(Extent field) {
    return (field.length == width ? ~0ULL : (1ULL << field.length) - 1) << field.start;
}

[[noreturn]] void fail_bit(std::int64_t index) {
    fail_bounds("BitFieldBounds", index, "a bit field", width);
}

vm::Checked<bool> bit_from_low_end(std::int64_t number, std::int64_t index) {
    const auto position = static_cast<std::uint64_t>(index);
    return {((static_cast<std::uint64_t>(number) >> (position % width)) & 1U) != 0, position < width};
}

/// An empty field may start anywhere.
Extent selected_field(const Call& call) {
    const Slice bits = slice_of(call, Backward::Nothing);
    return bits.length > 0 ? bit_field(bits) : Extent{};
}

} // namespace

std::size_t bit_position(std::int64_t index) {
    const std::optional<std::size_t> position = position_of(index, width);
    if (!position) fail_bit(index);
    return *position;
}

Extent bit_field(Slice bits) {
    const std::size_t start = bit_position(bits.start);
    return {start, clamp_count(bits.length, width - start)};
}

Extent bit_field(const vm::Range& range) {
    if (range.start < 0 || std::cmp_greater_equal(range.start, width)) fail_bit(range.start);
    if (range.end == to_the_end) return bit_field(Slice{.start = range.start});
    const std::int64_t end = range.end + (range.inclusive ? 1 : 0);
    if (range.end < 0 || std::cmp_greater(end, width)) fail_bit(range.end);
    return bit_field(Slice{range.start, end - range.start});
}

std::int64_t get_bits(const Value& number, Extent field) {
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(number.as_int()) & mask_of(field)) >> field.start);
}

void set_bits(Value& number, Extent field, std::int64_t bits) {
    const std::uint64_t kept = static_cast<std::uint64_t>(number.as_int()) & ~mask_of(field);
    const std::int32_t tag = number.tag();
    number = to_value(kept | ((static_cast<std::uint64_t>(bits) << field.start) & mask_of(field)));
    number.set_tag(tag);
}

void add_bits(Registry& registry) {
    constexpr Parameter number{"number", Type::Int};
    constexpr Parameter index{"index", Type::Int};
    registry.add(
        "get_bit", {number, index},
        [](const Call& call) { return get_bits(call[0], {bit_position(call[1].as_int()), 1}) != 0; },
        vm::elementwise<bit_from_low_end>());
    registry.add("set_bit", {number, index, {"bit", Type::Bool}}, Effect::Mutates, [](const Call& call) {
        set_bits(call[0], {bit_position(call[1].as_int()), 1}, call[2].as_bool() ? 1 : 0);
    });
    registry.add("get_bits", {number, slice}, [](const Call& call) { return get_bits(call[0], selected_field(call)); });
    registry.add("set_bits", {number, slice, {"bits", Type::Int}}, Effect::Mutates,
                 [](const Call& call) { set_bits(call[0], selected_field(call), last_argument(call).as_int()); });
}

} // namespace troupe::rhai::library
