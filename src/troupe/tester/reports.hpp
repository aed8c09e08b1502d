#pragma once

#include "troupe/tester/results.hpp"

#include <iosfwd>
#include <string>

namespace troupe::tester {

/// For a person: a line for the test, and then why it failed and what it printed.
[[nodiscard]] std::string describe_test(const TestResult& test);
/// For a person: the problems that no test showed, and the counts.
[[nodiscard]] std::string describe_end(const Results& results);

void write_json(const Results& results, std::ostream& out);

/// A suite for each test file, and one for the errors that belong to no test.
[[nodiscard]] std::string junit_xml(const Results& results);

} // namespace troupe::tester
