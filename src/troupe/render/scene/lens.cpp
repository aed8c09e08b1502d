#include "troupe/render/scene/lens.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/render/scene/geometry.hpp"

#include <glm/trigonometric.hpp>

namespace troupe::rendering {

View usable(const View& view, Mender& mender) {
    constexpr float nearest = 1e-4F;
    const auto held = [&](float part) { return mender.held(part, -farthest, farthest, 0); };
    const Camera usual;

    Camera lens = view.lens;
    // The field that this kind of lens does not use may hold anything.
    Mender unused;
    lens.fov = (lens.orthographic ? unused : mender).held(lens.fov, 0.01F, 179, usual.fov);
    lens.orthographic_height = (lens.orthographic ? mender : unused)
                                   .held(lens.orthographic_height, nearest, farthest, usual.orthographic_height);
    if (!lens.orthographic && lens.near <= 0) lens.near = std::numeric_limits<float>::quiet_NaN();
    lens.near = mender.held(lens.near, lens.orthographic ? -farthest : nearest, farthest / 4, usual.near);
    const float least_far = lens.near + std::max(std::abs(lens.near) / 1000, nearest);
    if (lens.far < least_far) lens.far = std::numeric_limits<float>::quiet_NaN();
    lens.far = mender.held(lens.far, least_far, farthest, lens.near + usual.far);

    const auto [x, y, z, w] = view.rotation;
    return {{held(view.position.x), held(view.position.y), held(view.position.z)},
            unit_length({held(x), held(y), held(z), held(w)}),
            lens};
}

View usable(const View& view) {
    Mender mender;
    return usable(view, mender);
}

float half_height(const Camera& lens) {
    return lens.orthographic ? lens.orthographic_height / 2 : std::tan(glm::radians(lens.fov) / 2);
}

float aspect_of(PixelSize picture) {
    return static_cast<float>(std::max(picture.width, 1U)) / static_cast<float>(std::max(picture.height, 1U));
}

} // namespace troupe::rendering
