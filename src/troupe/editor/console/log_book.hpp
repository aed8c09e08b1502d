#pragma once

#include "troupe/base/log.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>

namespace troupe::editor {

/// The latest lines of the log. A line that is already there, from any entity, is counted rather than added.
class LogBook {
public:
    static constexpr std::size_t capacity = 10'000;
    static constexpr std::size_t max_line_bytes = 4'096;

    struct Entry {
        LogLevel level = LogLevel::Info;
        std::string message;
        /// From the project root, or empty; and 0 for no line.
        std::string file;
        std::uint32_t line = 0;
        /// The name of the first that it came from.
        std::string entity;
        std::uint64_t count = 1;
    };

    void add(const LogLine& line);
    void add(const Diagnostic& problem, std::string_view entity, std::uint64_t count);
    void clear();

    /// Oldest first.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    /// Of the entries that have that level.
    [[nodiscard]] std::size_t count_of(LogLevel level) const;
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    void add(Entry entry);

    std::deque<Entry> entries_;
    /// By all that makes an entry a repeat.
    std::unordered_map<std::string, Entry*> known_;
    std::array<std::size_t, 4> counts_{};
    std::uint64_t revision_ = 0;
};

} // namespace troupe::editor
