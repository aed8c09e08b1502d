#pragma once

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/console/log_text.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

struct LogFilter {
    /// By level.
    std::array<bool, 4> levels{true, true, true, true};
    /// A `SearchQuery`, for the message, the source line, the file and the entity.
    std::string search;

    bool operator==(const LogFilter&) const = default;
};

/// `file:line`, or as much of that as there is.
[[nodiscard]] std::string place_of(const LogBook::Entry& entry);

/// The rows of a book that pass a filter, as lines of one height, and which of them are open or selected.
class LogView {
public:
    struct Row {
        std::uint64_t id = 0;
        /// Its place among the book's entries, and among the lines.
        std::size_t index = 0;
        std::size_t first_line = 0;
        /// Empty while it is closed. The message has the first `message_lines`, and the detail the rest.
        std::vector<std::string> lines;
        std::size_t message_lines = 0;

        [[nodiscard]] bool is_open() const { return !lines.empty(); }
        [[nodiscard]] std::size_t height() const { return is_open() ? lines.size() : 1; }
    };

    /// `book` must outlive it.
    explicit LogView(const LogBook& book) : book_(book) {}

    /// Call it after the book has changed, before anything else here. A row is searched and wrapped only once.
    void refresh(const LogFilter& filter, WrapWidths widths);

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }
    [[nodiscard]] const LogBook::Entry& entry_of(const Row& row) const { return book_.entries()[row.index]; }
    [[nodiscard]] std::size_t line_count() const;
    /// The rows from the one that has that line, or from the first with at least that id.
    [[nodiscard]] std::span<const Row> from_line(std::size_t line) const;
    [[nodiscard]] std::span<const Row> from_id(std::uint64_t id) const;

    /// Until it is told, a problem is open while it stands. It shows after the next `refresh`.
    void set_open(std::uint64_t id, bool is_open);

    /// `extends` keeps the other end of the selection where it is. An id of 0 selects nothing.
    void select(std::uint64_t id, bool extends = false);
    void select_all();
    [[nodiscard]] bool is_selected(const Row& row) const;
    [[nodiscard]] bool has_selection() const;
    /// The end of the selection that moves, or null.
    [[nodiscard]] const Row* cursor() const;
    /// The selected rows in full, or all that are shown if none is.
    [[nodiscard]] std::string text() const;

private:
    [[nodiscard]] bool is_open(const LogBook::Entry& entry) const;
    void wrap(Row& row, const LogBook::Entry& entry) const;

    const LogBook& book_;
    std::vector<Row> rows_;
    LogFilter filter_;
    WrapWidths widths_;
    std::optional<std::uint64_t> revision_seen_;
    /// Entries up to this one that are not among the rows have been filtered out.
    std::uint64_t last_id_seen_ = 0;
    std::unordered_map<std::uint64_t, bool> chosen_open_;
    std::uint64_t anchor_id_ = 0;
    std::uint64_t cursor_id_ = 0;
};

} // namespace troupe::editor
