#pragma once

#include "troupe/base/limits.hpp"
#include "troupe/world/scene.hpp"

#include <atomic>
#include <cstdint>

namespace troupe::script {

/// What the workers of a pass share.
struct Pass {
    Scene& scene;
    const Limits& limits;
    bool batch = true;
    double dt = 0;
    double elapsed = 0;
    /// Differs for every pass of a game.
    std::uint64_t stamp = 0;
    /// Queued by the calls that have ended well: in this frame, and in this pass. A call in progress is left out, so
    /// that a runaway does not fail its neighbours on other threads before it is stopped.
    alignas(64) std::atomic<std::uint64_t> commands = 0;
    std::atomic<std::uint64_t> spawns = 0;
    /// Held by calls in progress that have each queued a large share of the limit. Only such calls count it, which
    /// keeps a crowd of runaways from holding the whole limit once for each thread.
    std::atomic<std::uint64_t> hoarded = 0;
};

} // namespace troupe::script
