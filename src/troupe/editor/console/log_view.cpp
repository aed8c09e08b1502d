#include "troupe/editor/console/log_view.hpp"

#include "troupe/editor/ui/search.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/player/counts.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::editor {
namespace {

/// Of a message, and of a detail. Copying gives the rest.
constexpr std::size_t most_wrapped_lines = 300;

bool passes_filter(const LogBook::Entry& entry, const LogFilter& filter, const SearchQuery& query) {
    if (entry.kind == LogBook::Kind::Play) return query.empty();
    if (!filter.levels[std::to_underlying(entry.level)]) return false;
    return query.empty() ||
           query.matches(std::format("{}\n{}\n{}\n{}", entry.message, entry.detail, place_of(entry), entry.entity));
}

std::string copied_text_of(const LogBook::Entry& entry) {
    using Kind = LogBook::Kind;
    if (entry.kind == Kind::Command) return "$ " + entry.message;
    if (entry.kind == Kind::Play) return std::format("--- {} ---", entry.message);
    std::string text;
    if (entry.kind == Kind::Problem) {
        if (!entry.file.empty()) text = place_of(entry) + ": ";
        text += entry.level == LogLevel::Error ? "error: " : "warning: ";
    }
    text += entry.message;
    if (entry.count > 1) text += std::format(" ({} times)", player::with_commas(entry.count));
    return entry.detail.empty() ? text : text + '\n' + entry.detail;
}

} // namespace

std::string place_of(const LogBook::Entry& entry) {
    return place_of(Diagnostic{.file = entry.file, .line = entry.line, .node = entry.node});
}

void LogView::refresh(const LogFilter& filter, WrapWidths widths) {
    if (revision_seen_ == book_.revision() && filter == filter_ && widths == widths_) return;
    revision_seen_ = book_.revision();
    if (std::exchange(filter_, filter) != filter) last_id_seen_ = 0;
    const bool is_resized = std::exchange(widths_, widths) != widths;
    std::erase_if(chosen_open_, [this](const auto& chosen) { return book_.find(chosen.first) == nullptr; });

    const SearchQuery query{filter.search};
    std::vector<Row> before = std::exchange(rows_, {});
    rows_.reserve(before.size());
    auto old = before.begin();
    for (std::size_t index = 0; index < book_.entries().size(); ++index) {
        const LogBook::Entry& entry = book_.entries()[index];
        while (old != before.end() && old->id < entry.id) ++old;
        const bool was_shown = old != before.end() && old->id == entry.id;
        if (entry.id > last_id_seen_ ? !passes_filter(entry, filter, query) : !was_shown) continue;

        Row row = was_shown && !is_resized ? std::move(*old) : Row{.id = entry.id};
        row.index = index;
        row.first_line = line_count();
        if (!is_open(entry)) {
            row.lines.clear();
        } else if (!row.is_open()) {
            wrap(row, entry);
        }
        rows_.push_back(std::move(row));
    }
    if (!book_.entries().empty()) last_id_seen_ = book_.entries().back().id;
}

bool LogView::is_open(const LogBook::Entry& entry) const {
    const auto chosen = chosen_open_.find(entry.id);
    return chosen != chosen_open_.end() ? chosen->second : entry.kind == LogBook::Kind::Problem && entry.stands;
}

void LogView::wrap(Row& row, const LogBook::Entry& entry) const {
    const bool has_origin = !entry.file.empty() || !entry.entity.empty() || entry.count > 1;
    row.lines = wrap_text(entry.message, {has_origin ? widths_.first : widths_.rest, widths_.rest}, most_wrapped_lines);
    row.message_lines = row.lines.size();
    if (entry.detail.empty()) return;
    row.lines.append_range(wrap_text(entry.detail, {widths_.rest, widths_.rest}, most_wrapped_lines));
}

std::size_t LogView::line_count() const {
    return rows_.empty() ? 0 : rows_.back().first_line + rows_.back().height();
}

std::span<const LogView::Row> LogView::from_line(std::size_t line) const {
    const auto is_above = [line](const Row& row) { return row.first_line + row.height() <= line; };
    return {std::ranges::partition_point(rows_, is_above), rows_.end()};
}

std::span<const LogView::Row> LogView::from_id(std::uint64_t id) const {
    return {std::ranges::lower_bound(rows_, id, {}, &Row::id), rows_.end()};
}

void LogView::set_open(std::uint64_t id, bool is_open) {
    chosen_open_[id] = is_open;
    revision_seen_.reset();
}

void LogView::select(std::uint64_t id, bool extends) {
    if (!extends || anchor_id_ == 0) anchor_id_ = id;
    cursor_id_ = id;
}

void LogView::select_all() {
    if (rows_.empty()) return;
    anchor_id_ = rows_.front().id;
    cursor_id_ = rows_.back().id;
}

bool LogView::is_selected(const Row& row) const {
    return row.id >= std::min(anchor_id_, cursor_id_) && row.id <= std::max(anchor_id_, cursor_id_);
}

bool LogView::has_selection() const {
    const std::span<const Row> rest = from_id(std::min(anchor_id_, cursor_id_));
    return !rest.empty() && is_selected(rest.front());
}

const LogView::Row* LogView::cursor() const {
    const std::span<const Row> rest = from_id(cursor_id_);
    return !rest.empty() && rest.front().id == cursor_id_ ? &rest.front() : nullptr;
}

std::string LogView::text() const {
    const bool wants_all = !has_selection();
    std::string text;
    for (const Row& row : rows_) {
        if (wants_all || is_selected(row)) text.append(copied_text_of(entry_of(row))).push_back('\n');
    }
    if (!text.empty()) text.pop_back();
    return text;
}

} // namespace troupe::editor
