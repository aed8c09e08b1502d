#include "troupe/editor/profiler/game_stats.hpp"

#include "troupe/world/app.hpp"

#if TROUPE_HAS_OBJECTS
#include "troupe/objects/script_object_system.hpp"
#endif

namespace troupe::editor {

std::vector<ScriptStats> script_stats_of(App& game) {
    std::vector<ScriptStats> all;
    if (const auto* host = game.resource<ScriptHost>()) all = host->stats();
#if TROUPE_HAS_OBJECTS
    if (const auto* objects = game.resource<ScriptObjectSystem>()) {
        for (const auto& [path, script] : objects->stats().scripts) {
            all.push_back({.source = path,
                           .instances = script.instances,
                           .seconds = script.seconds,
                           .why_not = "JavaScript runs one object at a time"});
        }
    }
#endif
    return all;
}

} // namespace troupe::editor
