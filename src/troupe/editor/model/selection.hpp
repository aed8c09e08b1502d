#pragma once

#include "troupe/base/entity.hpp"

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor {

/// Entities, in the order in which they were chosen.
class Selection {
public:
    void set(std::span<const Entity> entities);
    void set(Entity entity) { set(std::span{&entity, entity ? 1U : 0U}); }
    void toggle(Entity entity);
    void clear() { set(Entity{}); }
    void drop_dead(const Scene& scene);

    [[nodiscard]] std::span<const Entity> entities() const { return entities_; }
    [[nodiscard]] bool empty() const { return entities_.empty(); }
    [[nodiscard]] bool contains(Entity entity) const { return members_.contains(entity); }
    /// The last to be chosen, or none.
    [[nodiscard]] Entity primary() const { return empty() ? Entity{} : entities_.back(); }
    /// Those that have no selected ancestor.
    [[nodiscard]] std::vector<Entity> topmost(const Scene& scene) const;
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    std::vector<Entity> entities_;
    std::unordered_set<Entity> members_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe::editor
