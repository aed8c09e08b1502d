#pragma once

#include "troupe/base/function_ref.hpp"

#include <chrono>
#include <cstdint>
#include <expected>
#include <string>

namespace troupe::importers {

struct ChildLimits {
    /// Of processor time.
    std::chrono::seconds time;
    /// Beyond what the process has already.
    std::uint64_t memory_bytes = 0;
};

enum class ChildFailure : std::uint8_t { NotStarted, Crashed, TooSlow };

/// Runs `work` in a fork of this process, and gives what it returns. Nothing else that it does is seen here.
[[nodiscard]] std::expected<std::string, ChildFailure> run_in_child(const ChildLimits& limits,
                                                                    FunctionRef<std::string()> work);

} // namespace troupe::importers
