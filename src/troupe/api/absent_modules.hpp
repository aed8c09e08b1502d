#pragma once

// What a script or scene is told when it names something of a module that was removed or never built.

#include <span>
#include <string_view>
#include <vector>

namespace troupe {
class ScriptApi;
class TypeRegistry;
} // namespace troupe

namespace troupe::api {

/// The names are listed apart from the module, since its code may not be there. A test holds the two together.
struct OptionalModule {
    std::string_view name;
    std::vector<std::string_view> functions;
    std::vector<std::string_view> components;
};

[[nodiscard]] std::span<const OptionalModule> optional_modules();

void declare_absent_functions(ScriptApi& api);
void explain_absent_components(TypeRegistry& types);

} // namespace troupe::api
