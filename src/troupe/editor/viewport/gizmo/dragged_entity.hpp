#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/editor/viewport/gizmo/gizmo_drag.hpp"

#include <optional>
#include <span>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor::viewport {

/// Amid the entities' origins, with the axes of the last if `local`. Nothing if none of them has a finite place.
[[nodiscard]] std::optional<GizmoFrame> frame_for(const Scene& scene, std::span<const Entity> entities, bool local);

/// An entity as it was when a drag began.
class DraggedEntity {
public:
    /// `entity` must be alive.
    DraggedEntity(const Scene& scene, Entity entity);

    [[nodiscard]] Entity entity() const { return entity_; }
    /// Its transform with the drag's change, rounded. What the tool leaves alone is as in `now`, which a running game
    /// may have changed. It is all of `now` where the result would not be finite.
    [[nodiscard]] Transform after(const GizmoDrag& drag, Transform now) const;

private:
    [[nodiscard]] Vec3 shifted(Vec3 offset, const Gizmo& gizmo) const;
    [[nodiscard]] Quat turned(Vec3 normal, float degrees) const;
    [[nodiscard]] Vec3 stretched(const GizmoDrag& drag) const;

    Entity entity_;
    Transform start_;
    Axes parent_;
    Vec3 origin_;
};

} // namespace troupe::editor::viewport
