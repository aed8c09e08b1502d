#pragma once

// Resources through which optional modules show their work to a renderer. Neither side links the other.

#include "troupe/base/entity.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/base/math.hpp"

#include <functional>
#include <span>

namespace troupe {

struct ObjectTree;

/// Added by `ScriptObjectModule`.
struct ShownObjects {
    using Visit = FunctionRef<void(Entity, const ObjectTree&)>;

    /// Visits the objects that are built and visible. The trees last until the app's next step.
    std::function<void(Visit)> each;
};

/// Added by `AnimationModule`.
struct ShownPoses {
    /// The local transform of each of the `ModelData::nodes` of the entity's model; none if nothing poses it. They last
    /// until the app's next step.
    std::function<std::span<const Transform>(Entity)> of;
};

} // namespace troupe
