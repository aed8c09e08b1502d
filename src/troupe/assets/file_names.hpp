#pragma once

// The files that are found by their names. An extension means the same in either letter case.

#include "troupe/assets/project_tree.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// For a file that is found by convention: `path`, or the same with its extension in capitals if only that is in
/// `root`. A path that an author wrote out in full must be exact.
[[nodiscard]] std::string spelling_in(const std::filesystem::path& root, std::string path);

/// Whether `path`, from a project's root, is its `project.ron`.
[[nodiscard]] bool is_project_file(std::string_view path);
/// The name of the project file that `folder` has, or would have.
[[nodiscard]] std::string project_file_in(const std::filesystem::path& folder);
[[nodiscard]] bool has_project_file(const std::filesystem::path& folder);

/// The path of the `.meta` file that `asset` has, or would have.
[[nodiscard]] std::string meta_file_of(const std::filesystem::path& root, std::string_view asset);

} // namespace troupe
