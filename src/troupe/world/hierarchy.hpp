#pragma once

#include "troupe/world/handle.hpp"

#include <cstdint>
#include <memory>

namespace troupe::detail {

/// Parents and ordered children, as linked lists. Only an entity that has a parent or a child takes any room. Nothing
/// here recurses, and a query with no answer gives `Handle::Null`.
class Hierarchy {
public:
    Hierarchy();
    ~Hierarchy();
    Hierarchy(const Hierarchy&) = delete;
    Hierarchy& operator=(const Hierarchy&) = delete;

    [[nodiscard]] Handle parent_of(Handle handle) const;
    [[nodiscard]] Handle first_child_of(Handle handle) const;
    [[nodiscard]] Handle next_sibling_of(Handle handle) const;
    /// What follows `handle` in a walk of `root`'s subtree that visits parents before their children.
    [[nodiscard]] Handle next_under(Handle root, Handle handle) const;
    /// Whether `handle` is `root` or one of its descendants.
    [[nodiscard]] bool is_under(Handle root, Handle handle) const;
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Makes `child`, which must have no parent, the last child of `parent`, which must not be under it.
    void attach(Handle child, Handle parent);
    void detach(Handle child);
    /// Forgets `handle`. Its children become roots.
    void erase(Handle handle);
    void clear();

private:
    struct Storage;
    std::unique_ptr<Storage> links_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe::detail
