#include "troupe/world/world_space.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/world/scene.hpp"

#include <ranges>
#include <vector>

namespace troupe {

ParentFrame parent_frame(const Scene& scene, Entity entity) {
    std::vector<Transform> ancestors;
    for (Entity above = scene.parent_of(entity); above; above = scene.parent_of(above)) {
        ancestors.push_back(*scene.transform(above));
    }
    // From the root down, as a walk of the whole scene goes, so that the two agree on every bit.
    ParentFrame frame{.ancestors = ancestors.size()};
    for (const Transform& local : ancestors | std::views::reverse) {
        frame.space = frame.space.child(local);
        frame.rotation = unit_length(frame.rotation * unit_length(local.rotation));
    }
    return frame;
}

} // namespace troupe
