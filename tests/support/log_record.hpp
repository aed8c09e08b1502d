#pragma once

#include "troupe/base/log.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::testing {

/// Keeps all that a `Log` is given.
class LogRecord {
public:
    struct Line {
        LogLevel level;
        std::string channel;
        std::string message;
        std::string script;
        std::string entity;
    };

    struct Problem {
        Diagnostic diagnostic;
        std::string entity;
        std::uint64_t count;
    };

    /// `log` must not be written to once this has gone.
    explicit LogRecord(Log& log) {
        log.on_line([this](const LogLine& line) {
            lines.push_back({line.level, std::string{line.channel}, std::string{line.message}, std::string{line.script},
                             std::string{line.entity}});
        });
        log.on_problem([this](const Diagnostic& diagnostic, std::string_view entity, std::uint64_t count) {
            problems.push_back({diagnostic, std::string{entity}, count});
        });
    }
    LogRecord(const LogRecord&) = delete;
    LogRecord& operator=(const LogRecord&) = delete;

    [[nodiscard]] std::vector<std::string> messages(LogLevel level) const {
        std::vector<std::string> found;
        for (const Line& line : lines) {
            if (line.level == level) found.push_back(line.message);
        }
        return found;
    }

    std::vector<Line> lines;
    std::vector<Problem> problems;
};

} // namespace troupe::testing
