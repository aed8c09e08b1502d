#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace troupe::objects {

/// The files that are linked into the program: `/three/...` and our glue, `/troupe/...`. No path of a project starts
/// with a slash, so the two cannot be confused.
[[nodiscard]] std::optional<std::string_view> library_file(std::string_view name);
[[nodiscard]] std::vector<std::string_view> library_names();

[[nodiscard]] inline bool is_in_library(std::string_view name) {
    return name.starts_with("/three/") || name.starts_with("/troupe/");
}

/// The other modules are source text.
[[nodiscard]] inline bool is_bytecode(std::string_view name) {
    return name.starts_with("/three/build/");
}

} // namespace troupe::objects
