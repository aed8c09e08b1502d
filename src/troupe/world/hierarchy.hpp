#pragma once

#include "troupe/world/handle.hpp"
#include "troupe/world/paged_array.hpp"

#include <cstdint>

namespace troupe::detail {

/// Parents and ordered children, as linked lists. It takes room only around the slots of entities that have had a
/// parent or a child. Nothing here recurses. A query takes a live handle or `Handle::Null`, and gives that for no
/// answer.
class Hierarchy {
public:
    [[nodiscard]] Handle parent_of(Handle handle) const { return links_of(handle).parent; }
    [[nodiscard]] Handle first_child_of(Handle handle) const { return links_of(handle).first_child; }
    [[nodiscard]] Handle next_sibling_of(Handle handle) const { return links_of(handle).next; }
    /// What follows `handle` in a walk of `root`'s subtree that visits parents before their children.
    [[nodiscard]] Handle next_under(Handle root, Handle handle) const;
    /// Whether `handle` is `root` or one of its descendants.
    [[nodiscard]] bool is_under(Handle root, Handle handle) const;
    /// Rises with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void prefetch(Handle handle) const { links_.prefetch(slot_of(handle)); }

    /// Makes `child`, which must have no parent, the last child of `parent`, which must not be under it.
    void attach(Handle child, Handle parent);
    void detach(Handle child);
    /// Forgets `handle`. Its children become roots.
    void erase(Handle handle);
    void clear();

private:
    struct Links {
        Handle parent = Handle::Null;
        Handle first_child = Handle::Null;
        Handle last_child = Handle::Null;
        Handle previous = Handle::Null;
        Handle next = Handle::Null;
    };

    [[nodiscard]] Links links_of(Handle handle) const {
        return links_.has_page_of(slot_of(handle)) ? links_[slot_of(handle)] : Links{};
    }
    [[nodiscard]] Links& assure(Handle handle) { return links_.assure(slot_of(handle)); }

    /// By slot.
    PagedArray<Links> links_;
    std::uint64_t revision_ = 0;
};

} // namespace troupe::detail
