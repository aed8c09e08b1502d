#pragma once

#include "troupe/animation/clip_set.hpp"
#include "troupe/animation/machine.hpp"
#include "troupe/animation/root_motion.hpp"
#include "troupe/base/entity.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::animation {

/// What one animator moves. A field is held from the first pose that keys it to the first that does not, and then gets
/// back its resting value: the one that it had before.
class Puppet {
public:
    /// The scene and the set must outlive it.
    Puppet(Scene& scene, Entity entity, const ClipSet& set);

    /// Looks for the descendants that bear the targets' names. Call it before the others, in each frame.
    void find_targets();
    /// The channel's numbers at rest; `unkeyed` if it has none.
    [[nodiscard]] const double* rest(std::size_t target, const Channel& channel);
    void show(const Pose& pose, Warn warn);
    /// Makes what others have written since the last `show` the resting values, and puts it in `still` unless that is
    /// empty.
    void accept_edits(Pose& still);
    /// Takes out of `pose` the channels that are not held.
    void keep_held(Pose& pose) const;
    /// Takes over from the puppet of the same entity's last set.
    void succeed(const Puppet& last) { root_ = last.root_; }

    /// The local transform of each node of the entity's model.
    [[nodiscard]] std::span<const Transform> nodes() const { return nodes_; }

private:
    [[nodiscard]] bool is_bound(const Target& target, Entity entity) const;
    void read(std::size_t target, const Channel& channel, double* numbers);
    void write(const Target& target, void* component, const Pose& pose, Warn warn) const;
    void show_target(std::size_t index, const Pose& pose, Warn warn);

    Scene* scene_;
    Entity entity_;
    const ClipSet* set_;
    /// For each target; none where there is no such descendant.
    std::vector<Entity> entities_;
    /// For each target, whether its absence has been warned of.
    std::vector<std::uint8_t> is_missed_;
    Pose rest_;
    /// What was last written to each channel that is held.
    Pose shown_;
    /// By place.
    std::map<std::size_t, ron::Value> resting_constants_;
    std::vector<Transform> nodes_;
    RootMotion root_;
};

} // namespace troupe::animation
