#include "troupe/world/descendant_search.hpp"

namespace troupe::detail {
namespace {

/// How many children, or entities of one name, are tried one by one.
constexpr std::size_t few = 16;

} // namespace

Handle DescendantSearch::find(Handle root, std::string_view name) {
    if (tree_.first_child_of(root) == Handle::Null) return Handle::Null;
    if (const std::optional<Handle> found = among_first_children(root, name)) return *found;
    if (const std::optional<Handle> found = among_bearers(root, name)) return *found;
    return by_walking(root, name);
}

std::optional<Handle> DescendantSearch::among_first_children(Handle root, std::string_view name) const {
    Handle child = tree_.first_child_of(root);
    for (std::size_t tried = 0; tried < few && child != Handle::Null; ++tried, child = tree_.next_sibling_of(child)) {
        if (names_.name_of(child) == name) return child;
    }
    return std::nullopt;
}

std::optional<Handle> DescendantSearch::among_bearers(Handle root, std::string_view name) {
    std::optional<Handle> only = Handle::Null;
    std::size_t tried = 0;
    names_.each(name, [&](Handle bearer) {
        const bool is_descendant = bearer != root && tree_.is_under(root, bearer);
        if (++tried > few || (is_descendant && only != Handle::Null)) {
            only.reset();
        } else if (is_descendant) {
            only = bearer;
        }
        return only.has_value();
    });
    return only;
}

Handle DescendantSearch::by_walking(Handle root, std::string_view name) {
    // Neither ever falls, so the sum changes when either does.
    const std::uint64_t revision = tree_.revision() + names_.revision();
    if (walk_.root != root || walk_.revision != revision) {
        walk_ = {.root = root, .revision = revision, .next = tree_.first_child_of(root)};
    }
    if (const auto met = walk_.met.find(std::string{name}); met != walk_.met.end()) return met->second;

    while (walk_.next != Handle::Null || walk_.next_row < walk_.rows.size()) {
        const Handle handle = walk_.next != Handle::Null ? walk_.next : walk_.rows[walk_.next_row++];
        walk_.next = tree_.next_sibling_of(handle);
        if (const Handle child = tree_.first_child_of(handle); child != Handle::Null) walk_.rows.push_back(child);
        walk_.met.try_emplace(std::string{names_.name_of(handle)}, handle);
        if (names_.name_of(handle) == name) return handle;
    }
    return Handle::Null;
}

} // namespace troupe::detail
