#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/model_data.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/space.hpp"
#include "troupe/colliders/collider.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

namespace troupe {

class App;
struct ParentFrame;

/// A collider as it stands in the world, with its scale applied: sound, and the same for all who use it.
struct PlacedCollider {
    struct Mesh {
        /// Shared by all that draw the same thing, and never without a triangle.
        std::shared_ptr<const MeshData> triangles;
        /// Negative along an axis that is mirrored.
        Vec3 scale;

        bool operator==(const Mesh&) const = default;
    };

    /// A sphere takes the largest of the three scales, and a capsule's radius the larger of X and Z.
    std::variant<Collider::Box, Collider::Sphere, Collider::Capsule, Mesh> shape;
    Vec3 position;
    Quat rotation;

    bool operator==(const PlacedCollider&) const = default;

    /// Its surface, in world space: positions and indices.
    [[nodiscard]] MeshData triangles() const;
};

/// Works out where colliders are and what shape, and warns once of any that cannot be used. A resource of
/// `ColliderModule`, for the thread that steps the world.
class ColliderShapes {
public:
    /// No collider may be larger or farther out than this, in metres, nor thinner than `smallest`.
    static constexpr float largest = 1e6F;
    static constexpr float smallest = 1e-4F;

    explicit ColliderShapes(App& app);

    /// Nothing if the entity has no `Collider` or one that cannot be used. A `Mesh` whose model does not load takes the
    /// `MeshRenderer`'s shape, as drawing does.
    [[nodiscard]] std::optional<PlacedCollider> place(Entity entity);
    /// The same, for a caller that knows the entity's `parent_frame` already.
    [[nodiscard]] std::optional<PlacedCollider> place(Entity entity, const ParentFrame& parent);
    /// Rises when a model may have been reloaded, after which a `Mesh` may be placed with other triangles.
    [[nodiscard]] std::uint64_t revision() const { return assets_.revision(); }

private:
    struct Model {
        AssetHandle<ModelData> handle;
        std::uint64_t version = 0;
        std::shared_ptr<const MeshData> triangles;
    };

    [[nodiscard]] std::shared_ptr<const MeshData> triangles_drawn(Entity entity);
    [[nodiscard]] std::shared_ptr<const MeshData> model_triangles(const AssetRef<ModelData>& file, Entity entity);

    App* app_;
    AssetServer assets_;
    WarnOnce warnings_;
    /// By `AssetHandle::identity`.
    std::map<const void*, Model> models_;
    std::map<Shape, std::shared_ptr<const MeshData>> shapes_;
};

} // namespace troupe
