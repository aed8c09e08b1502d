#include "troupe/script/command_queue.hpp"

#include "troupe/base/radix_sort.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <iterator>
#include <tuple>
#include <utility>

namespace troupe::script {
namespace {

/// What a line takes besides its text. A constant, so that every platform keeps the same lines.
constexpr std::size_t line_overhead = 64;
constexpr std::string_view paused = "script paused";

template <class Entry>
void sort_by_origin(std::deque<Entry>& entries) {
    const auto earlier = [](const Entry& a, const Entry& b) { return a.origin < b.origin; };
    if (!std::ranges::is_sorted(entries, earlier)) std::ranges::sort(entries, earlier);
}

/// Frees as it goes, so that a full queue is never held twice.
template <class Entry>
void move_all(std::deque<Entry>& from, std::deque<Entry>& to) {
    for (; !from.empty(); from.pop_front()) to.push_back(std::move(from.front()));
}

void write(const Log& log, const Speaker& speaker, LogLevel level, std::string_view text, const SourceFile* file,
           Span span, std::string_view outcome = {}) {
    const bool is_placed = file != nullptr && span != Span{};
    log.write({.level = level,
               .channel = script_log_channel,
               .message = text,
               .script = speaker.script->path(),
               .entity = speaker.entity,
               .entity_id = speaker.entity_id,
               .file = is_placed ? std::string_view{file->name()} : std::string_view{},
               .line = is_placed ? file->line_of(span.offset) : 0,
               .outcome = outcome});
}

void write_skipped(const Log& log, const Speaker& speaker, const SourceFile& file, Span span, std::string_view error) {
    write(log, speaker, LogLevel::Warn,
          std::format("command skipped: {}:{}: {}", file.name(), file.line_of(span.offset), error), &file, span);
}

std::expected<void, std::string> attempt(const CommandType& type, void* command, App& app) {
    try {
        return type.run(command, app);
    } catch (const std::exception& exception) {
        return std::unexpected{exception.what()};
    } catch (...) {
        return std::unexpected{"it threw an exception"};
    }
}

/// The subjects of the next few commands.
class CommandSubjects {
public:
    static constexpr std::size_t capacity = detail::SceneState::most_prefetched;

    void add(const CommandSubject& subject) {
        if (!subject.entity) return;
        (subject.is_despawned ? doomed_[doomed_count_++] : sought_[sought_count_++]) = subject.entity;
    }

    void prefetch_and_clear(const Scene& scene) {
        if (sought_count_ + doomed_count_ == 0) return;
        detail::SceneState::of(scene).prefetch(std::span{sought_}.first(std::exchange(sought_count_, 0)),
                                               std::span{doomed_}.first(std::exchange(doomed_count_, 0)));
    }

private:
    std::array<Entity, capacity> sought_;
    std::array<Entity, capacity> doomed_;
    std::size_t sought_count_ = 0;
    std::size_t doomed_count_ = 0;
};

} // namespace

struct CommandQueue::QueuedCommand {
    const CommandType* type = nullptr;
    QueuedCommand* next = nullptr;
    std::uint64_t sequence = 0;
    const SourceFile* file = nullptr;
    Span span;
    CommandSubject subject;

