#pragma once

// Script objects name the files of a project by URL.

#include <string>
#include <string_view>

namespace troupe {

class AssetDatabase;

/// What `import.meta.url` puts before a module's path.
inline constexpr std::string_view project_scheme = "project:///";

/// Whether it starts as `https://host/...` or `node:fs` does.
[[nodiscard]] bool has_scheme(std::string_view url);

/// The path from the project's root that `url` stands for. One of another scheme is left as it is.
[[nodiscard]] std::string path_of_url(const AssetDatabase& database, std::string_view url);

} // namespace troupe
