#pragma once

#include "troupe/editor/ui/context.hpp"

#include <string>

namespace troupe::editor {

class LogBook;

inline constexpr float top_bar_height = 38;

/// The menus, the Play controls and the name of the open file, in the current window's menu bar.
void draw_top_bar(Context& context);

/// One line from the cursor on. True if its count of problems was clicked.
bool draw_status_bar(Context& context, const LogBook& log, double frame_seconds);

[[nodiscard]] std::string window_title(const Workspace& workspace);

} // namespace troupe::editor
