#include "troupe/player/problem_rows.hpp"

#include "troupe/base/problem_text.hpp"
#include "troupe/player/json_writer.hpp"

namespace troupe::player {
namespace {

void write_ordinal(JsonWriter& json, std::uint32_t ordinal) {
    ordinal == 0 ? json.null() : json.number(ordinal);
}

} // namespace

bool ProblemRows::add(const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
    const auto [index, is_new] =
        indices_.try_emplace({problem.file, problem.line, problem.column, problem.node, problem.code}, rows_.size());
    if (is_new) rows_.push_back({problem, std::string{entity}});
    rows_[index->second].count += count;
    return is_new;
}

void ProblemRows::write(JsonWriter& json) const {
    json.begin_array(JsonWriter::Layout::LinePerItem);
    for (const Row& row : rows_) {
        json.begin_object();
        write_fields(json, row);
        json.end();
    }
    json.end();
}

void write_fields(JsonWriter& json, const ProblemRows::Row& row) {
    const auto& [problem, entity, count] = row;
    json.key("kind").string(name_of(problem.phase));
    json.key("code").string(problem.code);
    json.key("file").string_or_null(problem.file);
    write_ordinal(json.key("line"), problem.line);
    write_ordinal(json.key("column"), problem.column);
    if (!problem.node.empty()) json.key("node").string(problem.node);
    json.key("entity").string_or_null(entity);
    json.key("count").number(count);
    json.key("message").string(message_with_hint(problem));
    json.key("notes").begin_array();
    for (const std::string& note : problem.notes) json.string(note);
    json.end();
}

} // namespace troupe::player
