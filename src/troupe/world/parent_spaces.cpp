#include "troupe/world/parent_spaces.hpp"

#include "troupe/world/scene_state.hpp"

#include <array>
#include <ranges>

namespace troupe {

std::optional<ParentSpace> shallow_parent_space(const Scene& scene, Handle handle) {
    std::array<Handle, 6> nearest{};
    const detail::SceneState& state = detail::SceneState::of(scene);
    ParentSpace found;
    for (Handle above = state.tree.parent_of(handle); above != Handle::Null; above = state.tree.parent_of(above)) {
        if (found.ancestors == nearest.size()) return std::nullopt;
        nearest[found.ancestors++] = above;
    }
    for (std::size_t index = found.ancestors; index-- > 0;)
        found.space = found.space.child(state.transform_of(nearest[index]));
    return found;
}

ParentSpace ParentSpaces::of(const Scene& scene, Handle handle) {
    // A short climb costs less than the lock.
    const std::optional<ParentSpace> near = shallow_parent_space(scene, handle);
    return near ? *near : given_by(scene, detail::SceneState::of(scene).tree.parent_of(handle));
}

ParentSpace ParentSpaces::given_by(const Scene& scene, Handle parent) {
    const detail::SceneState& state = detail::SceneState::of(scene);
    const std::scoped_lock lock{mutex_};
    climbed_.clear();
    Handle above = parent;
    for (; above != Handle::Null && known_.assure(slot_of(above)).epoch != epoch_; above = state.tree.parent_of(above))
        climbed_.push_back(above);

    ParentSpace given = above != Handle::Null ? known_[slot_of(above)].given : ParentSpace{};
    for (const Handle handle : climbed_ | std::views::reverse) {
        given = {given.space.child(state.transform_of(handle)), given.ancestors + 1};
        known_[slot_of(handle)] = {given, epoch_};
    }
    return given;
}

} // namespace troupe
