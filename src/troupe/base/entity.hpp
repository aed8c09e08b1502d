#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace troupe {

/// An entity's permanent id. It is never reused, so a handle to a despawned entity stays dead. 0 names no entity.
struct Entity {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    auto operator<=>(const Entity&) const = default;
};

} // namespace troupe

template <>
struct std::hash<troupe::Entity> {
    std::size_t operator()(troupe::Entity entity) const noexcept { return std::hash<std::uint64_t>{}(entity.id); }
};
