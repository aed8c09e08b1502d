#pragma once

#include "troupe/player/log_record.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/script/script_value.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::tester {

struct TestResult {
    /// The test file, and the line that defines the test; 0 if that is elsewhere.
    std::string file;
    std::uint32_t line = 0;
    std::string name;
    /// Why it failed, the first cause first.
    player::ProblemRows errors;
    /// The two values of the assertion that failed, if it had two.
    std::optional<std::pair<ScriptValue, ScriptValue>> compared;
    player::LogRecord logs;
    std::uint64_t frames = 0;
    /// By the real clock.
    double seconds = 0;

    [[nodiscard]] bool has_failed() const { return !errors.rows().empty(); }
};

struct Results {
    std::vector<TestResult> tests;
    /// Those that belong to no test: a file that does not load, say.
    player::ProblemRows errors;
    player::ProblemRows warnings;

    void add(const Diagnostic& problem) { (problem.severity == Severity::Error ? errors : warnings).add(problem); }
    [[nodiscard]] std::size_t failed() const {
        return static_cast<std::size_t>(std::ranges::count_if(tests, &TestResult::has_failed));
    }
};

} // namespace troupe::tester
