#pragma once

#include <string>
#include <string_view>

namespace troupe::editor::model {

/// What a new file starts with: something that runs, for a scene, a prefab or a script, and otherwise nothing.
[[nodiscard]] std::string first_content(std::string_view path);

} // namespace troupe::editor::model
