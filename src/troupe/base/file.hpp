#pragma once

#include <cstddef>
#include <expected>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

struct FileError {
    bool too_large = false;
    /// The cause alone, without the path.
    std::string message;
};

/// The bytes of a regular file. A pipe or device is refused, since reading it might never end.
[[nodiscard]] std::expected<std::string, FileError> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces a file through a rename, so that a reader sees all of the old content or all of the new, even after
/// a power cut. Makes its folder.
[[nodiscard]] std::expected<void, FileError> write_file(const std::filesystem::path& path, std::string_view content);

/// The one spelling of `path` from the absolute folder `root`, with no `.`, `..` or `\`; nothing if it leads out of
/// that folder. Links are not resolved.
[[nodiscard]] std::optional<std::string> path_within(const std::filesystem::path& root, std::string_view path);

/// Whether `file` exists and, once links are followed in both paths, is not within the folder `root`.
[[nodiscard]] bool leads_outside(const std::filesystem::path& root, const std::filesystem::path& file);

} // namespace troupe
