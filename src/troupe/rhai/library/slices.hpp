#pragma once

// Rhai's rules for positions and lengths, which arrays, BLOBs, strings and bit fields share.

#include "troupe/rhai/library/registry.hpp"

#include <limits>
#include <optional>

namespace troupe::rhai::library {

inline constexpr std::int64_t to_the_end = std::numeric_limits<std::int64_t>::max();

/// A run of items that lies within its collection.
struct Extent {
    std::size_t start = 0;
    std::size_t length = 0;

    [[nodiscard]] std::size_t end() const { return start + length; }
};

/// A run of items as a script asked for it. A negative `start` counts from the end.
struct Slice {
    std::int64_t start = 0;
    std::int64_t length = to_the_end;

    /// As much of it as `size` items have.
    [[nodiscard]] Extent within(std::size_t size) const;
};

/// What a backward inclusive range such as `3..=1` selects: nothing in bits and iterators, and item 3 elsewhere.
enum class Backward : std::uint8_t { FirstItem, Nothing };

/// The `slice` or `open_slice` that follows the first argument, or everything if none does.
/// A range never counts from the end: its negative part is left out.
[[nodiscard]] Slice slice_of(const Call& call, Backward backward = Backward::FirstItem);

/// The item that `index` names, from the end if it is negative; nothing if there is no such item.
[[nodiscard]] inline std::optional<std::size_t> position_of(std::int64_t index, std::size_t size) {
    const auto position = static_cast<std::uint64_t>(index < 0 ? index + static_cast<std::int64_t>(size) : index);
    return position < size ? std::optional<std::size_t>{position} : std::nullopt;
}

/// The same, but a position past either end is that end.
[[nodiscard]] inline std::size_t clamp_position(std::int64_t index, std::size_t size) {
    return Slice{.start = index}.within(size).start;
}

/// `count`, kept between 0 and `size`.
[[nodiscard]] inline std::size_t clamp_count(std::int64_t count, std::size_t size) {
    return Slice{.length = count}.within(size).length;
}

/// `collection` is such as "a string".
[[noreturn]] void fail_bounds(std::string code, std::int64_t index, std::string_view collection, std::size_t size);

} // namespace troupe::rhai::library
