#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/world/change_list.hpp"

#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

namespace troupe::detail {

class Column;

/// Finds entities by name. It is empty until the first search, and then follows the `Node` column as a watcher does.
/// Threads may search at once, while the scene does not change.
class NameIndex {
public:
    NameIndex(const EntityTable& table, Column& nodes);
    ~NameIndex();
    NameIndex(const NameIndex&) = delete;
    NameIndex& operator=(const NameIndex&) = delete;

    /// The first in creation order, or `Handle::Null`.
    [[nodiscard]] Handle find(std::string_view name);
    /// Visits those of that name in creation order, for as long as `visit` returns true.
    void each(std::string_view name, FunctionRef<bool(Handle)> visit);
    /// Rises when an entity's name changes.
    [[nodiscard]] std::uint64_t revision();

    [[nodiscard]] std::string_view name_of(Handle handle) const;

private:
    struct Entries;

    void catch_up();

    const EntityTable& table_;
    Column& nodes_;
    std::mutex catching_up_;
    std::shared_ptr<ChangeList> changes_;
    /// Null until the first search.
    std::unique_ptr<Entries> entries_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe::detail