    /// It lies right after this.
    [[nodiscard]] void* command() { return this + 1; }
};

struct CommandQueue::Call {
    Speaker speaker;
    /// The first that has not been applied.
    QueuedCommand* commands = nullptr;
};

CommandQueue::~CommandQueue() {
    for (const CallEntry& entry : calls_) destroy_commands(*entry.call);
}

void CommandQueue::open_call(Turn turn, Speaker speaker) {
    CommandArena& arena = *arenas_.front();
    call_start_ = arena.mark();
    speaker.entity = arena.keep(speaker.entity);
    auto* call = new (arena.allocate(sizeof(Call))) Call{speaker};
    calls_.push_back({turn, call});
    next_command_ = &call->commands;
}

void CommandQueue::push(const PackedCommand& command, std::uint64_t sequence, const CallSite& site) {
    CommandArena& arena = *arenas_.front();
    const auto [file, span] = arena.keep_place_of(site);
    auto* queued = new (arena.allocate(sizeof(QueuedCommand) + command.type->size)) QueuedCommand{
        .type = command.type, .sequence = sequence, .file = file, .span = span, .subject = command.subject};
    command.type->move_to(queued->command(), command.command);
    *std::exchange(next_command_, &queued->next) = queued;
}

void CommandQueue::drop_call() {
    destroy_commands(*calls_.back().call);
    calls_.pop_back();
    arenas_.front()->rewind(call_start_);
}

void CommandQueue::destroy_commands(Call& call) {
    for (; call.commands != nullptr; call.commands = call.commands->next)
        call.commands->type->destroy(call.commands->command());
}

void CommandQueue::push_line(const Origin& origin, LogLevel level, std::string_view text, ScriptPlace place) {
    if (cutoff_ && *cutoff_ < origin) {
        ++dropped_lines_;
        return;
    }
    lines_.push_back({.origin = origin, .level = level, .text = std::string{text}, .place = std::move(place)});
    bytes_since_trim_ += line_overhead + text.size();
    if (bytes_since_trim_ > line_budget) trim_lines();
}

void CommandQueue::push_pause(Origin origin, const ScriptError& error) {
    pauses_.push_back({.origin = std::move(origin),
                       .level = LogLevel::Warn,
                       .is_pause = true,
                       .text = std::format("{}: {}", paused, error.message())});
}

// A line that is past the budget among one worker's is past it among all, so what is kept in the end does not depend
// on how the calls were shared out.
void CommandQueue::trim_lines() {
    bytes_since_trim_ = 0;
    sort_by_origin(lines_);
    std::size_t kept = 0;
    for (std::size_t bytes = 0; kept < lines_.size() && bytes < line_budget; ++kept) {
        bytes += line_overhead + lines_[kept].text.size();
    }
    if (kept == lines_.size()) return;
    cutoff_ = lines_[kept].origin;
    dropped_lines_ += lines_.size() - kept;
    lines_.resize(kept);
}

void CommandQueue::absorb(CommandQueue& other) {
    calls_.append_range(other.calls_);
    other.calls_.clear();
    arenas_.push_back(other.arenas_.front());
    if (!other.field_writes_.is_empty()) absorbed_writes_.push_back(&other.field_writes_);
    move_all(other.lines_, lines_);
    move_all(other.pauses_, pauses_);
    dropped_lines_ += std::exchange(other.dropped_lines_, 0);
    other.bytes_since_trim_ = 0;
    other.cutoff_.reset();
}

std::uint64_t CommandQueue::apply(App& app) {
    const Log& log = app.log();
    trim_lines();
    cutoff_.reset();
    move_all(pauses_, lines_);
    sort_by_origin(lines_);
    radix_sort(calls_, [](const CallEntry& entry) { return entry.turn.slot; });
    radix_sort(calls_, [](const CallEntry& entry) { return entry.turn.creation_number; });

    apply_commands(app);
    while (!lines_.empty()) write_first_line(log);

    calls_.clear();
    for (const std::shared_ptr<CommandArena>& arena : arenas_) arena->clear();
    arenas_.resize(1);
    return std::exchange(dropped_lines_, 0);
}

void CommandQueue::apply_commands(App& app) {
    // A scout goes ahead a batch at a time, since in a large scene most of a command's time is waiting for memory.
    constexpr std::size_t calls_fetched_ahead = 16;
    std::size_t scout_call = 0;
    const QueuedCommand* scout = nullptr;
    CommandSubjects subjects;
    const auto scout_batch = [&] {
        for (std::size_t seen = 0; seen < CommandSubjects::capacity; ++seen) {
            for (; scout == nullptr && scout_call < calls_.size(); ++scout_call) {
                const Call* later = calls_[std::min(scout_call + calls_fetched_ahead, calls_.size() - 1)].call;
                for (const int offset : {0, 64, 128, 192})
                    __builtin_prefetch(reinterpret_cast<const char*>(later) + offset);
                scout = calls_[scout_call].call->commands;
            }
            if (scout == nullptr) break;
            subjects.add(std::exchange(scout, scout->next)->subject);
        }
        subjects.prefetch_and_clear(app.scene());
    };

    std::vector<FieldWrites*> writes = std::exchange(absorbed_writes_, {});
    if (!field_writes_.is_empty()) writes.push_back(&field_writes_);
    std::optional<FieldWriter> writer;
    if (!writes.empty()) {
        std::vector<std::uint64_t> callers;
        callers.reserve(calls_.size());
        for (const CallEntry& entry : calls_) callers.push_back(entry.turn.creation_number);
        writer.emplace(app, writes, callers);
    }

    std::size_t applied = 0;
    std::size_t caller = 0;
    for (const auto& [turn, call] : calls_) {
        if (writer) report_misses(app.log(), writer->apply_before(caller++));
        while (QueuedCommand* queued = call->commands) {
            if (applied++ % CommandSubjects::capacity == 0) scout_batch();
            if (!lines_.empty()) write_lines_before(app.log(), turn, queued->sequence);
            call->commands = queued->next;
            const std::expected<void, std::string> done = attempt(*queued->type, queued->command(), app);
            queued->type->destroy(queued->command());
            if (!done) write_skipped(app.log(), call->speaker, *queued->file, queued->span, done.error());
        }
    }
    if (writer) report_misses(app.log(), writer->apply_before(caller));
}

void CommandQueue::report_misses(const Log& log, std::span<const FieldWriter::Miss> misses) {
    for (const FieldWriter::Miss& miss : misses) {
        const FieldWrites::Batch& batch = *miss.batch;
        write_lines_before(log, {miss.creation_number, batch.slot}, UINT64_MAX);
        write_skipped(log, {batch.script, miss.name, miss.entity}, *batch.place.file, batch.place.span, miss.error);
    }
}

void CommandQueue::write_lines_before(const Log& log, Turn turn, std::uint64_t sequence) {
    const auto is_earlier = [&](const Origin& origin) {
        return std::tie(origin.caller->turn, origin.sequence) < std::tie(turn, sequence);
    };
    while (!lines_.empty() && is_earlier(lines_.front().origin)) write_first_line(log);
}

void CommandQueue::write_first_line(const Log& log) {
    const Line line = std::move(lines_.front());
    lines_.pop_front();
    const Caller& caller = *line.origin.caller;
    write(log, {caller.script, caller.entity, caller.entity_id}, line.level, line.text, line.place.file.get(),
          line.place.span, line.is_pause ? paused : "");
}

} // namespace troupe::script
