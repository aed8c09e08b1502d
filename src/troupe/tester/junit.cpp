#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/tester/reports.hpp"

#include <format>
#include <ranges>
#include <span>

namespace troupe::tester {
namespace {

/// For an attribute or content. What XML 1.0 cannot hold at all becomes U+FFFD.
std::string xml_text(std::string_view text, std::string_view escaped = "<>&\"\t\n\r") {
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t code = decode_utf8(text, offset);
        const bool is_allowed =
            code >= ' ' ? code != 0xFFFE && code != 0xFFFF : code == '\t' || code == '\n' || code == '\r';
        if (code < 0x80 && escaped.contains(static_cast<char>(code))) {
            result += std::format("&#{};", static_cast<unsigned>(code));
        } else {
            append_utf8(result, is_allowed ? code : U'\uFFFD');
        }
    }
    return result;
}

std::string xml_content(std::string_view text) {
    return xml_text(text, "<>&\r");
}

std::string problem_element(std::string_view tag, std::span<const player::ProblemRows::Row> rows) {
    std::string detail;
    for (const player::ProblemRows::Row& row : rows) detail += render(row.problem) + '\n';
    const Diagnostic& first = rows.front().problem;
    return std::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", tag, xml_text(first.code),
                       xml_text(message_with_hint(first)), xml_content(detail));
}

std::string case_element(std::string_view name, std::string_view file, std::uint32_t line, double seconds,
                         std::string_view content) {
    return std::format("    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\" time=\"{3:.3f}\">\n"
                       "{4}    </testcase>\n",
                       xml_text(name), xml_text(file), line, seconds, content);
}

struct Suite {
    std::string content;
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;

    [[nodiscard]] std::string attributes(std::string_view name) const {
        return std::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", xml_text(name), tests,
                           failures, errors, seconds);
    }

    void add(std::string_view name, const Suite& inner) {
        content += std::format("  <testsuite {}>\n{}  </testsuite>\n", inner.attributes(name), inner.content);
        tests += inner.tests;
        failures += inner.failures;
        errors += inner.errors;
        seconds += inner.seconds;
    }

    void add(const TestResult& test) {
        std::string inside = test.has_failed() ? problem_element("failure", test.errors.rows()) : "";
        std::string printed;
        for (const player::LogRecord::Entry& line : test.logs.entries()) printed += line.message + '\n';
        if (!printed.empty()) inside += std::format("      <system-out>{}</system-out>\n", xml_content(printed));
        content += case_element(test.name, test.file, test.line, test.seconds, inside);
        ++tests;
        failures += test.has_failed() ? 1 : 0;
        seconds += test.seconds;
    }

    void add(const player::ProblemRows::Row& error) {
        const Diagnostic& problem = error.problem;
        content += case_element(problem.code, problem.file, problem.line, 0, problem_element("error", {&error, 1}));
        ++tests;
        ++errors;
    }
};

} // namespace

std::string junit_xml(const Results& results) {
    Suite all;
    const auto in_one_file = [](const TestResult& a, const TestResult& b) { return a.file == b.file; };
    for (const auto tests : results.tests | std::views::chunk_by(in_one_file)) {
        Suite suite;
        for (const TestResult& test : tests) suite.add(test);
        all.add(tests.front().file, suite);
    }
    Suite project;
    for (const player::ProblemRows::Row& error : results.errors.rows()) project.add(error);
    if (project.tests != 0) all.add("project", project);
    return std::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{}</testsuites>\n",
                       all.attributes("troupe"), all.content);
}

} // namespace troupe::tester
