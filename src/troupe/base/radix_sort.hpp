#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace troupe {

/// A stable sort by the whole number `key(item)`. On a frame's worth of shuffled items it is several times as fast as
/// one that compares, whose every branch is a guess.
template <class T, class Key>
void radix_sort(std::vector<T>& items, const Key& key) {
    constexpr std::size_t few = 256;
    constexpr int digit_bits = 11;
    constexpr std::size_t digits = 1U << digit_bits;
    if (std::ranges::is_sorted(items, {}, key)) return;
    if (items.size() <= few) {
        std::ranges::stable_sort(items, {}, key);
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax_element(items, {}, key);
    const std::uint64_t least = key(*lowest);
    const int width = std::bit_width(key(*highest) - least);
    std::vector<T> sorted(items.size());
    for (int shift = 0; shift < width; shift += digit_bits) {
        const auto digit_of = [&](const T& item) { return ((key(item) - least) >> shift) % digits; };
        std::array<std::size_t, digits> places{};
        for (const T& item : items) ++places[digit_of(item)];
        std::size_t total = 0;
        for (std::size_t& place : places) total += std::exchange(place, total);
        for (T& item : items) sorted[places[digit_of(item)]++] = std::move(item);
        items.swap(sorted);
    }
}

} // namespace troupe
