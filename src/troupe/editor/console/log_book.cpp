#include "troupe/editor/console/log_book.hpp"

#include "troupe/player/problem_rows.hpp"

#include <format>
#include <utility>

namespace troupe::editor {
namespace {

std::string repeat_key_of(const LogBook::Entry& entry) {
    return std::format("{}{}:{}\n{}", std::to_underlying(entry.level), entry.file, entry.line, entry.message);
}

} // namespace

void LogBook::add(const LogLine& line) {
    add(Entry{.level = line.level,
              .message = std::string{line.message.substr(0, max_line_bytes)},
              .file = std::string{line.script},
              .entity = std::string{line.entity}});
}

void LogBook::add(const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
    add({.level = problem.severity == Severity::Error ? LogLevel::Error : LogLevel::Warn,
         .message = player::message_with_hint(problem).substr(0, max_line_bytes),
         .file = problem.file,
         .line = problem.line,
         .entity = std::string{entity},
         .count = count});
}

void LogBook::add(Entry entry) {
    ++revision_;
    const auto [known, is_new] = known_.try_emplace(repeat_key_of(entry));
    if (!is_new) {
        known->second->count += entry.count;
        return;
    }
    ++counts_[std::to_underlying(entry.level)];
    known->second = &entries_.emplace_back(std::move(entry));
    if (entries_.size() <= capacity) return;
    known_.erase(repeat_key_of(entries_.front()));
    --counts_[std::to_underlying(entries_.front().level)];
    entries_.pop_front();
}

void LogBook::clear() {
    entries_.clear();
    known_.clear();
    counts_ = {};
    ++revision_;
}

std::size_t LogBook::count_of(LogLevel level) const {
    return counts_[std::to_underlying(level)];
}

} // namespace troupe::editor
