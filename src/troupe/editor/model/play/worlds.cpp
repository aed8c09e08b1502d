#include "troupe/editor/model/play/worlds.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/log.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/scene.hpp"

#if TROUPE_HAS_OBJECTS
#include "troupe/objects/script_object.hpp"
#endif
#if TROUPE_HAS_AUDIO
#include "troupe/audio/audio.hpp"
#include "troupe/platform/sound_device.hpp"
#endif

namespace troupe::editor::model {
namespace {

/// Watchers take a component that is visited like this as changed.
template <class Component>
void touch_every(App& app) {
    app.scene().each<Component>([](Entity /*entity*/, Component& /*component*/) {});
}

} // namespace

std::unique_ptr<App> make_world(const WorldSetup& setup, bool plays) {
    auto app = std::make_unique<App>(AppOptions{.threads = plays ? 0U : 1U});
    app->log().on_line([&log = setup.log](const LogLine& line) { log.write(line); });
    app->log().on_problem([&log = setup.log](const Diagnostic& problem, std::string_view entity, std::uint64_t count,
                                             Entity entity_id) { log.report(problem, entity, count, entity_id); });
    AssetServer assets = setup.assets;
    app->add_module<AssetModule>(assets);
    player::add_standard_modules(*app, assets.database().root());
    if (setup.add_modules) setup.add_modules(*app);
#if TROUPE_HAS_AUDIO
    if (auto* audio = app->resource<Audio>(); audio != nullptr && plays && setup.plays_sound) {
        audio->set_output(make_sound_device());
    }
#endif
    apply_project(*app, setup.project);
    load_prefabs(*app);
    return app;
}

void run_script_objects(App& app, double dt) {
    Time& time = *app.resource<Time>();
    time.dt = dt;
    time.elapsed += dt;
    player::update_script_objects(app);
}

void refresh_references(App& app) {
    touch_every<Script>(app);
    touch_every<Scripts>(app);
    touch_every<MeshRenderer>(app);
#if TROUPE_HAS_OBJECTS
    touch_every<ScriptObject>(app);
#endif
}

} // namespace troupe::editor::model
