#pragma once

// Counts as a person reads them.

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::player {

/// "12,345".
[[nodiscard]] std::string with_commas(std::uint64_t count);
/// "1 frame", "2,000 frames". `plural` is for a noun that does not just take an s.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

} // namespace troupe::player
