#include "troupe/render/scene/shapes.hpp"

namespace troupe::rendering {

const Mesh& Shapes::mesh(Shape shape, std::size_t level) {
    std::optional<Mesh>& mesh = meshes_[std::to_underlying(shape)][level];
    if (mesh) return *mesh;
    constexpr std::array<std::uint32_t, levels> segments{4, 8, 12, usual_segments, 64};
    const ObjectMaterial material{
        .shading = ObjectMaterial::Shading::Standard,
        .side = shape == Shape::Plane ? ObjectMaterial::Side::Both : ObjectMaterial::Side::Front,
        // A floor is matt, or a low sun would glare across all of it.
        .roughness = shape == Shape::Plane ? 0.9F : 0.55F,
    };
    return mesh.emplace(shape_mesh(shape, segments[level]), std::make_shared<const ObjectMaterial>(material),
                        revisions_);
}

} // namespace troupe::rendering
