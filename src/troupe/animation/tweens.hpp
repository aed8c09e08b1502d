#pragma once

#include "troupe/animation/easing.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/base/math.hpp"

#include <cstdint>

namespace troupe {
class Scene;
} // namespace troupe

namespace troupe::animation {

enum class TweenKind : std::uint8_t { Position, Rotation, Scale };

struct TweenGoal {
    /// For a rotation, Euler degrees.
    Vec3 target;
    double duration = 0;
    Easing easing;

    bool operator==(const TweenGoal&) const = default;
};

/// On an entity for as long as it has a tween. Scripts see the three flags; the rest is here too so that the tweens go
/// with their entity, and come and go with a snapshot.
struct TweenReadState {
    struct Tween {
        TweenGoal goal;
        Transform from;
        double elapsed = 0;
    };

    bool position = false;
    bool rotation = false;
    bool scale = false;
    Tween moving;
    Tween turning;
    Tween scaling;
};

/// Takes the place of the entity's tween of that kind, unless it is the same. One of no duration is over at once. The
/// goal's numbers are finite.
void start_tween(Scene& scene, Entity entity, TweenKind kind, const TweenGoal& goal);

/// Calls `overflow` for an entity whose transform would not have been finite, and is left as it was.
void advance_tweens(Scene& scene, double dt, FunctionRef<void(Entity)> overflow);

} // namespace troupe::animation
