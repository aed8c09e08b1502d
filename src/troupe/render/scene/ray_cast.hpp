#pragma once

#include "troupe/render/scene/piece.hpp"
#include "troupe/render/view.hpp"

#include <optional>

namespace troupe::rendering {

/// How far along the ray it first meets a side of the piece that is drawn, if that is less than `limit`. Lines and
/// points have no width, so passing within about a third of a degree of them counts.
[[nodiscard]] std::optional<float> cast(const Ray& ray, const Piece& piece, const Affine& world, float limit);

} // namespace troupe::rendering
