#pragma once

#include "troupe/assets/check_files.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"

#include <cstdint>
#include <expected>
#include <functional>
#include <optional>
#include <string>
#include <vector>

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

/// Gives each its turn, outside a frame.
void update_script_objects(App& app);

/// Changes whenever one that is visible does.
[[nodiscard]] std::uint64_t script_objects_revision(const App& app);

/// Whether this build has them.
[[nodiscard]] bool has_script_objects();

/// The modules that the scene's entities name, from the project root.
[[nodiscard]] std::vector<std::string> script_object_files(App& app);

[[nodiscard]] Diagnostics check_script_object(App& app, const std::string& path, CheckDepth depth);

} // namespace troupe::player
