#pragma once

// The icon for each kind of thing.

#include "troupe/base/entity.hpp"

#include <imgui.h>

#include <string_view>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor {

struct Symbol {
    const char* icon = nullptr;
    ImU32 color = 0;
};

/// One that the editor has never heard of gets a general icon.
[[nodiscard]] Symbol symbol_of_component(std::string_view name);
/// That of its most telling component.
[[nodiscard]] Symbol symbol_of_entity(const Scene& scene, Entity entity);
[[nodiscard]] Symbol symbol_of_file(std::string_view path);

} // namespace troupe::editor
