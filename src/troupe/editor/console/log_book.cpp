#include "troupe/editor/console/log_book.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/editor/console/log_text.hpp"
#include "troupe/editor/model/workspace.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace troupe::editor {
namespace {

std::size_t pool_of(const LogBook::Entry& entry) {
    using Kind = LogBook::Kind;
    if (entry.kind == Kind::Output) return 0;
    if (entry.kind != Kind::Line && entry.kind != Kind::Problem) return 1;
    return entry.level == LogLevel::Error ? 2 : entry.level == LogLevel::Warn ? 3 : 4;
}

std::size_t bytes_held_by(const LogBook::Entry& entry) {
    return entry.message.size() + entry.detail.size() + entry.entity.size();
}

bool says_the_same(const LogBook::Entry& a, const LogBook::Entry& b) {
    return a.kind == b.kind && a.level == b.level && a.line == b.line && a.message == b.message && a.file == b.file;
}

/// A crowd that fails in one place is one problem, though each message may quote another value.
std::string problem_key_of(const Diagnostic& problem) {
    const bool has_place = problem.line != 0 || !problem.node.empty();
    return std::format("{}:{}:{}:{}\n{}\n{}\n{}", std::to_underlying(problem.severity), problem.file, problem.line,
                       problem.column, problem.node, problem.code,
                       has_place && !problem.code.empty() ? 0 : std::hash<std::string>{}(problem.message));
}

/// What a terminal would show under the first line.
std::string source_and_notes_of(const Diagnostic& problem) {
    const std::string text = render({.line = problem.excerpt.empty() ? 0 : problem.line,
                                     .excerpt = problem.excerpt,
                                     .caret_offset = problem.caret_offset,
                                     .caret_length = problem.caret_length,
                                     .notes = problem.notes});
    return text.contains('\n') ? readable_text(std::string_view{text}.substr(text.find('\n') + 1)) : "";
}

std::optional<Entity> if_known(Entity entity) {
    return entity ? std::optional{entity} : std::nullopt;
}

} // namespace

void LogBook::add(const LogLine& line) {
    if (line.channel == play_log_channel) return begin_play(line.message);
    if (!line.outcome.empty()) {
        heralds_.push_back({line.entity_id, std::string{line.script}, std::string{line.outcome}});
        return;
    }
    if (line.is_reload) settle(line.script);

    Entry said{.level = line.level,
               .message = readable_text(line.message),
               .file = std::string{line.file.empty() ? line.script : line.file},
               .line = line.line,
               .entity_id = if_known(line.entity_id)};
    const std::size_t hash = std::hash<std::string>{}(said.message) + (31 * std::hash<std::string>{}(said.file)) +
                             (4 * std::size_t{said.line}) + std::to_underlying(said.level);
    // A flood of lines that all differ has no repeats to find.
    if (this_beat_.size() > capacity) this_beat_.clear();
    if (Entry* row = row_for_repeat(said, hash)) {
        this_beat_[hash] = row->id;
        return repeat(*row, 1);
    }
    said.script = line.script;
    said.entity = readable_text(line.entity);
    append(std::move(said));
    this_beat_[hash] = last_id_;
}

LogBook::Entry* LogBook::row_for_repeat(const Entry& said, std::size_t hash) {
    if (entries_.empty()) return nullptr;
    Entry& last = entries_.back();
    if (last.stands && says_the_same(last, said)) return &last;
    // What an entity says after something new must be read after it.
    if (last.id > last_id_before_frame_ && last.kind == Kind::Line && last.entity_id == said.entity_id) return nullptr;
    for (const Chorus* chorus : {&this_beat_, &last_beat_}) {
        const auto known = chorus->find(hash);
        Entry* row = known != chorus->end() ? find_standing(known->second) : nullptr;
        if (row != nullptr && says_the_same(*row, said)) return row;
    }
    return nullptr;
}

void LogBook::add(const Diagnostic& problem, std::string_view entity, std::uint64_t count, Entity entity_id) {
    Herald herald{.script = problem.file};
    if (const auto found = std::ranges::find(heralds_, entity_id, &Herald::entity_id); found != heralds_.end()) {
        herald = std::move(*found);
        herald.outcome += ": ";
        heralds_.erase(found);
    }
    std::string key = problem_key_of(problem);
    if (const auto known = problems_.find(key); known != problems_.end()) {
        if (Entry* row = find_standing(known->second)) return repeat(*row, count);
    }
    append({.kind = Kind::Problem,
            .level = problem.severity == Severity::Error ? LogLevel::Error : LogLevel::Warn,
            .message = readable_text(herald.outcome + message_with_hint(problem)),
            .detail = source_and_notes_of(problem),
            .file = problem.file,
            .line = problem.line,
            .node = problem.node,
            .script = std::move(herald.script),
            .entity = readable_text(entity),
            .entity_id = if_known(entity_id),
            .count = count});
    problems_.insert_or_assign(std::move(key), last_id_);
}

