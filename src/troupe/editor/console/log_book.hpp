#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/base/log.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

/// The latest rows of the log, in the order in which they were first said.
///
/// A line is counted in an earlier row only if that leaves the story true: the row is the last one, or it is part of
/// a chorus that has gone on unbroken. A problem is counted in its row for as long as that stands.
class LogBook {
public:
    /// Errors, warnings, other lines, the output of commands and the rest each have this much room, so that a flood
    /// of one pushes out no other. When it is full, its oldest quarter goes.
    static constexpr std::size_t capacity = 10'000;
    static constexpr std::size_t capacity_bytes = 4U << 20U;

    enum class Kind : std::uint8_t {
        Line,
        Problem,
        /// Where a Play began.
        Play,
        /// What was typed at the prompt, what that printed, and how it ended.
        Command,
        Output,
        Exit,
    };

    struct Entry {
        /// Rises from row to row, from 1.
        std::uint64_t id = 0;
        Kind kind = Kind::Line;
        LogLevel level = LogLevel::Info;
        /// False for what is history: a row of an earlier Play or scene, or a problem of a script since reloaded.
        bool stands = true;
        /// As `readable_text` gives them. The detail is a problem's source line and notes.
        std::string message;
        std::string detail;
        /// From the project root, or empty; and 0 for no line. In a graph, a node stands in place of a line.
        std::string file;
        std::uint32_t line = 0;
        std::string node;
        /// The one that ran, where `file` may be one that it imports.
        std::string script;
        /// The first that it came from. The id is absent if only the name was given, and none if the entity has gone.
        std::string entity;
        std::optional<Entity> entity_id;
        std::uint64_t count = 1;
        /// When it was last said, counting only the frames in which anything was.
        std::uint64_t beat = 0;
    };

    void add(const LogLine& line);
    void add(const Diagnostic& problem, std::string_view entity, std::uint64_t count, Entity entity_id = {});
    /// A row of a command, which is never folded. `lost_bytes` are those of a long line that are not in `text`.
    void add(Kind kind, LogLevel level, std::string_view text, std::uint64_t lost_bytes = 0);
    void end_frame();

    /// Makes history of the problems with that file or script that were not said in this frame.
    void settle(std::string_view path);
    /// Makes history of all that was not said in this frame, and forgets its entities.
    void settle_scene();
    /// When a Play ends: `source_of` gives the editor's entity for one of the game's, or none.
    void end_play(FunctionRef<Entity(Entity)> source_of);
    void clear();

    /// Oldest first.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// Null once it has gone.
    [[nodiscard]] const Entry* find(std::uint64_t id) const;
    /// The lines and problems of that level that stand. A command's are not among them.
    [[nodiscard]] std::size_t count_of(LogLevel level) const;
    /// All the rows of that level.
    [[nodiscard]] std::size_t rows_of(LogLevel level) const;
    /// The rows that have been pushed out since it was cleared.
    [[nodiscard]] std::uint64_t dropped() const { return dropped_; }
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    struct Pool {
        std::size_t rows = 0;
        std::size_t bytes = 0;
    };

    /// What a line has said of a problem that is yet to be reported.
    struct Herald {
        Entity entity_id;
        std::string script;
        std::string outcome;
    };

    /// Ids, by a hash of what makes a line a repeat.
    using Chorus = std::unordered_map<std::size_t, std::uint64_t>;

    [[nodiscard]] Entry* find_standing(std::uint64_t id);
    [[nodiscard]] Entry* row_for_repeat(const Entry& said, std::size_t hash);
    void begin_play(std::string_view title);
    void repeat(Entry& entry, std::uint64_t count);
    void append(Entry entry);
    void tally(const Entry& entry);
    void trim(std::size_t pool);
    void recount();

    std::vector<Entry> entries_;
    std::uint64_t last_id_ = 0;
    std::uint64_t play_id_ = 0;
    std::uint64_t dropped_ = 0;
    std::uint64_t revision_ = 0;
    std::array<Pool, 5> pools_{};
    /// By level.
    std::array<std::size_t, 4> standing_{};
    std::array<std::size_t, 4> rows_{};

    std::uint64_t beat_ = 1;
    bool has_spoken_ = false;
    /// The last row that there was when this frame began.
    std::uint64_t last_id_before_frame_ = 0;
    Chorus this_beat_;
    Chorus last_beat_;
    /// The ids of those that stand, by their place and code.
    std::unordered_map<std::string, std::uint64_t> problems_;
    std::vector<Herald> heralds_;
};

} // namespace troupe::editor
