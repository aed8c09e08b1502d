#pragma once

#include "troupe/editor/ui/landmarks.hpp"

#include <imgui.h>

#include <array>
#include <cstddef>
#include <string>

namespace troupe::editor {

/// What our widgets keep beside ImGui's own state, in the same context.
struct GuiState {
    /// By `ui::Face`.
    std::array<ImFont*, 4> faces{};
    /// Null unless someone wants them.
    Landmarks* landmarks = nullptr;
    std::string scope;

    /// Of the one picker that can be open.
    std::string picker_query;
    std::size_t picker_row = 0;

    [[nodiscard]] static GuiState& current() { return *static_cast<GuiState*>(ImGui::GetIO().UserData); }
};

} // namespace troupe::editor
