#pragma once

#include "troupe/script/script_backend.hpp"

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::script {

/// The memory of one worker's commands in one pass, and all else that they point to. It destroys no command.
class CommandArena {
public:
    struct Mark {
        std::size_t blocks = 0;
        std::size_t left = 0;
    };

    /// At most a few kilobytes, aligned to 8.
    [[nodiscard]] void* allocate(std::size_t bytes) {
        bytes = (bytes + 7) & ~std::size_t{7};
        if (bytes > end_.left) open_block();
        end_.left -= bytes;
        return blocks_[end_.blocks - 1]->data() + (block_size - end_.left - bytes);
    }

    /// Both last until `clear`.
    [[nodiscard]] std::string_view keep(std::string_view text);
    [[nodiscard]] std::pair<const SourceFile*, Span> keep_place_of(const CallSite& site);

    [[nodiscard]] Mark mark() const { return end_; }
    /// Takes back what has been allocated since.
    void rewind(Mark mark) { end_ = mark; }
    /// Keeps about as much memory as the busiest of recent passes needed.
    void clear();

private:
    static constexpr std::size_t block_size = 64U << 10U;
    using Block = std::array<std::byte, block_size>;

    void open_block();

    std::vector<std::unique_ptr<Block>> blocks_;
    Mark end_;
    /// Passes in a row that used under half of the blocks.
    unsigned lean_passes_ = 0;
    std::vector<std::unique_ptr<const std::string>> long_texts_;
    std::vector<std::shared_ptr<const SourceFile>> files_;
};

} // namespace troupe::script
