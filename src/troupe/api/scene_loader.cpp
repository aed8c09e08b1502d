#include "troupe/api/scene_loader.hpp"

#include "troupe/assets/prefab_folder.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/log.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/view_effects.hpp"

#include <utility>

namespace troupe {
namespace {

void leave_scene(App& app) {
    auto* host = app.resource<ScriptHost>();
    host != nullptr ? host->despawn_all() : app.scene().clear();
    if (auto* overlay = app.resource<Overlay>()) overlay->end_lines();
    if (auto* effects = app.resource<ViewEffects>()) *effects = {};
}

} // namespace

void SceneLoader::request(std::string_view path, std::string_view entity) {
    requested_ = path;
    requester_ = entity;
}

void SceneLoader::finish_frame(App& app) {
    if (!requested_) return;
    // An `on_destroy` may make the next request.
    const std::string path = std::exchange(requested_, std::nullopt).value();
    const std::string requester = std::exchange(requester_, {});
    if (std::expected<void, Diagnostic> done = load(app, path); !done) {
        done.error().notes.emplace_back("`load_scene` asked for it, and the current scene stays");
        app.log().report(done.error(), requester);
    }
}

std::expected<void, Diagnostic> SceneLoader::load(App& app, std::string_view path) {
    // With nothing to keep, the file need be read only once.
    std::expected<void, Diagnostic> done =
        app.scene().size() == 0 ? load_scene(app, path) : replace_scene(app, path, [&] { leave_scene(app); });
    if (!done) return done;
    const AssetDatabase& database = database_of(app);
    std::string normal = database.normalise(path).value();
    std::error_code gone;
    const std::uintmax_t bytes = std::filesystem::file_size(database.root() / normal, gone);
    loaded = {std::move(normal), gone ? 0 : bytes};
    return {};
}

} // namespace troupe