void LogBook::add(Kind kind, LogLevel level, std::string_view text, std::uint64_t lost_bytes) {
    append({.kind = kind, .level = level, .message = readable_text(text, lost_bytes)});
}

void LogBook::end_frame() {
    heralds_.clear();
    if (!std::exchange(has_spoken_, false)) return;
    ++beat_;
    last_id_before_frame_ = last_id_;
    last_beat_ = std::exchange(this_beat_, {});
}

void LogBook::begin_play(std::string_view title) {
    for (Entry& entry : entries_) entry.stands = false;
    recount();
    append({.kind = Kind::Play, .level = LogLevel::Debug, .message = std::string{title}});
    play_id_ = last_id_;
}

void LogBook::settle(std::string_view path) {
    if (count_of(LogLevel::Warn) + count_of(LogLevel::Error) == 0) return;
    for (Entry& entry : entries_) {
        const bool is_past = entry.level >= LogLevel::Warn && entry.beat != beat_;
        if (is_past && (entry.file == path || entry.script == path)) entry.stands = false;
    }
    recount();
}

void LogBook::settle_scene() {
    for (Entry& entry : entries_) {
        if (entry.beat == beat_) continue;
        entry.stands = false;
        if (entry.entity_id || !entry.entity.empty()) entry.entity_id = Entity{};
    }
    recount();
}

void LogBook::end_play(FunctionRef<Entity(Entity)> source_of) {
    for (Entry& entry : entries_) {
        if (entry.id > play_id_ && entry.entity_id) entry.entity_id = source_of(*entry.entity_id);
    }
}

void LogBook::clear() {
    entries_.clear();
    dropped_ = 0;
    recount();
}

const LogBook::Entry* LogBook::find(std::uint64_t id) const {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    return found != entries_.end() && found->id == id ? &*found : nullptr;
}

LogBook::Entry* LogBook::find_standing(std::uint64_t id) {
    const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    return found != entries_.end() && found->id == id && found->stands ? &*found : nullptr;
}

std::size_t LogBook::count_of(LogLevel level) const {
    return standing_[std::to_underlying(level)];
}

std::size_t LogBook::rows_of(LogLevel level) const {
    return rows_[std::to_underlying(level)];
}

void LogBook::repeat(Entry& entry, std::uint64_t count) {
    entry.count += count;
    entry.beat = beat_;
    has_spoken_ = true;
    ++revision_;
}

void LogBook::append(Entry entry) {
    entry.id = ++last_id_;
    repeat(entry, 0);
    tally(entry);
    const std::size_t pool = pool_of(entry);
    entries_.push_back(std::move(entry));
    if (pools_[pool].rows > capacity || pools_[pool].bytes > capacity_bytes) trim(pool);
}

void LogBook::tally(const Entry& entry) {
    Pool& pool = pools_[pool_of(entry)];
    ++pool.rows;
    pool.bytes += bytes_held_by(entry);
    if (entry.kind != Kind::Play) ++rows_[std::to_underlying(entry.level)];
    const bool is_logged = entry.kind == Kind::Line || entry.kind == Kind::Problem;
    if (is_logged && entry.stands) ++standing_[std::to_underlying(entry.level)];
}

// Many go at once, since the rows of the other pools have to close up behind them.
void LogBook::trim(std::size_t pool) {
    Pool left = pools_[pool];
    std::uint64_t last_to_go = 0;
    for (const Entry& entry : entries_) {
        if (left.rows <= capacity / 4 * 3 && left.bytes <= capacity_bytes / 4 * 3) break;
        if (pool_of(entry) != pool) continue;
        --left.rows;
        left.bytes -= bytes_held_by(entry);
        last_to_go = entry.id;
    }
    dropped_ +=
        std::erase_if(entries_, [&](const Entry& entry) { return entry.id <= last_to_go && pool_of(entry) == pool; });
    recount();
}

void LogBook::recount() {
    ++revision_;
    pools_ = {};
    standing_ = {};
    rows_ = {};
    for (const Entry& entry : entries_) tally(entry);
    std::erase_if(problems_, [this](const auto& known) { return find_standing(known.second) == nullptr; });
}

} // namespace troupe::editor
