#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::animation {

using Names = std::vector<std::string_view>;

/// Of a list whose items each have a `name`.
template <class List>
[[nodiscard]] Names names_of(const List& list) {
    Names names;
    for (const auto& item : list) names.emplace_back(item.name);
    return names;
}

/// The first item of that name.
template <class List>
[[nodiscard]] std::optional<std::size_t> index_of(const List& list, std::string_view name) {
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (list[index].name == name) return index;
    }
    return std::nullopt;
}

/// "did you mean `x`?", or failing that the first few names.
[[nodiscard]] std::string suggest(std::string_view name, const Names& known);
/// "no clip named `wlak`; did you mean `walk`?".
[[nodiscard]] std::string unknown(std::string_view what, std::string_view name, const Names& known);

} // namespace troupe::animation
