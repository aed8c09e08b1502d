#include "troupe/render/scene/piece.hpp"

#include <cstring>
#include <vector>

namespace troupe::rendering {
namespace {

/// `T` is a few floats.
template <class T>
std::shared_ptr<const ObjectAttribute> attribute_of(const std::vector<T>& items, RevisionSource& revisions) {
    if (items.empty()) return nullptr;
    constexpr std::uint32_t width = sizeof(T) / sizeof(float);
    std::vector<float> values(items.size() * width);
    std::memcpy(values.data(), items.data(), std::span{items}.size_bytes());
    return std::make_shared<const ObjectAttribute>(revisions.next(), width, std::move(values));
}

} // namespace

glm::vec3 Piece::position(std::uint32_t index) const {
    const std::size_t place = draw->first + index;
    const std::size_t vertex = geometry->indices ? geometry->indices->values[place] : place;
    const glm::vec3 modelled = vector_at(*geometry->positions, vertex);
    if (skin == nullptr) return modelled;
    glm::vec3 posed{0};
    for (std::size_t at = vertex * 4; at < (vertex + 1) * 4; ++at) {
        posed += moved(pose[static_cast<std::size_t>(skin->joints->values[at])], modelled) * skin->weights->values[at];
    }
    return posed;
}

Mesh::Mesh(const MeshData& data, std::shared_ptr<const ObjectMaterial> material, RevisionSource& revisions)
    : geometry{.positions = attribute_of(data.positions, revisions),
               .normals = attribute_of(data.normals, revisions),
               .uvs = attribute_of(data.uvs, revisions),
               .colors = attribute_of(data.colors, revisions),
               .indices = std::make_shared<const ObjectIndices>(revisions.next(), data.indices)},
      draw{.count = static_cast<std::uint32_t>(data.indices.size()), .material = std::move(material)},
      bounds(geometry.positions ? box_around(*geometry.positions) : Box{}) {}

glm::vec3 vector_at(const ObjectAttribute& attribute, std::size_t index) {
    const float* item = &attribute.values[index * attribute.width];
    return {item[0], attribute.width > 1 ? item[1] : 0, attribute.width > 2 ? item[2] : 0};
}

Box box_around(const ObjectAttribute& positions) {
    Box box;
    for (std::size_t index = 0, count = positions.count(); index < count; ++index) box.add(vector_at(positions, index));
    return box;
}

} // namespace troupe::rendering
