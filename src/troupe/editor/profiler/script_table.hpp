#pragma once

#include "troupe/editor/profiler/profile.hpp"

#include <imgui.h>

#include <span>

namespace troupe::editor {

/// A row for each script, in the order of the heading that was last clicked. Gives the one to open, or null: a row
/// takes a double click, and its culprit a single one.
const Profile::ScriptRow* draw_script_table(std::span<const Profile::ScriptRow> scripts, ImVec2 size);

} // namespace troupe::editor
