#include "troupe/world/world_space.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/world/scene.hpp"

#include <ranges>
#include <vector>

namespace troupe {

ParentFrame ParentFrame::child(const Transform& local) const {
    return {.space = space.child(local), .rotation = rotation_of(local), .ancestors = ancestors + 1};
}

Quat ParentFrame::rotation_of(const Transform& local) const {
    return unit_length(rotation * unit_length(local.rotation));
}

ParentFrame parent_frame(const Scene& scene, Entity entity) {
    std::vector<Transform> ancestors;
    for (Entity above = scene.parent_of(entity); above; above = scene.parent_of(above)) {
        ancestors.push_back(*scene.transform(above));
    }
    // From the root down, as a walk of the whole scene goes, so that the two agree on every bit.
    ParentFrame frame;
    for (const Transform& local : ancestors | std::views::reverse) frame = frame.child(local);
    return frame;
}

} // namespace troupe
