#pragma once

// The limits that follow from the settings, which are the same in every language.

#include "troupe/base/limits.hpp"

#include <cstdint>

namespace troupe {

/// The heap of a script file with this many instances. It saturates.
[[nodiscard]] inline std::uint64_t heap_bytes_for(const Limits& limits, std::uint64_t instances) {
    std::uint64_t total = 0;
    const bool overflows = __builtin_mul_overflow(instances, limits.heap_bytes_per_instance, &total) ||
                           __builtin_add_overflow(total, limits.heap_bytes, &total);
    return overflows ? UINT64_MAX : total;
}

/// How long a call may compute, in a language whose instructions can take any time.
[[nodiscard]] inline double seconds_per_call(const Limits& limits) {
    return 2 + (static_cast<double>(limits.operations) * 3e-7);
}

} // namespace troupe
