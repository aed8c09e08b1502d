#pragma once

#include "troupe/script/instance_group.hpp"

#include <cstddef>

namespace troupe::detail {
class TransformPages;
} // namespace troupe::detail

namespace troupe::script {

/// Keeps the transforms of each group that uses them side by side in the scene, however its entities are mixed with
/// others and replaced. Of the groups that share an entity, the first to ask has it. A borrowed registry is left in the
/// order that its host gave it.
class TransformPlacer {
public:
    explicit TransformPlacer(Scene& scene);

    /// Whether `place` is worth trying. A few are gathered at little cost, and would leave a page mostly empty.
    [[nodiscard]] static bool wants_place(const InstanceGroup& group) {
        return !group.transforms.is_pinned && group.size() >= script_group_size / 4;
    }
    /// Not during a pass.
    void place(InstanceGroup& group) const;

    /// To be called after each change to a group's rows.
    void note_added(InstanceGroup& group, std::size_t row) const;
    void note_removed(InstanceGroup& group, std::size_t row) const;
    /// A hint that the entity is about to be added to a group.
    void prefetch(Handle handle) const;
    /// Gives up its page, if it has one.
    void release(InstanceGroup& group) const;

private:
    /// Null for a borrowed registry.
    detail::TransformPages* pages_;
};

} // namespace troupe::script
