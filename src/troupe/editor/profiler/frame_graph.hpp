#pragma once

#include "troupe/editor/profiler/profile.hpp"

#include <imgui.h>

#include <string>

namespace troupe::editor {

/// Milliseconds with about three digits, and the unit: "16.7 ms", "0.042 ms".
[[nodiscard]] std::string milliseconds_text(double time);

/// A bar for each frame, under its legend, in an item of that size.
void draw_frame_graph(const Profile& profile, ImVec2 size);

} // namespace troupe::editor
