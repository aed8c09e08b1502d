#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace troupe::vm {

/// How many instances run as one.
inline constexpr std::size_t lane_count = 128;

/// 1 for each row of a chunk that takes part, 0 for the rest.
using Mask = std::array<std::uint8_t, lane_count>;

namespace detail {

using MaskWords = std::uint64_t __attribute__((vector_size(16)));

[[nodiscard]] inline MaskWords words_at(const Mask& mask, std::size_t row) {
    MaskWords words;
    std::memcpy(&words, &mask[row], sizeof words);
    return words;
}

} // namespace detail

// These run several times for each chunk, and their loops would cost as much as their work.

[[nodiscard]] inline std::size_t count_rows(const Mask& mask) {
    detail::MaskWords sums{};
#pragma GCC unroll 8
    for (std::size_t row = 0; row < lane_count; row += sizeof sums) sums += detail::words_at(mask, row);
    // The product adds up the bytes in its top byte.
    return static_cast<std::size_t>(((sums[0] + sums[1]) * 0x0101'0101'0101'0101U) >> 56U);
}

[[nodiscard]] inline bool overlap(const Mask& a, const Mask& b) {
    detail::MaskWords common{};
#pragma GCC unroll 8
    for (std::size_t row = 0; row < lane_count; row += sizeof common)
        common |= detail::words_at(a, row) & detail::words_at(b, row);
    return (common[0] | common[1]) != 0;
}

/// `lane_count` if none takes part.
[[nodiscard]] inline std::size_t first_row(const Mask& mask) {
    const void* found = std::memchr(mask.data(), 1, lane_count);
    return found != nullptr ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - mask.data())
                            : lane_count;
}

/// Calls `visit(row)` for each row that takes part, in order, without a mispredicted branch for each that does not.
template <class Visit>
void for_each_row(const Mask& mask, const Visit& visit) {
    static_assert(std::endian::native == std::endian::little);
    for (std::size_t first = 0; first < lane_count; first += 64) {
        std::uint64_t bits = 0;
        for (std::size_t group = 0; group < 64; group += 8) {
            std::uint64_t bytes = 0;
            std::memcpy(&bytes, &mask[first + group], sizeof bytes);
            // The product gathers the low bit of each byte in its top byte.
            bits |= ((bytes * 0x0102'0408'1020'4080U) >> 56U) << group;
        }
        for (; bits != 0; bits &= bits - 1) visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

} // namespace troupe::vm
