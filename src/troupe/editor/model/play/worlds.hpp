#pragma once

// What the editor's world and a playing one have in common, and all that depends on which rooms are built.

#include <functional>
#include <memory>

namespace troupe {
class App;
class AssetServer;
class Log;
struct Project;
} // namespace troupe

namespace troupe::editor::model {

/// Where the worlds of one workspace come from.
struct WorldSetup {
    const AssetServer& assets;
    const Project& project;
    const Log& log;
    std::function<void(App&)> add_modules;
    bool plays_sound = false;
};

/// An app with the project's settings and prefabs, and no entities. One that does not play has no threads and no sound.
[[nodiscard]] std::unique_ptr<App> make_world(const WorldSetup& setup, bool plays);

/// Advances the clock and gives the script objects their turn, in a world that is not being stepped.
void run_script_objects(App& app, double dt);

/// Makes scripts and script objects look again for the files that they name by uid.
void refresh_references(App& app);

} // namespace troupe::editor::model
