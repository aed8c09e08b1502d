#pragma once

#include "troupe/rhai/library/registry.hpp"
#include "troupe/vm/heap.hpp"

#include <span>

namespace troupe::rhai::library {

/// Charges for moving `count` items of an `Array` or a `Blob`.
template <class Sequence>
void charge_moving(Machine& machine, std::uint64_t count) {
    if constexpr (std::same_as<Sequence, Array>) {
        machine.charge_items(count);
    } else {
        machine.charge_bytes(count);
    }
}

/// Adds `items`, which are not part of it, to the end of `target`.
template <class Sequence, class Item>
void extend(Machine& machine, Value& target, std::span<const Item> items) {
    charge_moving<Sequence>(machine, items.size());
    auto& sequence = machine.edit<Sequence>(target);
    sequence.insert(sequence.size(), items);
}

/// A BLOB keeps the low eight bits of an Int.
[[nodiscard]] inline std::uint8_t byte_of(const Value& integer) {
    return static_cast<std::uint8_t>(integer.as_int());
}

/// What a BLOB can be extended with: another, a byte, or the UTF-8 of a text.
inline constexpr TypeSet blob_parts = TypeSet{Type::Blob} | Type::Int | text_types;
void append_to_blob(Machine& machine, Value& blob, const Value& part);

} // namespace troupe::rhai::library
