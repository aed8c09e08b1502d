#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"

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
    /// Which entity that is, since names repeat. It may be dead by now.
    Entity entity_id;
    /// The place that it is about, where that is known: for a `print`, the call, which may be in an imported file.
    std::string_view file;
    std::uint32_t line = 0;
    /// Not empty if the line only puts into words a problem that is about to be reported, with the same `entity_id`.
    /// This is then what came of that problem: "script paused".
    std::string_view outcome;
    /// Whether it tells that `script` has been read afresh, so that its earlier problems may be past.
    bool is_reload = false;
};

/// Hands log lines and problems to whoever listens, and keeps none. Use it from the thread that steps the world.
class Log {
public:
    using LineListener = std::function<void(const LogLine&)>;
    /// `entity` is the name of the first entity affected, or empty; `count` is how many were.
    using ProblemListener = std::function<void(const Diagnostic&, std::string_view entity, std::uint64_t count)>;
    /// For a listener that also wants to know which entity that is. It may be none, even with a name.
    using IdentifyingListener =
        std::function<void(const Diagnostic&, std::string_view entity, std::uint64_t count, Entity entity_id)>;

    void on_line(LineListener listener) { line_listeners_.push_back(std::move(listener)); }
    void on_problem(ProblemListener listener);
    void on_problem(IdentifyingListener listener) { problem_listeners_.push_back(std::move(listener)); }

    void write(const LogLine& line) const;
    void report(const Diagnostic& problem, std::string_view entity = {}, std::uint64_t count = 1,
                Entity entity_id = {}) const;

private:
    std::vector<LineListener> line_listeners_;
    std::vector<IdentifyingListener> problem_listeners_;
};

} // namespace troupe
