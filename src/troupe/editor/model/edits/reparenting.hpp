#pragma once

#include "troupe/editor/model/scene_edits.hpp"

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor::model {

/// The transform with which `entity` would be where it is now, as a child of `parent`. Numbers that need not change
/// keep their bits. A turn under an uneven scale shears, and then this is the nearest that a transform can give.
[[nodiscard]] Outcome<Transform> transform_under(const Scene& scene, Entity entity, Entity parent);

} // namespace troupe::editor::model
