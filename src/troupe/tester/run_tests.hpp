#pragma once

// The work behind `troupe test`.

#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace troupe {

struct TestOptions {
    /// A project, a folder of its tests, or one test file.
    std::filesystem::path path = ".";
    /// Runs only the tests whose `file::name` has this text in it.
    std::string filter;
    /// Writes JSON to `out`, and nothing to `err` unless that fails.
    bool json = false;
    /// The file for JUnit XML, or `-` for `out`.
    std::optional<std::filesystem::path> junit;
    /// How much game time one test may take.
    std::uint64_t max_seconds = 600;
    std::uint64_t seed = 0;
    /// Asked after each frame. Once it is true, the test that is running fails and no other starts.
    std::function<bool()> interrupted;
    Setup setup;
};

/// Runs each `test_*` function in a world of its own. It is a success only if at least one ran and nothing failed.
[[nodiscard]] ExitStatus run_tests(const TestOptions& options, std::ostream& out, std::ostream& err);

} // namespace troupe
