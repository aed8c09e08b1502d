#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace troupe::lua {

struct Arity {
    std::size_t least = 0;
    /// Nothing if there is no most.
    std::optional<std::size_t> most;
};

/// Of a function of Lua's own, such as `ipairs` or `math.floor`.
[[nodiscard]] Arity library_arity(std::string_view name);

} // namespace troupe::lua
