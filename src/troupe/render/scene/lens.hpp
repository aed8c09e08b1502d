#pragma once

#include "troupe/render/scene/values.hpp"
#include "troupe/render/view.hpp"

namespace troupe::rendering {

/// A view that a picture can be taken from: finite, with a rotation of unit length and a lens that has some depth.
[[nodiscard]] View usable(const View& view, Mender& mender);
[[nodiscard]] View usable(const View& view);

/// Half of the height in sight: in metres if it is orthographic, and otherwise for each metre of depth.
[[nodiscard]] float half_height(const Camera& lens);
[[nodiscard]] float aspect_of(PixelSize picture);

} // namespace troupe::rendering
