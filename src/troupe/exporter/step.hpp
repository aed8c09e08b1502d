#pragma once

#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <format>
#include <string>
#include <string_view>
#include <system_error>

namespace troupe::exporter {

/// A failure ends the export as a refusal. What is wrong with the project is no failure, and goes among its problems.
using Step = std::expected<void, Diagnostic>;

[[nodiscard]] inline std::unexpected<Diagnostic> cannot(std::string_view verb, const std::filesystem::path& path,
                                                        std::string_view cause) {
    return std::unexpected{
        Diagnostic{.code = "ExportFailed", .message = std::format("cannot {} `{}`: {}", verb, path.string(), cause)}};
}

} // namespace troupe::exporter
