#include "troupe/assets/model_data.hpp"

#include "troupe/base/space.hpp"

#include <utility>

namespace troupe {

MeshData merged_triangles(const ModelData& model) {
    MeshData merged;
    std::vector<Space> spaces;
    for (const ModelNode& node : model.nodes) {
        spaces.push_back((node.parent ? spaces[*node.parent] : Space{}).child(node.transform));
        for (const std::size_t index : node.parts) {
            const ModelPart& part = model.parts[index];
            // Its joints place a skinned part, and at rest they leave it where it was modelled.
            const Space space = part.joints.empty() ? spaces.back() : Space{};
            const auto first = static_cast<std::uint32_t>(merged.positions.size());
            for (const Vec3 position : part.mesh.positions) merged.positions.push_back(space.to_world(position));

            const std::size_t start = merged.indices.size();
            for (const std::uint32_t corner : part.mesh.indices) merged.indices.push_back(first + corner);
            if (!space.is_mirrored()) continue;
            for (std::size_t at = start; at < merged.indices.size(); at += 3) {
                std::swap(merged.indices[at + 1], merged.indices[at + 2]);
            }
        }
    }
    return merged;
}

} // namespace troupe
