#pragma once

#include "troupe/render/scene/geometry.hpp"
#include "troupe/render/scene/values.hpp"
#include "troupe/world/lights.hpp"

namespace troupe::rendering {

/// The sun and the sky that goes with it. Colours are linear; a light of 1 shows a surface that faces it in its own
/// colour.
struct Daylight {
    glm::vec3 to_sun{0, 1, 0};
    glm::vec3 sun{0};
    /// What falls on surfaces that face up, and down.
    glm::vec3 from_above{0};
    glm::vec3 from_below{0};

    glm::vec3 zenith{0};
    glm::vec3 horizon{0};
    glm::vec3 nadir{0};
    /// Added to the sky around the sun.
    glm::vec3 glow{0};

    [[nodiscard]] bool has_sun() const { return sun != glm::vec3{0}; }
};

[[nodiscard]] Daylight daylight_of(const Sun& sun, Mender& mender);
/// Dark enough for lamps to tell, and light enough to find one's way.
[[nodiscard]] Daylight night();

} // namespace troupe::rendering
