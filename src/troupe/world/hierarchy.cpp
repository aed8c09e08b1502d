#include "troupe/world/hierarchy.hpp"

#include <entt/entity/storage.hpp>

namespace troupe::detail {
namespace {

struct Links {
    Handle parent = Handle::Null;
    Handle first_child = Handle::Null;
    Handle last_child = Handle::Null;
    Handle previous = Handle::Null;
    Handle next = Handle::Null;
};

} // namespace

struct Hierarchy::Storage {
    [[nodiscard]] Links of(Handle handle) const { return rows.contains(handle) ? rows.get(handle) : Links{}; }
    Links& assure(Handle handle) { return rows.contains(handle) ? rows.get(handle) : rows.emplace(handle); }

    void drop_if_alone(Handle handle) {
        const Links& links = rows.get(handle);
        if (links.parent == Handle::Null && links.first_child == Handle::Null) rows.erase(handle);
    }

    entt::basic_storage<Links, Handle> rows;
};

Hierarchy::Hierarchy() : links_(std::make_unique<Storage>()) {}

Hierarchy::~Hierarchy() = default;

Handle Hierarchy::parent_of(Handle handle) const {
    return links_->of(handle).parent;
}

Handle Hierarchy::first_child_of(Handle handle) const {
    return links_->of(handle).first_child;
}

Handle Hierarchy::next_sibling_of(Handle handle) const {
    return links_->of(handle).next;
}

Handle Hierarchy::next_under(Handle root, Handle handle) const {
    Links links = links_->of(handle);
    if (links.first_child != Handle::Null) return links.first_child;
    while (handle != root && links.next == Handle::Null) {
        handle = links.parent;
        links = links_->of(handle);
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
    Links& above = links_->assure(parent);
    Links& below = links_->assure(child);
    below.parent = parent;
    below.previous = above.last_child;
    (above.last_child == Handle::Null ? above.first_child : links_->rows.get(above.last_child).next) = child;
    above.last_child = child;
}

void Hierarchy::detach(Handle child) {
    const Handle parent = parent_of(child);
    if (parent == Handle::Null) return;
    ++revision_;
    Links& above = links_->rows.get(parent);
    Links& below = links_->rows.get(child);
    (below.previous == Handle::Null ? above.first_child : links_->rows.get(below.previous).next) = below.next;
    (below.next == Handle::Null ? above.last_child : links_->rows.get(below.next).previous) = below.previous;
    below.parent = below.previous = below.next = Handle::Null;
    links_->drop_if_alone(child);
    links_->drop_if_alone(parent);
}

void Hierarchy::erase(Handle handle) {
    for (Handle child = first_child_of(handle); child != Handle::Null; child = first_child_of(handle)) detach(child);
    detach(handle);
}

void Hierarchy::clear() {
    ++revision_;
    links_->rows.clear();
}

} // namespace troupe::detail
