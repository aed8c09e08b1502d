#include "troupe/control/methods/journal.hpp"

#include "troupe/control/methods/call.hpp"
#include "troupe/player/log_fields.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::control {

void Journal::listen_to(Log& log, const std::function<std::uint64_t()>& frame) {
    log.on_line([this, frame](const LogLine& line) { add(line, frame()); });
    log.on_problem([this, frame](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
        add(problem, entity, count, frame());
    });
}

std::shared_ptr<Findings> Journal::gather() {
    std::erase_if(gatherers_, [](const std::weak_ptr<Findings>& gatherer) { return gatherer.expired(); });
    auto findings = std::make_shared<Findings>();
    gatherers_.push_back(findings);
    return findings;
}

void Journal::add(const LogLine& line, std::uint64_t frame) {
    const auto kept = [](std::string_view text) {
        return std::string{text.substr(0, max_text_bytes)} + (text.size() > max_text_bytes ? "..." : "");
    };
    entries_.emplace_back(frame, line.level, kept(line.script), kept(line.entity), kept(line.message), kept(line.file),
                          line.line);
    awaits_problem_ = !line.outcome.empty();
    if (entries_.size() <= max_lines) return;
    entries_.pop_front();
    ++dropped_;
}

void Journal::add(const Diagnostic& problem, std::string_view entity, std::uint64_t count, std::uint64_t frame) {
    for (const std::weak_ptr<Findings>& gatherer : gatherers_) {
        if (const std::shared_ptr<Findings> findings = gatherer.lock())
            findings->rows_for(problem).add(problem, entity, count);
    }
    if (!std::exchange(awaits_problem_, false)) add({.message = one_line(problem), .entity = entity}, frame);
    Entry& entry = entries_.back();
    entry.level = problem.severity == Severity::Error ? LogLevel::Error : LogLevel::Warn;
    entry.file = problem.file;
    entry.line = problem.line;
}

void Journal::write(JsonWriter& json, std::uint64_t cursor, std::uint64_t limit, LogLevel least) const {
    std::uint64_t next = std::max(cursor, dropped_);
    const std::uint64_t missed = next - cursor;
    json.key("logs").begin_array();
    for (; next < end(); ++next) {
        const Entry& entry = entries_[next - dropped_];
        if (entry.level < least) continue;
        if (limit-- == 0) break;
        json.begin_object();
        player::write_log_fields(json, entry);
        if (!entry.file.empty()) json.key("file").string(entry.file);
        if (entry.line != 0) json.key("line").number(entry.line);
        json.end();
    }
    json.end();
    json.key("cursor").number(next);
    json.key("more").boolean(next < end());
    json.key("dropped").number(missed);
}

void run_logs(Call& call) {
    const std::uint64_t cursor = call.arguments["cursor"].as_unsigned().value_or(0);
    if (cursor > call.journal.end()) {
        throw Failure{ErrorCode::InvalidParams, std::format("the cursor {} is past the end of the log, which is at {}",
                                                            cursor, call.journal.end())};
    }
    LogLevel least = LogLevel::Debug;
    for (const LogLevel level : {LogLevel::Info, LogLevel::Warn, LogLevel::Error}) {
        if (call.arguments["level"].text() == name_of(level)) least = level;
    }
    call.journal.write(call.result, cursor, call.arguments["limit"].as_unsigned().value_or(200), least);
}

} // namespace troupe::control
