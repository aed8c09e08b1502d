#include "troupe/script/command_queue.hpp"

#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <format>
#include <iterator>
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

void write(const Log& log, const Origin& origin, LogLevel level, std::string_view text, const ScriptPlace& place,
           std::string_view outcome = {}) {
    const bool is_placed = place.file && place.span != Span{};
    log.write({.level = level,
               .channel = script_log_channel,
               .message = text,
               .script = origin.caller->script->path(),
               .entity = origin.caller->entity,
               .entity_id = origin.caller->entity_id,
               .file = is_placed ? std::string_view{place.file->name()} : std::string_view{},
               .line = is_placed ? place.file->line_of(place.span.offset) : 0,
               .outcome = outcome});
}

std::expected<void, std::string> attempt(const CommandContext::Command& command, App& app) {
    try {
        return command(app);
    } catch (const std::exception& exception) {
        return std::unexpected{exception.what()};
    } catch (...) {
        return std::unexpected{"it threw an exception"};
    }
}

} // namespace

void CommandQueue::push(Origin origin, CommandContext::Command command, ScriptPlace place) {
    commands_.push_back({std::move(origin), std::move(command), std::move(place)});
}

void CommandQueue::roll_back(std::size_t count) {
    commands_.resize(count);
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
    move_all(other.commands_, commands_);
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
    sort_by_origin(commands_);

    while (!commands_.empty() || !lines_.empty()) {
        if (commands_.empty() || (!lines_.empty() && lines_.front().origin < commands_.front().origin)) {
            const Line line = std::move(lines_.front());
            lines_.pop_front();
            write(log, line.origin, line.level, line.text, line.place, line.is_pause ? paused : "");
            continue;
        }
        const QueuedCommand next = std::move(commands_.front());
        commands_.pop_front();
        if (const auto done = attempt(next.command, app); !done) {
            const SourceFile& file = *next.place.file;
            write(log, next.origin, LogLevel::Warn,
                  std::format("command skipped: {}:{}: {}", file.name(), file.line_of(next.place.span.offset),
                              done.error()),
                  next.place);
        }
    }
    return std::exchange(dropped_lines_, 0);
}

} // namespace troupe::script
