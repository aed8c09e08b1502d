#pragma once

// What the sections of the benchmark share.

#include "process.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::bench {

using Json = nlohmann::json;

inline constexpr int best_of = 3;

struct Setup {
    std::filesystem::path programs;
    /// The bench folder.
    std::filesystem::path sources;
    std::string_view filter;
    bool filter_matched = false;

    [[nodiscard]] bool select(std::string_view section, std::string_view name) {
        const bool matches = section.contains(filter) || name.contains(filter);
        filter_matched = filter_matched || matches;
        return matches;
    }
};

[[nodiscard]] Json read_json(const std::filesystem::path& path);

[[nodiscard]] Command extended(Command command, const Command& more);
/// With `--count` and `--frames`.
[[nodiscard]] Command sized(const Command& command, int count, int frames);
/// With a report on standard output that lists the entities 0, 1 and 999.
[[nodiscard]] Command reporting(const Command& command);
/// A headless `troupe run`. A relative `path` starts at the bench folder.
[[nodiscard]] Command troupe_run(const Setup& setup, const std::filesystem::path& path, int threads);

/// The quickest of several runs. Throws unless each prints `expected_output`, if that is given.
ProcessResult best_run(const Command& command, std::optional<std::string_view> expected_output = {});

} // namespace troupe::bench
