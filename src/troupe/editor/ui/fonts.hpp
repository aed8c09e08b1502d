#pragma once

#include <imgui.h>

#include <array>

namespace troupe::editor {

/// Adds the fonts that are linked into the program, and gives them by `ui::Face`. Each has the icons too.
[[nodiscard]] std::array<ImFont*, 4> add_fonts(ImFontAtlas& atlas);

} // namespace troupe::editor
