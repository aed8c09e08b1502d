#pragma once

#include "troupe/world/change_list.hpp"
#include "troupe/world/paged_array.hpp"

#include <compare>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>

namespace troupe::detail {

class Column;

/// Finds entities by name. It is empty until the first search, and then follows the `Node` column as a watcher does.
class NameIndex {
public:
    NameIndex(const EntityTable& table, Column& nodes) : table_(table), nodes_(nodes) {}

    /// The first in creation order, or `Handle::Null`. Threads may search at once, while the scene does not change.
    [[nodiscard]] Handle find(std::string_view name);

private:
    /// Ordered so that entities of one name lie together, oldest first.
    struct Entry {
        std::size_t name_hash = 0;
        std::uint64_t number = 0;
        Handle handle{};

        auto operator<=>(const Entry&) const = default;
    };

    void catch_up();
    void forget(Handle handle);
    [[nodiscard]] std::string_view name_of(Handle handle) const;

    const EntityTable& table_;
    Column& nodes_;
    std::mutex catching_up_;
    std::shared_ptr<ChangeList> changes_;
    std::set<Entry> entries_;
    /// By slot. The name that an entry was made for is gone by the time that its change is seen.
    PagedArray<std::optional<std::set<Entry>::iterator>> places_;
};

} // namespace troupe::detail
