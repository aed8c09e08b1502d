#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"

#include <expected>
#include <functional>
#include <optional>
#include <string>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::player {

class JsonWriter;

/// Gives what puts the script object of a lone `.js` file on an entity.
[[nodiscard]] std::expected<std::function<void(Entity)>, Diagnostic>
lone_script_object(App& app, const std::string& path, const std::optional<std::string>& class_name);

/// Writes the key `object` and its value, if the entity has a script object that is built.
void write_script_object(JsonWriter& json, const App& app, Entity entity);

} // namespace troupe::player
