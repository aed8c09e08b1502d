#pragma once

#include "troupe/base/function_ref.hpp"

#include <imgui.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor::ui {

struct Choice {
    /// What `picker` gives back, and its name for `Landmarks`.
    std::string value;
    std::string label;
    /// Shown dimly at the right, and searched too.
    std::string detail;
    /// Choices that follow one another with the same heading stand under it.
    std::string heading;
    const char* icon = nullptr;
};

/// The popup `id`, while it is open: a list to search, and to choose from with the mouse or the arrows and Enter.
[[nodiscard]] std::optional<std::string> picker(const char* id, std::string_view hint,
                                                FunctionRef<std::vector<Choice>()> list);

/// Opens a popup with its corner at that point, or under the last item.
void open_at(const char* id, ImVec2 corner);
void open_below(const char* id);

} // namespace troupe::editor::ui
