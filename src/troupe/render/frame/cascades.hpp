#pragma once

#include "troupe/render/frame/eye.hpp"

#include <algorithm>
#include <vector>

namespace troupe::rendering {

/// The shadows of one range of depths.
struct Cascade {
    Frustum slice;
    /// The depth at which the next takes over.
    float end = 0;
    /// The square that its map covers, along `Cascades::axes`.
    glm::vec2 middle{0};
    float radius = 0;
    /// In metres.
    float texel = 0;
};

/// Splits the view by depth, so that near shadows are fine and far ones exist.
struct Cascades {
    static constexpr std::size_t most = 3;
    /// Each fades into the next from this part of its `end`.
    static constexpr float fade_from = 0.85F;

    Cascades() = default;
    /// `nearest` and `deepest` are the depths of what is in sight.
    Cascades(const Eye& eye, glm::vec3 to_sun, float nearest, float deepest);

    /// Makes room for a caster that stands this far towards the sun.
    void reach(float height) { top = std::clamp(height, top, highest); }
    [[nodiscard]] glm::mat4 to_clip(const Cascade& cascade) const;

    /// Takes a place to the sun's view, in which z rises towards the sun.
    glm::mat3 axes{1};
    /// The range of z that all the maps share, and a limit on it that keeps their precision.
    float top = 0;
    float bottom = 0;
    float highest = 0;
    /// Of each map, in texels.
    int side = 0;
    std::vector<Cascade> list;
};

} // namespace troupe::rendering
