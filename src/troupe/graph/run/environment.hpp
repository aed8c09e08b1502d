#pragma once

#include "troupe/graph/script_vm.hpp"

#include <cstdint>
#include <expected>
#include <span>

namespace troupe::graph {

/// All that a run needs from outside itself, whatever executes it.
class Environment : public EngineApi {
public:
    /// The next draw in [0, 1).
    virtual std::expected<double, RuntimeError> random() = 0;
    /// Runs `entry` on a copy of `frame` when that time has passed.
    virtual std::expected<void, RuntimeError> delay(std::uint32_t entry, double seconds,
                                                    std::span<const Value> frame) = 0;

    /// The executor sets it before each of these calls, so that warnings can name the node.
    NodeIndex node = 0;
};

} // namespace troupe::graph
