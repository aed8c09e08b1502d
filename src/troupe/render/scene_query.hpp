#pragma once

// Questions about what a scene shows. None needs OpenGL, so the answers are the same in a window and without one.

#include "troupe/base/entity.hpp"
#include "troupe/render/view.hpp"

#include <optional>
#include <span>

namespace troupe {

class App;

/// Along the world's axes.
struct WorldBox {
    Vec3 min;
    Vec3 max;
};

struct Picked {
    Entity entity;
    Vec3 point;
};

/// The nearest visible entity whose shape, model or script object the ray meets.
[[nodiscard]] std::optional<Picked> pick(App& app, const Ray& ray);

/// Of what these entities and their descendants draw; one that draws nothing counts as its origin. Nothing if none of
/// them is alive.
[[nodiscard]] std::optional<WorldBox> bounds_of(App& app, std::span<const Entity> entities);

/// From above and in front, with all that the scene draws in sight.
[[nodiscard]] View overview(App& app);

/// The active camera's, with the screen shake. A scene that has none gets an `overview`, which then holds still.
[[nodiscard]] View game_view(App& app);

} // namespace troupe
