#include "troupe/tester/reports.hpp"

#include "troupe/player/console.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/player/json_visitor.hpp"
#include "troupe/player/json_writer.hpp"

#include <format>
#include <ranges>
#include <sstream>

namespace troupe::tester {
namespace {

using player::JsonWriter;
using player::LogRecord;
using player::ProblemRows;

constexpr std::size_t log_lines_shown = 20;

void write_failure(JsonWriter& json, const TestResult& test) {
    if (!test.has_failed()) return json.null();
    json.begin_object();
    player::write_fields(json, test.errors.rows().front());
    if (test.compared) {
        player::JsonVisitor visitor{json};
        json.key("left");
        test.compared->first.visit(visitor);
        json.key("right");
        test.compared->second.visit(visitor);
    }
    json.end();
}

void write_test(JsonWriter& json, const TestResult& test) {
    json.begin_object();
    json.key("name").string(test.name);
    json.key("file").string(test.file);
    test.line == 0 ? json.key("line").null() : json.key("line").number(test.line);
    json.key("status").string(test.has_failed() ? "failed" : "passed");
    json.key("frames").number(test.frames);
    json.key("seconds").number(static_cast<float>(test.seconds));
    write_failure(json.key("failure"), test);
    test.logs.write(json.key("logs"));
    json.key("logs_dropped").number(test.logs.dropped());
    json.end();
}

ProblemRows errors_of_tests(const Results& results, ProblemRows errors = {}) {
    for (const TestResult& test : results.tests) {
        for (const auto& [problem, entity, count] : test.errors.rows()) errors.add(problem, entity, count);
    }
    return errors;
}

} // namespace

std::string describe_test(const TestResult& test) {
    std::ostringstream text;
    player::Console console{text};
    console.note(std::format("{} {}::{} ({})", test.has_failed() ? "FAIL" : "ok  ", test.file, test.name,
                             player::counted(test.frames, "frame")));
    // What the game printed matters only when the test failed.
    std::vector<const LogRecord::Entry*> lines;
    for (const LogRecord::Entry& line : test.logs.entries()) {
        if (test.has_failed() || line.script == test.file || line.level >= LogLevel::Warn) lines.push_back(&line);
    }
    const std::size_t left_out = lines.size() - std::min(lines.size(), log_lines_shown);
    if (left_out != 0) console.note(std::format("({} not shown)", player::counted(left_out, "earlier line")));
    for (const LogRecord::Entry* line : lines | std::views::drop(left_out)) {
        console.show({.level = line->level, .message = line->message, .entity = line->entity}, line->frame);
    }
    if (test.logs.dropped() != 0)
        console.note(std::format("({} not kept)", player::counted(test.logs.dropped(), "later line")));
    for (const auto& [problem, entity, count] : test.errors.rows()) console.show(problem, entity, count);
    console.flush();
    return std::move(text).str();
}

std::string describe_end(const Results& results) {
    std::string text;
    for (const ProblemRows::Row& row : results.warnings.rows()) text += render(row.problem) + '\n';
    ProblemRows shown = errors_of_tests(results);
    std::size_t others = 0;
    for (const ProblemRows::Row& row : results.errors.rows()) {
        if (!shown.add(row.problem)) continue;
        text += render(row.problem) + '\n';
        ++others;
    }
    text += std::format("{} passed and {} failed", player::counted(results.tests.size() - results.failed(), "test"),
                        player::with_commas(results.failed()));
    return text + (others == 0 ? ".\n" : std::format(", with {} outside them.\n", player::counted(others, "error")));
}

void write_json(const Results& results, std::ostream& out) {
    JsonWriter json{out};
    json.begin_object(JsonWriter::Layout::LinePerItem);
    json.key("passed").number(results.tests.size() - results.failed());
    json.key("failed").number(results.failed());
    json.key("tests").begin_array(JsonWriter::Layout::LinePerItem);
    for (const TestResult& test : results.tests) write_test(json, test);
    json.end();
    errors_of_tests(results, results.errors).write(json.key("errors"));
    results.warnings.write(json.key("warnings"));
    json.end();
}

} // namespace troupe::tester
