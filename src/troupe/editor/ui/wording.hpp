#pragma once

#include "troupe/base/diagnostic.hpp"

#include <string>
#include <string_view>

namespace troupe::editor {

/// The message and its hint, with a capital letter.
[[nodiscard]] std::string sentence_of(const Diagnostic& problem);
/// `file:line`, or as much of that as there is.
[[nodiscard]] std::string place_of(const Diagnostic& problem);
/// "Linear damping" for `linear_damping`, and "Mesh Renderer" for `MeshRenderer`.
[[nodiscard]] std::string title_of(std::string_view name);

/// The last part of a path, and all before its slash.
[[nodiscard]] std::string_view file_name_in(std::string_view path);
[[nodiscard]] std::string_view folder_in(std::string_view path);

} // namespace troupe::editor
