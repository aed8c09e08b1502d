#include "troupe/world/hierarchy.hpp"

namespace troupe::detail {

Handle Hierarchy::next_under(Handle root, Handle handle) const {
    Links links = links_of(handle);
    if (links.first_child != Handle::Null) return links.first_child;
    while (handle != root && links.next == Handle::Null) {
        handle = links.parent;
        links = links_of(handle);
    }
    return handle == root ? Handle::Null : links.next;
}

bool Hierarchy::is_under(Handle root, Handle handle) const {
    // A descendant is fewer steps from `root` than the subtree has entities, so the climb may stop when a walk of the
    // subtree ends. Paying for the shorter of the two keeps a long chain cheap to build from either end.
    for (Handle walked = root; walked != Handle::Null && handle != Handle::Null; walked = next_under(root, walked)) {
        if (handle == root) return true;
        handle = parent_of(handle);
    }
    return false;
}

void Hierarchy::attach(Handle child, Handle parent) {
    ++revision_;
    Links& above = assure(parent);
    Links& below = assure(child);
    below.parent = parent;
    below.previous = above.last_child;
    (above.last_child == Handle::Null ? above.first_child : assure(above.last_child).next) = child;
    above.last_child = child;
}

void Hierarchy::detach(Handle child) {
    const Handle parent = parent_of(child);
    if (parent == Handle::Null) return;
    ++revision_;
    Links& above = assure(parent);
    Links& below = assure(child);
    (below.previous == Handle::Null ? above.first_child : assure(below.previous).next) = below.next;
    (below.next == Handle::Null ? above.last_child : assure(below.next).previous) = below.previous;
    below.parent = below.previous = below.next = Handle::Null;
}

void Hierarchy::erase(Handle handle) {
    for (Handle child = first_child_of(handle); child != Handle::Null; child = first_child_of(handle)) detach(child);
    detach(handle);
}

void Hierarchy::clear() {
    ++revision_;
    links_ = {};
}

} // namespace troupe::detail
