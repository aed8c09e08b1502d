#pragma once

#include "troupe/script/mailroom.hpp"
#include "troupe/script/population.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <atomic>
#include <cstdint>
#include <unordered_map>

namespace troupe::script {

/// What the workers of a pass share.
struct Pass {
    const App& app;
    Scene& scene;
    const Limits& limits;
    bool batch = true;
    bool is_fixed_step = false;
    std::uint64_t frame = 0;
    double dt = 0;
    double elapsed = 0;
    /// What timers and waits count from. It takes in this frame's time only when the updates begin.
    double clock = 0;
    /// Differs for every pass of a game.
    std::uint64_t stamp = 0;
    /// How many instances have `on_event`.
    std::uint64_t listeners = 0;
    Mail mail;
    Population population;
    /// The ids of entities that were gone before their `on_destroy` could run.
    std::unordered_map<Handle, Entity> departed;
    /// Queued by the calls that have ended well: in this frame, and in this pass. A call in progress is left out, so
    /// that a runaway does not fail its neighbours on other threads before it is stopped.
    alignas(64) std::atomic<std::uint64_t> commands = 0;
    std::atomic<std::uint64_t> spawns = 0;
    /// Held by calls in progress that have each queued a large share of the limit. Only such calls count it, which
    /// keeps a crowd of runaways from holding the whole limit once for each thread.
    std::atomic<std::uint64_t> hoarded = 0;
};

} // namespace troupe::script
