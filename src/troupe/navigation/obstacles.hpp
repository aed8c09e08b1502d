#pragma once

#include "troupe/base/space.hpp"
#include "troupe/colliders/collider_shapes.hpp"
#include "troupe/navigation/geometry.hpp"
#include "troupe/world/scene.hpp"

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace troupe::navigation {

/// The part of one collider that lies over some area.
struct Solid {
    std::vector<Triangle> triangles;
    /// Of the whole collider.
    Bounds bounds;
    bool is_convex = false;
};

/// The floors and walls of a scene: its solid colliders that have no script, and that no agent, controller or moving
/// body carries.
class Obstacles {
public:
    explicit Obstacles(App& app);

    /// Catches up with the scene, and gives the places where anything came or went. It looks at every collider, since
    /// nothing reports a script's writes to a transform.
    [[nodiscard]] std::vector<Bounds> refresh();
    [[nodiscard]] std::vector<Solid> over(const Bounds& area) const;

private:
    /// What an entity hands down to its children.
    struct Ancestry {
        Space space;
        bool moves = false;
    };

    struct Obstacle {
        Handle handle = Handle::Null;
        /// What it was last placed from; no transform, if it must be placed again.
        std::optional<Transform> local;
        Space parent;
        bool is_mesh = false;
        bool is_warned_of = false;

        /// Nothing while it is no obstacle.
        std::optional<PlacedCollider> placed;
        Bounds bounds;
        bool is_convex = false;
        /// Kept only where there are too many to make again for each tile.
        MeshData triangles;
    };

    void follow(Entity entity, Obstacle& obstacle);
    void replace(Obstacle& obstacle, std::optional<PlacedCollider> placed);
    [[nodiscard]] const Ancestry& ancestry_of(Entity entity);

    App* app_;
    WarnOnce warnings_;
    Watch colliders_;
    std::map<Entity, Obstacle> obstacles_;
    /// These two last for one `refresh`.
    std::unordered_map<Entity, Ancestry> ancestries_;
    std::vector<Bounds> changed_;
};

} // namespace troupe::navigation
