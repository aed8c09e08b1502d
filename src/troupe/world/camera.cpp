#include "troupe/world/camera.hpp"

#include "troupe/world/scene.hpp"

namespace troupe {

Entity active_camera(const Scene& scene) {
    for (const Entity entity : scene.entities_with(typeid(Camera))) {
        if (scene.get<Camera>(entity)->active) return entity;
    }
    return {};
}

} // namespace troupe
