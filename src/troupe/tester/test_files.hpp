#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::tester {

/// What the PATH of `troupe test` names.
struct TestFiles {
    /// Of the project; absolute.
    std::filesystem::path root;
    /// From the root, in order.
    std::vector<std::string> paths;
    /// Whether it names the project, and not just some of its tests.
    bool is_whole = false;
};

[[nodiscard]] std::expected<TestFiles, Diagnostic> find_test_files(const std::filesystem::path& path);

} // namespace troupe::tester
