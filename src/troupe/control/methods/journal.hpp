#pragma once

#include "troupe/base/log.hpp"
#include "troupe/control/rpc/json.hpp"
#include "troupe/player/problem_rows.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace troupe::control {

struct Findings {
    player::ProblemRows errors;
    player::ProblemRows warnings;

    [[nodiscard]] player::ProblemRows& rows_for(const Diagnostic& problem) {
        return problem.severity == Severity::Error ? errors : warnings;
    }
};

/// The latest lines of the log. A cursor counts the lines that came before, so it holds as old ones are dropped.
class Journal {
public:
    static constexpr std::size_t max_lines = 10'000;
    static constexpr std::size_t max_text_bytes = 4'096;

    Journal() = default;
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    /// `log` must not be written to once this is gone. `frame` tells which frame a line belongs to.
    void listen_to(Log& log, const std::function<std::uint64_t()>& frame);
    /// Gathers the problems that are reported for as long as the result is held.
    [[nodiscard]] std::shared_ptr<Findings> gather();

    /// The cursor of the next line to come.
    [[nodiscard]] std::uint64_t end() const { return dropped_ + entries_.size(); }
    /// The members of the result of `logs`. `cursor` is at most `end`.
    void write(JsonWriter& json, std::uint64_t cursor, std::uint64_t limit, LogLevel least) const;

private:
    struct Entry {
        std::uint64_t frame = 0;
        LogLevel level = LogLevel::Debug;
        std::string script;
        std::string entity;
        std::string message;
        std::string file;
        std::uint32_t line = 0;
    };

    void add(const LogLine& line, std::uint64_t frame);
    void add(const Diagnostic& problem, std::string_view entity, std::uint64_t count, std::uint64_t frame);

    std::deque<Entry> entries_;
    std::uint64_t dropped_ = 0;
    /// The last entry puts into words the problem that comes next.
    bool awaits_problem_ = false;
    std::vector<std::weak_ptr<Findings>> gatherers_;
};

} // namespace troupe::control
