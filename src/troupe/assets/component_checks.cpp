#include "troupe/assets/component_checks.hpp"

#include "troupe/reflect/object.hpp"
#include "troupe/world/app.hpp"

#include <map>
#include <ranges>
#include <tuple>
#include <utility>

namespace troupe {
namespace {

/// Each module's hides the one before it, and starts with that one's checks.
struct ComponentChecks {
    std::multimap<std::type_index, ComponentCheck> by_type;
};

} // namespace

void add_component_check(App& app, std::type_index type, ComponentCheck check) {
    ComponentChecks checks;
    if (const auto* earlier = app.resource<ComponentChecks>()) checks = *earlier;
    checks.by_type.emplace(type, std::move(check));
    app.insert_resource<ComponentChecks>(std::move(checks));
}

Diagnostics check_component(const App& app, const TypeInfo& type, const SourceFile& file, const ron::Value& value,
                            const std::vector<const ron::Value*>& inherited) {
    const auto* checks = app.resource<ComponentChecks>();
    if (checks == nullptr || !checks->by_type.contains(type.id)) return {};
    // What does not read is reported by whoever loads it.
    Object merged{type};
    for (const ron::Value* earlier : inherited | std::views::reverse) std::ignore = type.read(merged.data(), *earlier);
    if (has_bad_value(type.read(merged.data(), value))) return {};

    Diagnostics problems;
    for (auto [check, end] = checks->by_type.equal_range(type.id); check != end; ++check) {
        check->second({file, value, merged.data()}, problems);
    }
    return problems;
}

} // namespace troupe
