#pragma once

// What dragging a file from the assets panel does.

#include "troupe/editor/model/workspace.hpp"

#include <optional>
#include <string_view>

namespace troupe::editor {

/// The type of the ImGui payload, which is the file's path with no final NUL.
inline constexpr const char* asset_payload = "asset";

struct AssetDrop {
    /// What it is dropped on, if anything.
    Entity target;
    /// Where a new entity goes: in the tree, and in the world.
    Place place;
    std::optional<Vec3> position;
};

/// Whether a file of this kind can be dropped into a scene.
[[nodiscard]] bool is_droppable(std::string_view path);

/// A prefab, model or `.js` file becomes a new entity. A script goes on the target, or on a new entity if there is none.
/// It is one step, and selects that entity.
Outcome<> drop_asset(Workspace& workspace, std::string_view path, const AssetDrop& drop);

} // namespace troupe::editor
