#pragma once

// Components as scripts see them: their fields to and from `ScriptValue`, by their declarations.

#include "troupe/base/entity.hpp"
#include "troupe/script/script_value.hpp"

#include <expected>
#include <string>
#include <string_view>

namespace troupe {
class Scene;
struct TypeInfo;
} // namespace troupe

namespace troupe::script {

/// A struct other than `Vec3` is a map, a plain variant its name, and any other variant a map from its name to its
/// payload. `None`, and an entity field that names none, are nil.
[[nodiscard]] ScriptValue reflected_value(const TypeInfo& type, const void* object);

/// Throws `std::invalid_argument` unless `path` has the form `Component.field[.more]`.
void require_field(std::string_view path);
/// Nil if the entity, the component or the field is missing. Both check `path` as above.
[[nodiscard]] ScriptValue get_reflected(const Scene& scene, Entity entity, std::string_view path);
/// Changes nothing if it fails, as it does for a transform that would not be finite.
[[nodiscard]] std::expected<void, std::string> set_reflected(Scene& scene, Entity entity, std::string_view path,
                                                             const ScriptValue& value);

} // namespace troupe::script
