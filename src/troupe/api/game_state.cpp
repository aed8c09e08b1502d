#include "troupe/api/game_state.hpp"

#include "troupe/api/saved_data.hpp"
#include "troupe/api/scene_loader.hpp"
#include "troupe/api/shared_values.hpp"
#include "troupe/world/overlay.hpp"

namespace troupe::api {
namespace {

template <class... Resources>
void add_missing(App& app) {
    ((app.resource<Resources>() == nullptr ? void(app.insert_resource<Resources>()) : void()), ...);
}

// The scene goes first, since its `on_destroy` hooks may still draw and save.
void finish_game_frame(App& app) {
    if (auto* loader = app.resource<SceneLoader>()) loader->finish_frame(app);
    if (auto* overlay = app.resource<Overlay>()) overlay->finish_frame(app.time().dt);
    if (auto* saved = app.resource<SavedData>()) {
        if (const auto written = saved->flush(); !written) app.log().report(written.error());
    }
}

} // namespace

void add_game_state(App& app) {
    add_missing<Input, Resolution, Overlay, SharedValues, SavedData, SceneLoader>(app);
    app.insert_resource<SceneNames>(&app.scene());
    app.add_system(Schedule::Last, finish_game_frame);
}

} // namespace troupe::api
