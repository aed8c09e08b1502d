#pragma once

// What reading, visiting and paths share: ways into an object whose type is known only at run time.

#include "troupe/base/function_ref.hpp"
#include "troupe/base/text.hpp"
#include "troupe/reflect/type_info.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

[[nodiscard]] inline const void* item_of(const TypeInfo& sequence, const void* object, std::size_t index) {
    return sequence.ops.item(const_cast<void*>(object), index);
}

[[nodiscard]] inline const void* payload_of(const TypeInfo& choice, const void* object) {
    return choice.ops.payload(const_cast<void*>(object));
}

/// Null if the value that `object` holds was given no name.
[[nodiscard]] const VariantInfo* variant_of(const TypeInfo& choice, const void* object);

/// Whether a variant writes the fields of this payload straight after its name, rather than wrapping it.
[[nodiscard]] bool is_spread(const TypeInfo& payload);

/// The field or variant of this name, or null.
template <class Member>
[[nodiscard]] const Member* find_member(const std::vector<Member>& members, std::string_view name) {
    for (const Member& member : members) {
        if (member.name == name) return &member;
    }
    return nullptr;
}

/// The nearest name among `members`, or failing that all of them.
template <class Member>
[[nodiscard]] std::string suggest_member(const std::vector<Member>& members, std::string_view name) {
    std::vector<std::string_view> names;
    std::string listing;
    for (const Member& member : members) {
        names.emplace_back(member.name);
        listing += (listing.empty() ? "it has `" : ", `") + member.name + "`";
    }
    const std::string nearest = did_you_mean(name, names);
    return nearest.empty() ? listing : nearest;
}

/// The dot that ends the first key of a path, or `npos` if all of it is that key. A key may have dots in it, so this is
/// the longest that `has` knows, or else one step.
[[nodiscard]] std::size_t end_of_key(std::string_view path, FunctionRef<bool(std::string_view)> has);

/// The last declared part that a path reaches. It goes into no raw or custom value.
struct Reached {
    const TypeInfo* type = nullptr;
    const void* object = nullptr;
    /// Whether that is the end of the path; if not, the steps that are left.
    bool is_end = false;
    std::string_view rest;
};

[[nodiscard]] Reached reach(const TypeInfo& type, const void* object, std::string_view path);

/// Raw and custom values have no declared parts, so paths go through their RON.
[[nodiscard]] inline bool is_opaque(const TypeInfo& type) {
    return type.kind == TypeKind::Raw || type.kind == TypeKind::Custom;
}

[[nodiscard]] ReadProblem unknown_field(const TypeInfo& owner, std::string_view name, Span span);
[[nodiscard]] ReadProblem read_only_field(const FieldInfo& field, Span span);

} // namespace troupe::detail
