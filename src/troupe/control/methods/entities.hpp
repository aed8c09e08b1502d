#pragma once

// How requests name entities and components, and how results show them.

#include "troupe/base/entity.hpp"
#include "troupe/control/rpc/json.hpp"

#include <string_view>
#include <vector>

namespace troupe {
class App;
class Scene;
struct TypeInfo;
} // namespace troupe

namespace troupe::control {

/// Those of that name, in creation order; or else the one with that id, as in `@12`. Throws if there is none.
[[nodiscard]] std::vector<Entity> entities_named(const Scene& scene, std::string_view name);
/// Throws unless there is just one.
[[nodiscard]] Entity entity_named(const Scene& scene, std::string_view name);
/// In any letter case. Throws if there is none.
[[nodiscard]] const TypeInfo& component_named(const Scene& scene, std::string_view name);

/// The members that a report gives it, after its `id`.
void write_entity_members(JsonWriter& json, const App& app, Entity entity);

} // namespace troupe::control
