#pragma once

#include "troupe/vm/lanes/lane_program.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace troupe::vm {

class Chunk;
class Column;

/// Fetches what the next chunk will use while this one runs. Lanes are bound by memory, and asking for it all at once
/// would stall on the processor's few outstanding misses, so each step asks for a slice and computes while it arrives.
class Lookahead {
public:
    static constexpr std::size_t line = 64;

    /// `columns` are those of the program's variables in this chunk. `next` may be null.
    void begin(const LaneProgram& program, std::span<Column* const> columns, const Chunk* next,
               std::span<const std::byte> host_memory);

    void step() {
        if (end_ - at_ < slice_) [[unlikely]] {
            fetch(slice_);
            return;
        }
        for (const std::uintptr_t stop = at_ + slice_; at_ < stop; at_ += line) ask_for(at_);
    }
    void finish() { fetch(-1UZ); }

private:
    static void ask_for(std::uintptr_t address) { __builtin_prefetch(std::bit_cast<const void*>(address), 0, 2); }

    void fetch(std::size_t bytes);
    /// Lists the runs that the last ones lead to. False if there are no more.
    bool list_more();

    /// What is left of the current run, in whole lines.
    std::uintptr_t at_ = 0;
    std::uintptr_t end_ = 0;
    std::size_t slice_ = 0;
    /// Those to come, last first.
    std::vector<std::span<const std::byte>> runs_;

    const LaneProgram* program_ = nullptr;
    const Chunk* next_ = nullptr;
    /// The host's memory fills the time that a list of columns takes to arrive.
    std::span<const std::byte> host_rest_;
    std::uint32_t stage_ = 0;
    /// For each of the program's variables: its column in the next chunk, and the stage in which that was found.
    std::vector<std::pair<const Column*, std::uint32_t>> found_;
};

} // namespace troupe::vm
