#pragma once

#include "troupe/reflect/type_info.hpp"

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {
class TypeRegistry;
} // namespace troupe

namespace troupe::animation {

/// A part of a component, as far as declarations tell without a value to look at.
struct FieldPath {
    const TypeInfo* component = nullptr;
    /// Within the component.
    std::string path;
    /// Null inside a value that has no declared parts.
    const TypeInfo* type = nullptr;
    /// In bytes, if it is always at one place and may be written there.
    std::optional<std::size_t> offset;

    /// Follows `Component.field[.more]`, by the rules of a script's `set`.
    [[nodiscard]] static std::expected<FieldPath, ReadProblem> find(const TypeRegistry& types, std::string_view path);
    [[nodiscard]] std::expected<FieldPath, ReadProblem> enter(std::string_view step) const;
    /// What an option or a transparent struct holds; anything else is itself.
    [[nodiscard]] FieldPath unwrapped() const;
};

} // namespace troupe::animation
