#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// `Info` is for what scripts print; the engine's own notes use the other levels.
enum class LogLevel : std::uint8_t { Debug, Info, Warn, Error };

/// "debug", "info", "warn" or "error".
[[nodiscard]] std::string_view name_of(LogLevel level);

/// One line of the log. Its views last only for the call that delivers it.
struct LogLine {
    LogLevel level = LogLevel::Debug;
    /// The part of the engine that it comes from: `script`, `assets`, `world`.
    std::string_view channel;
    std::string_view message;
    /// The script's path and the entity's name, where there are such.
    std::string_view script;
    std::string_view entity;
};

/// Hands log lines and problems to whoever listens, and keeps none. Use it from the thread that steps the world.
class Log {
public:
    using LineListener = std::function<void(const LogLine&)>;
    /// `entity` is the name of the first entity affected, or empty; `count` is how many were.
    using ProblemListener = std::function<void(const Diagnostic&, std::string_view entity, std::uint64_t count)>;

    void on_line(LineListener listener) { line_listeners_.push_back(std::move(listener)); }
    void on_problem(ProblemListener listener) { problem_listeners_.push_back(std::move(listener)); }

    void write(const LogLine& line) const;
    void report(const Diagnostic& problem, std::string_view entity = {}, std::uint64_t count = 1) const;

private:
    std::vector<LineListener> line_listeners_;
    std::vector<ProblemListener> problem_listeners_;
};

} // namespace troupe
