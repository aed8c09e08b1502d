#pragma once

// Looking up a component's declaration, with the one wording of each way to fail.

#include "troupe/base/diagnostic.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <format>
#include <stdexcept>

namespace troupe::detail {

/// Throws for an undeclared type, which is a mistake in the host's code and never in a file or script.
[[nodiscard]] inline const TypeInfo& declared_component(const TypeRegistry& types, std::type_index type) {
    const TypeInfo* found = types.find(type);
    if (found == nullptr || !found->component) {
        throw std::logic_error(std::format("{} is not a component: declare it with TypeRegistry::add", type.name()));
    }
    return *found;
}

[[nodiscard]] inline Diagnostic unknown_component(const TypeRegistry& types, std::string_view name) {
    return {.code = "UnknownComponent",
            .message = std::format("no component named `{}`", name),
            .hint = types.suggest(name)};
}

[[nodiscard]] inline Diagnostic required_component(const TypeInfo& type) {
    return {.code = "RequiredComponent",
            .message = std::format("`{}` cannot be removed: every entity has one", type.name)};
}

} // namespace troupe::detail
