#pragma once

#include "troupe/render/frame/daylight.hpp"
#include "troupe/render/frame/eye.hpp"
#include "troupe/render/scene/scenery.hpp"

#include <span>
#include <vector>

namespace troupe::rendering {

/// A light that casts no shadow, laid out as the shaders' `Lamp`. At a distance d it gives
/// `color / (d^decay + softness)`, faded towards its range and the edge of its cone.
struct Lamp {
    glm::vec3 place{0};
    /// 0 if it has no end.
    float inverse_square_range = 0;
    glm::vec3 color{0};
    float decay = 2;
    glm::vec3 aim{0, 0, -1};
    float softness = 0;
    /// Takes the cosine of the angle from `aim` to 0 at the cone's edge and 1 where it is full.
    float cone_scale = 0;
    float cone_offset = 1;
    /// Of two lamps, that with less is kept.
    float remoteness = 0;
    float padding = 0;
};

/// The lights of one frame.
class Lighting {
public:
    static constexpr std::size_t most_lamps = 16;

    /// Finds the sun, which the walk needs in order to tell whose shadows may be seen.
    void begin(Scenery& scenery, const Eye& eye);
    void add(std::span<const Placed> block);
    /// Keeps the lamps nearest to the eye.
    void finish();

    [[nodiscard]] const Daylight& daylight() const { return daylight_; }
    [[nodiscard]] std::span<const Lamp> lamps() const { return lamps_; }

private:
    [[nodiscard]] Daylight read_sun(Handle handle);
    void add_components(const Placed& placed);
    void add_object_light(const Placed& placed, const ObjectNode& node);
    void add_near(Lamp lamp, glm::vec3 place, float range);
    void add_distant(glm::vec3 towards, glm::vec3 color);

    Scenery* scenery_ = nullptr;
    const Eye* eye_ = nullptr;
    Handle sun_ = Handle::Null;
    Daylight daylight_;
    std::vector<Lamp> lamps_;
};

} // namespace troupe::rendering
