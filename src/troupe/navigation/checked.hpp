#pragma once

#include "troupe/navigation/components.hpp"

#include <string_view>

namespace troupe {

class Scene;
class WarnOnce;

namespace navigation {

/// The size that the scene is baked for. A number that is out of range is warned of, and takes its default.
[[nodiscard]] NavMesh checked_size(const Scene& scene, WarnOnce& warnings);

/// A number that is out of range is warned of, and counts as 0.
[[nodiscard]] NavAgent checked_agent(NavAgent agent, std::string_view name, WarnOnce& warnings);

} // namespace navigation
} // namespace troupe
