#pragma once

#include "troupe/base/log.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::player {

class JsonWriter;

/// The first lines of a run's log, for its report.
class LogRecord {
public:
    static constexpr std::size_t max_lines = 100'000;
    /// A line can be megabytes long, so their number alone bounds nothing.
    static constexpr std::size_t max_bytes = 256U << 20U;

    struct Entry {
        std::uint64_t frame;
        LogLevel level;
        std::string script;
        std::string entity;
        std::string message;
    };

    void add(const LogLine& line, std::uint64_t frame);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    void write(JsonWriter& json) const;

private:
    std::vector<Entry> entries_;
    std::size_t bytes_ = 0;
    std::uint64_t dropped_ = 0;
};

} // namespace troupe::player
