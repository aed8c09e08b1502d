#pragma once

#include "troupe/base/entity.hpp"
#include "troupe/render/renderer.hpp"

#include <span>
#include <vector>

namespace troupe::editor::viewport {

/// Outlines the colliders of those entities that have one, until there are as many lines as a frame can afford.
void add_collider_guides(std::vector<GuideLine>& lines, App& app, std::span<const Entity> entities, float opacity);

} // namespace troupe::editor::viewport
