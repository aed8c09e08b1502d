#pragma once

#include "troupe/editor/ui/picker.hpp"

#include <vector>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::editor {

/// Every registered prefab, under its category.
[[nodiscard]] std::vector<ui::Choice> prefab_choices(const App& app);

} // namespace troupe::editor
