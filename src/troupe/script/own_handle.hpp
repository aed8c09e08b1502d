#pragma once

#include "troupe/script/script_context.hpp"
#include "troupe/world/handle.hpp"

namespace troupe::script {

/// `world.scene().handle_of(world.entity())`, without the look-up by id. That misses the cache for an entity which a
/// script has spawned, since its id is a hash.
[[nodiscard]] Handle own_handle(const WorldContext& world);

/// Whether that is the handle, which must be alive. Lanes can share an answer that rests on this, but not on the above.
[[nodiscard]] bool is_own(const WorldContext& world, Handle handle);

} // namespace troupe::script
