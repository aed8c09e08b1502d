#pragma once

#include "troupe/navigation/mesh_query.hpp"

#include <vector>

namespace troupe::navigation {

/// From one spot to the other, each straight to the next across its own polygon. Empty if there is no way.
[[nodiscard]] std::vector<Spot> find_way(MeshQuery& query, const Spot& from, const Spot& to);

} // namespace troupe::navigation
