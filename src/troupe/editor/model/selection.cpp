#include "troupe/editor/model/selection.hpp"

#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor {

void Selection::set(std::span<const Entity> entities) {
    // `entities` may be a view of the selection itself.
    std::vector<Entity> chosen;
    members_.clear();
    for (const Entity entity : entities) {
        if (members_.insert(entity).second) chosen.push_back(entity);
    }
    entities_ = std::move(chosen);
    ++revision_;
}

void Selection::toggle(Entity entity) {
    if (members_.insert(entity).second) {
        entities_.push_back(entity);
    } else {
        members_.erase(entity);
        std::erase(entities_, entity);
    }
    ++revision_;
}

void Selection::drop_dead(const Scene& scene) {
    const auto is_dead = [&](Entity entity) { return !scene.is_alive(entity); };
    if (std::erase_if(entities_, is_dead) == 0) return;
    std::erase_if(members_, is_dead);
    ++revision_;
}

std::vector<Entity> Selection::topmost(const Scene& scene) const {
    std::vector<Entity> tops;
    for (const Entity entity : entities_) {
        Entity above = scene.parent_of(entity);
        while (above && !contains(above)) above = scene.parent_of(above);
        if (!above) tops.push_back(entity);
    }
    return tops;
}

} // namespace troupe::editor
