#pragma once

#include "troupe/script/script_backend.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace troupe::script {

/// Some of the rows of a group. Unlike a `std::bitset`, it visits its members without trying the rest.
class RowSet {
public:
    RowSet() = default;

    [[nodiscard]] bool operator[](std::size_t row) const { return (words_[row / 64] & bit_of(row)) != 0; }
    [[nodiscard]] bool any() const { return (words_[0] | words_[1]) != 0; }
    /// `script_group_size` if it is empty.
    [[nodiscard]] std::size_t first() const {
        return static_cast<std::size_t>(words_[0] != 0 ? std::countr_zero(words_[0])
                                                       : 64 + std::countr_zero(words_[1]));
    }

    void set(std::size_t row, bool is_member = true) {
        words_[row / 64] = (words_[row / 64] & ~bit_of(row)) | (is_member ? bit_of(row) : 0);
    }

    /// In order.
    template <class Visit>
    void each(const Visit& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit((word * 64) + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }

    [[nodiscard]] GroupRows rows() const {
        GroupRows rows{};
        each([&](std::size_t row) { rows[row] = 1; });
        return rows;
    }

    RowSet operator~() const { return {~words_[0], ~words_[1]}; }
    RowSet operator&(const RowSet& other) const { return {words_[0] & other.words_[0], words_[1] & other.words_[1]}; }
    RowSet operator|(const RowSet& other) const { return {words_[0] | other.words_[0], words_[1] | other.words_[1]}; }

private:
    static_assert(script_group_size == 128);

    RowSet(std::uint64_t low, std::uint64_t high) : words_{low, high} {}
    static std::uint64_t bit_of(std::size_t row) { return 1ULL << (row % 64); }

    std::array<std::uint64_t, 2> words_{};
};

} // namespace troupe::script
