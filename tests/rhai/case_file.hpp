#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace troupe::rhai {

/// A script, and what Rhai 1.21 does with it.
struct Case {
    std::string id;
    std::string source;
    /// The source of each module, by the path that imports it.
    std::map<std::string, std::string> modules;
    std::vector<std::string> prints;
    /// The debug text and the type of the result.
    std::string value;
    std::string type;
    /// "compile", "runtime" or empty; and its line, or 0 where Rhai gives none.
    std::string error;
    std::uint32_t line = 0;
};

/// The stems of the files in tests/cases/rhai.
[[nodiscard]] std::vector<std::string> case_families();

[[nodiscard]] std::vector<Case> read_cases(const std::string& family);

} // namespace troupe::rhai
