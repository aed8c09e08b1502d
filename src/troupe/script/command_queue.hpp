#pragma once

#include "troupe/script/script_unit.hpp"

#include <compare>
#include <deque>
#include <memory>
#include <optional>
#include <string>

namespace troupe::script {

/// The place of an instance in its pass, whichever thread runs it.
struct Turn {
    std::uint64_t creation_number = 0;
    std::uint32_t slot = 0;

    auto operator<=>(const Turn&) const = default;
};

/// A hook call that has something to say.
struct Caller {
    Turn turn;
    ScriptUnit* script = nullptr;
    /// Its entity's name, which a command may take away before the log needs it.
    std::string entity;
    Entity entity_id;
};

/// One command or log line of a call.
struct Origin {
    std::shared_ptr<const Caller> caller;
    std::uint64_t sequence = 0;

    bool operator<(const Origin& other) const {
        return caller->turn != other.caller->turn ? caller->turn < other.caller->turn : sequence < other.sequence;
    }
};

/// The commands and log lines of one pass. Each worker fills its own, in any order.
class CommandQueue {
public:
    /// Of a pass's log lines, those that start within this many bytes are kept.
    static constexpr std::size_t line_budget = 32U << 20U;

    void push(Origin origin, CommandContext::Command command, ScriptPlace place);
    [[nodiscard]] std::size_t command_count() const { return commands_.size(); }
    /// Drops the commands after the first `count`.
    void roll_back(std::size_t count);

    void push_line(const Origin& origin, LogLevel level, std::string_view text, ScriptPlace place);
    /// Says that `error` has paused the caller. It is kept however many lines there are.
    void push_pause(Origin origin, const ScriptError& error);

    /// Empties `other` into this.
    void absorb(CommandQueue& other);
    /// Applies and logs everything in order, and empties itself. Returns how many lines were over the budget.
    std::uint64_t apply(App& app);

private:
    struct QueuedCommand {
        Origin origin;
        CommandContext::Command command;
        ScriptPlace place;
    };

    struct Line {
        Origin origin;
        LogLevel level = LogLevel::Info;
        bool is_pause = false;
        std::string text;
        ScriptPlace place;
    };

    /// Sorts the lines, and drops those that cannot be within the budget.
    void trim_lines();

    std::deque<QueuedCommand> commands_;
    std::deque<Line> lines_;
    std::deque<Line> pauses_;
    std::size_t bytes_since_trim_ = 0;
    /// The first line that was dropped; so is every later one.
    std::optional<Origin> cutoff_;
    std::uint64_t dropped_lines_ = 0;
};

} // namespace troupe::script
