#pragma once

#include "troupe/script/command_arena.hpp"
#include "troupe/script/field_writes.hpp"
#include "troupe/script/packed_command.hpp"
#include "troupe/script/script_unit.hpp"

#include <compare>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::script {

/// The place of an instance in its pass, whichever thread runs it.
struct Turn {
    std::uint64_t creation_number = 0;
    std::uint32_t slot = 0;

    auto operator<=>(const Turn&) const = default;
};

/// A hook call that has logged or failed.
struct Caller {
    Turn turn;
    ScriptUnit* script = nullptr;
    /// Its entity's name, which a command may take away before the log needs it.
    std::string entity;
    Entity entity_id;
};

/// The names that a line is written under.
struct Speaker {
    const ScriptUnit* script = nullptr;
    std::string_view entity;
    Entity entity_id;
};

/// One log line of a call.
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

    CommandQueue() = default;
    ~CommandQueue();
    CommandQueue(const CommandQueue&) = delete;
    CommandQueue& operator=(const CommandQueue&) = delete;

    /// Before the first command of a hook call. It copies the entity's name.
    void open_call(Turn turn, Speaker speaker);
    /// `sequence` is as in `Origin`.
    void push(const PackedCommand& command, std::uint64_t sequence, const CallSite& site);
    /// Drops the commands of the call that was opened last.
    void drop_call();
    [[nodiscard]] bool has_commands() const { return !calls_.empty(); }

    /// They take their places among the commands.
    [[nodiscard]] FieldWrites& field_writes() { return field_writes_; }

    void push_line(const Origin& origin, LogLevel level, std::string_view text, ScriptPlace place);
    /// Says that `error` has paused the caller. It is kept however many lines there are.
    void push_pause(Origin origin, const ScriptError& error);

    /// Empties `other` into this.
    void absorb(CommandQueue& other);
    /// Applies and logs everything in order, and empties itself. Returns how many lines were over the budget.
    std::uint64_t apply(App& app);

private:
    /// Both lie in an arena.
    struct QueuedCommand;
    struct Call;

    struct CallEntry {
        Turn turn;
        Call* call = nullptr;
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

    void apply_commands(App& app);
    void report_misses(const Log& log, std::span<const FieldWriter::Miss> misses);
    /// Those that come before a command.
    void write_lines_before(const Log& log, Turn turn, std::uint64_t sequence);
    void write_first_line(const Log& log);
    static void destroy_commands(Call& call);

    /// Its own, then those of the queues that it has absorbed.
    std::vector<std::shared_ptr<CommandArena>> arenas_{std::make_shared<CommandArena>()};
    /// Those of one instance are in order.
    std::vector<CallEntry> calls_;
    /// Of the call that was opened last: where it starts in the arena, and where its next command is to be linked.
    CommandArena::Mark call_start_;
    QueuedCommand** next_command_ = nullptr;
    FieldWrites field_writes_;
    /// Those of the queues that it has absorbed.
    std::vector<FieldWrites*> absorbed_writes_;
    std::deque<Line> lines_;
    std::deque<Line> pauses_;
    std::size_t bytes_since_trim_ = 0;
    /// The first line that was dropped; so is every later one.
    std::optional<Origin> cutoff_;
    std::uint64_t dropped_lines_ = 0;
};

} // namespace troupe::script
