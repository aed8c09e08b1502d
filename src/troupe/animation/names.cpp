#include "troupe/animation/names.hpp"

#include "troupe/base/text.hpp"

#include <format>

namespace troupe::animation {

std::string suggest(std::string_view name, const Names& known) {
    if (known.empty()) return "there are none";
    if (std::string nearest = did_you_mean(name, known); !nearest.empty()) return nearest;
    constexpr std::size_t most_listed = 8;
    std::string listing = known.size() == 1 ? "there is " : "there are ";
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (index == most_listed) return std::format("{} and {} more", listing, known.size() - index);
        listing += std::format("{}`{}`", index == 0 ? "" : ", ", known[index]);
    }
    return listing;
}

std::string unknown(std::string_view what, std::string_view name, const Names& known) {
    // The message is kept for good, and a script's string can be enormous.
    return std::format("no {} named `{:.200}`; {}", what, name, suggest(name, known));
}

} // namespace troupe::animation
