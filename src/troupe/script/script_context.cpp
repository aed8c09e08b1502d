#include "troupe/script/script_context.hpp"

#include "troupe/world/scene.hpp"

#include <format>

namespace troupe {

std::expected<Entity, std::string> Who::find_in(const Scene& scene) const {
    if (const Entity* entity = std::get_if<Entity>(&target)) {
        if (scene.is_alive(*entity)) return *entity;
        return std::unexpected{"that entity is not alive"};
    }
    const auto& name = std::get<std::string>(target);
    if (const Entity found = scene.find(name)) return found;
    return std::unexpected{std::format("no entity is named `{}`", name)};
}

} // namespace troupe
