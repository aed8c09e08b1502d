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

class RhaiCases : public testing::TestWithParam<std::string> {};

TEST_P(RhaiCases, GiveWhatRhaiGives) {
    const std::vector<Case> cases = read_cases(GetParam());
    ASSERT_FALSE(cases.empty());
    for (const Case& test : cases) {
        Session session;
        session.modules = test.modules;
        Outcome outcome = session.run(test.source);
        if (test.line == 0) outcome.line = 0;
        EXPECT_EQ(summary(session.prints, outcome),
                  summary(test.prints, {test.value, test.type, test.error, test.line}))
            << test.id << ": " << test.source << '\n'
            << outcome.report;
    }
}

INSTANTIATE_TEST_SUITE_P(Families, RhaiCases, testing::ValuesIn(case_families()),
                         [](const auto& family) { return family.param; });

} // namespace
} // namespace troupe::rhai
