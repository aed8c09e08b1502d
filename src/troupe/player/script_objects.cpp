#include "troupe/player/script_objects.hpp"

namespace troupe::player {

std::expected<std::function<void(Entity)>, Diagnostic>
lone_script_object(App& /*app*/, const std::string& path, const std::optional<std::string>& /*class_name*/) {
    return std::unexpected{
        Diagnostic{.code = "NoBackend", .message = "this build of Troupe has no script objects", .file = path}};
}

void write_script_object(JsonWriter& /*json*/, const App& /*app*/, Entity /*entity*/) {}

} // namespace troupe::player
