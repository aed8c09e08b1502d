#pragma once

#include <cstdint>

namespace troupe {

/// What a script or file may use. Each field is the setting of the same name under `limits` in `project.ron`.
struct Limits {
    /// In one hook call: loop turns, calls, and for a built-in one per 16 items or 256 bytes.
    std::uint64_t operations = 10'000'000;
    std::uint64_t call_depth = 1'000;
    /// Of source, RON and JSON.
    std::uint64_t nesting = 256;
    /// One string, array or map.
    std::uint64_t value_bytes = 64ULL << 20U;
    /// The heap of one script file is `heap_bytes`, plus `heap_bytes_per_instance` for each of its instances.
    std::uint64_t heap_bytes = 1ULL << 30U;
    std::uint64_t heap_bytes_per_instance = 4ULL << 10U;
    /// Queued in one frame, with each delivery of a message counted as one.
    std::uint64_t commands = 4'000'000;
    /// Of one instance: its calls that are suspended in `wait`, and its timers.
    std::uint64_t waits = 1'024;
    std::uint64_t timers = 1'024;
    /// EnTT's index has 20 bits, so this can only be lowered.
    std::uint64_t entities = 1'048'575;
    std::uint64_t script_bytes = 8ULL << 20U;
    std::uint64_t scene_bytes = 512ULL << 20U;

    bool operator==(const Limits&) const = default;
};

} // namespace troupe
