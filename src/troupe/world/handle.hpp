#pragma once

#include <cstdint>

namespace troupe {

/// An entity's place in its scene, for hot paths: the bits of its EnTT entity. Unlike an `Entity`, a dead handle names
/// a newcomer once its slot has been reused 4,095 times, so whoever keeps handles must `watch` for their removal.
enum class Handle : std::uint32_t { Null = 0xFFFF'FFFF };

/// A number below 2^20 that no two live entities share: an index for tables kept beside the scene.
[[nodiscard]] constexpr std::uint32_t slot_of(Handle handle) {
    return static_cast<std::uint32_t>(handle) & 0xF'FFFFU;
}

} // namespace troupe
