#include "rhai/case_file.hpp"
#include "rhai/session.hpp"

#include <gtest/gtest.h>

namespace troupe::rhai {
namespace {

std::string summary(const std::vector<std::string>& prints, const Outcome& outcome) {
    std::string text;
    for (const std::string& line : prints) text += "print " + line + "; ";
    if (outcome.error.empty()) return text + outcome.type + " " + outcome.value;
    return text + outcome.error + " error on line " + std::to_string(outcome.line);
}

/// Runs each case of a family, with `prelude` at the start of its first line.
void check_family(const std::string& family, const std::string& prelude) {
    const std::vector<Case> cases = read_cases(family);
    ASSERT_FALSE(cases.empty());
    for (const Case& test : cases) {
        Session session;
        session.modules = test.modules;
        Outcome outcome = session.run(prelude + test.source);
        if (test.line == 0) outcome.line = 0;
        EXPECT_EQ(summary(session.prints, outcome),
                  summary(test.prints, {test.value, test.type, test.error, test.line}))
            << test.id << ": " << test.source << '\n'
            << outcome.report;
    }
}

class RhaiCases : public ::testing::TestWithParam<std::string> {};

TEST_P(RhaiCases, GiveWhatRhaiGives) {
    check_family(GetParam(), "");
}

TEST_P(RhaiCases, GiveTheSameWithVariablesInARunTimeScope) {
    check_family(GetParam(), "eval(``);");
}

INSTANTIATE_TEST_SUITE_P(Families, RhaiCases, ::testing::ValuesIn(case_families()),
                         [](const auto& family) { return family.param; });

} // namespace
} // namespace troupe::rhai
