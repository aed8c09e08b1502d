#include "troupe/player/counts.hpp"

#include <format>

namespace troupe::player {

std::string with_commas(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    const std::string digits = with_commas(count);
    if (count == 1) return std::format("1 {}", noun);
    return plural.empty() ? std::format("{} {}s", digits, noun) : std::format("{} {}", digits, plural);
}

} // namespace troupe::player
