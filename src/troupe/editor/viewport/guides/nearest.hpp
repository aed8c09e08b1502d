#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/editor/viewport/picture.hpp"

#include <cstddef>
#include <span>
#include <typeindex>
#include <utility>
#include <vector>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::editor::viewport {

/// Of the entities that have a component, the few that matter most to a picture. It looks at only so many in a frame,
/// so in a crowd it lags behind the camera.
class Nearest {
public:
    Nearest(std::type_index component, std::size_t most) : component_(component), most_(most) {}

    /// Those nearest to `focus`, with a liking for those in sight. Some may have died or lost the component.
    std::span<const Entity> update(const Scene& scene, const Picture& picture, Vec3 focus);

private:
    std::type_index component_;
    std::size_t most_;
    std::vector<Entity> unseen_;
    std::vector<std::pair<float, Entity>> ranked_;
    std::vector<Entity> chosen_;
};

} // namespace troupe::editor::viewport
