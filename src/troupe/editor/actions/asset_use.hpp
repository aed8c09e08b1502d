#pragma once

// Putting prefabs and files into a scene.

#include "troupe/editor/model/workspace.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor {

/// The type of the ImGui payload, which is the file's path with no final NUL.
inline constexpr const char* asset_payload = "asset";

/// The path of the file or folder that is being dragged, if one is.
[[nodiscard]] std::optional<std::string> dragged_asset();

struct AssetDrop {
    /// What it is dropped on, if anything.
    Entity target;
    /// Where a new entity goes: in the tree, and in the world.
    Place place;
    std::optional<Vec3> position;
};

/// Adds an instance of a registered prefab, at that point of the world if one is given, and selects it.
Outcome<Entity> add_prefab(Workspace& workspace, std::string_view prefab, Place place, std::optional<Vec3> position);

/// The path of the file that a registered prefab comes from. Empty for one that is built in, or unknown.
[[nodiscard]] std::string_view prefab_file(const App& app, std::string_view prefab);

/// The RON that names a file in an `AssetRef`, with its uid. The empty path names none.
[[nodiscard]] Outcome<ron::Value> reference_value(ProjectFiles& files, std::string_view path);

/// The class that a script object's file seems to export, by its text alone; else the file's stem.
[[nodiscard]] std::string class_name_for(const Workspace& workspace, std::string_view path);

/// Whether a file of this kind can be dropped into a scene.
[[nodiscard]] bool is_droppable(std::string_view path);

/// A prefab, model or `.js` file becomes a new entity. A script goes on the target, or on a new entity if there is
/// none. It is one step, and selects that entity.
Outcome<> drop_asset(Workspace& workspace, std::string_view path, const AssetDrop& drop);

} // namespace troupe::editor
