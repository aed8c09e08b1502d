#pragma once

// Shapes and models are put in the form that script objects have, so that one path draws and picks all three.

#include "troupe/assets/mesh_data.hpp"
#include "troupe/assets/object_tree.hpp"
#include "troupe/render/scene/geometry.hpp"
#include "troupe/render/scene/revision_cache.hpp"

#include <memory>
#include <span>

namespace troupe::rendering {

/// Four joints for each position, and weights that add up to 1.
struct Skin {
    std::shared_ptr<const ObjectAttribute> joints;
    std::shared_ptr<const ObjectAttribute> weights;
};

/// What one draw call can show, in its own space.
struct Piece {
    ObjectNode::Kind kind = ObjectNode::Kind::Mesh;
    const ObjectGeometry* geometry = nullptr;
    const ObjectDraw* draw = nullptr;
    /// Never empty. With the pose, if it has one.
    Box bounds;
    const Skin* skin = nullptr;
    /// What each joint of the skin does to a position.
    std::span<const Affine> pose;
    bool casts_shadow = true;
    bool receives_shadow = true;
    float order = 0;

    /// Of the `index`th corner that it draws, with the pose.
    [[nodiscard]] glm::vec3 position(std::uint32_t index) const;
};

/// What a shape or a model's part has in place of an `ObjectNode`.
struct Mesh {
    Mesh(const MeshData& data, std::shared_ptr<const ObjectMaterial> material, RevisionSource& revisions);

    [[nodiscard]] Piece piece() const { return {.geometry = &geometry, .draw = &draw, .bounds = bounds}; }

    ObjectGeometry geometry;
    ObjectDraw draw;
    Box bounds;
};

[[nodiscard]] glm::vec3 vector_at(const ObjectAttribute& attribute, std::size_t index);
[[nodiscard]] Box box_around(const ObjectAttribute& positions);

} // namespace troupe::rendering
