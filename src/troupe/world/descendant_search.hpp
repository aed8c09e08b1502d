#pragma once

#include "troupe/world/hierarchy.hpp"
#include "troupe/world/name_index.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// Finds descendants by name, so that many searches of one large tree walk it once, and a search for a rare name not
/// at all.
class DescendantSearch {
public:
    DescendantSearch(const Hierarchy& tree, NameIndex& names) : tree_(tree), names_(names) {}

    /// The first that a breadth-first walk meets, or `Handle::Null`.
    [[nodiscard]] Handle find(Handle root, std::string_view name);

private:
    /// A breadth-first walk that stops at each answer, and is good until the tree or a name changes.
    struct Walk {
        Handle root = Handle::Null;
        std::uint64_t revision = 0;
        std::unordered_map<std::string, Handle> met;
        /// The first of each row of siblings, and which row is to be taken up next.
        std::vector<Handle> rows;
        std::size_t next_row = 0;
        Handle next = Handle::Null;
    };

    /// Each gives nothing if it cannot tell cheaply.
    [[nodiscard]] std::optional<Handle> among_first_children(Handle root, std::string_view name) const;
    [[nodiscard]] std::optional<Handle> among_bearers(Handle root, std::string_view name);
    [[nodiscard]] Handle by_walking(Handle root, std::string_view name);

    const Hierarchy& tree_;
    NameIndex& names_;
    Walk walk_;
};

} // namespace troupe::detail
