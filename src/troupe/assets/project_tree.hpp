#pragma once

#include "troupe/base/function_ref.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

inline constexpr std::string_view project_file_name = "project.ron";

/// Without `.`, `..` or a final slash. Links are not resolved, and the empty path is the working folder.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);

/// The last extension of a path, in lower case and without its dot.
[[nodiscard]] std::string extension_of(std::string_view path);
/// The last part of a path, without its last extension.
[[nodiscard]] std::string stem_of(std::string_view path);

[[nodiscard]] bool is_script_object_file(std::string_view path);

/// Whether `path` lies below `folder`. Every path lies below the root, whose name is empty.
[[nodiscard]] bool is_under(std::string_view path, std::string_view folder);

[[nodiscard]] std::string join_path(std::string_view folder, std::string_view name);

/// Whether the last part of a path is hidden, or is one of the swap, backup and temporary files that editors make.
[[nodiscard]] bool is_scratch(std::string_view path);

using PathVisitor = FunctionRef<void(const std::string& path)>;

/// Visits what lies below `folder`, in no set order, each folder before its content is listed. It passes over scratch
/// names, what cannot be read, exported games, and the links to folders that `fault_of_folder_link` refuses. Any other
/// link is followed, so a folder may be listed under two names. `folder` itself is not judged, and nor is where a link
/// to a file leads: whoever reads a file checks that it is inside the project.
void walk_tree(const std::filesystem::path& root, std::string_view folder, PathVisitor on_folder, PathVisitor on_file);

} // namespace troupe
