#pragma once

#include "troupe/vm/lanes/lane_program.hpp"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace troupe::vm {

class Chunk;
class Column;

/// Fetches what the next chunk will use while this one runs. Lanes are bound by memory, and asking for it all at once
/// would stall on the processor's few outstanding misses, so each step asks for a slice and computes while it arrives.
class Lookahead {
public:
    static constexpr std::size_t line = 64;

    /// `columns` are those of the program's variables in this chunk. `next` may be null; the host has fetched its head.
    void begin(const LaneProgram& program, std::span<Column* const> columns, const Chunk* next,
               std::span<const std::byte> host_memory);

    void step() {
        if (end_ - at_ < slice_) [[unlikely]] {
            fetch(slice_);
            return;
        }
        ask_for(slice_);
    }
    void finish() { fetch(-1UZ); }

private:
    /// Lines are asked for four at a time, or the loop would cost more than they do.
    static constexpr std::size_t stride = 4 * line;

    /// Of the current run.
    void ask_for(std::size_t bytes) {
        const std::uintptr_t start = std::exchange(at_, at_ + bytes);
        for (std::uintptr_t address = start; address < start + bytes; address += stride) {
#pragma GCC unroll 4
            for (std::size_t offset = 0; offset < stride; offset += line)
                __builtin_prefetch(std::bit_cast<const void*>(address + offset), 0, 2);
        }
    }

    void fetch(std::size_t bytes);
    /// Lists the runs that the last ones lead to. False if there are no more.
    bool list_more();

    /// What is left of the current run, in whole strides.
    std::uintptr_t at_ = 0;
    std::uintptr_t end_ = 0;
    std::size_t slice_ = 0;
    /// Those to come, last first.
    std::vector<std::span<const std::byte>> runs_;

    const LaneProgram* program_ = nullptr;
    const Chunk* next_ = nullptr;
    /// The host's memory fills the time that lists of columns take to arrive.
    std::span<const std::byte> host_rest_;
    std::uint32_t stage_ = 0;
    /// For each of the program's variables: its column in the next chunk, and the stage in which that was found.
    std::vector<std::pair<const Column*, std::uint32_t>> found_;
};

} // namespace troupe::vm
