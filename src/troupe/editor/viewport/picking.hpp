#pragma once

// What the pointer means in the scene.

#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/editor/viewport/picture.hpp"

#include <vector>

namespace troupe::editor::viewport {

/// The entity itself, or for a child that a prefab brings, the instance.
[[nodiscard]] Entity selectable(SceneEdits& edits, Entity entity);

/// The visible entities whose origins lie in a box on screen. It leaves out bare groups, and shapes that are far larger
/// than the box, such as the floor under what the user means.
[[nodiscard]] std::vector<Entity> entities_in_box(SceneEdits& edits, const Picture& picture, ImVec2 min, ImVec2 max);

struct Spot {
    Vec3 point;
    /// What it lies on, if anything.
    Entity surface;
};

/// On the surface under the pointer, or else on the ground, or where that is out of sight, as far away as `focus`. It
/// is rounded to what can be seen from there.
[[nodiscard]] Spot spot_under(App& app, const Picture& picture, ImVec2 pointer, Vec3 focus);

} // namespace troupe::editor::viewport
