// Changing the scene, and ending the game.

#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"
#include "troupe/api/scene_loader.hpp"
#include "troupe/assets/asset_database.hpp"
#include "troupe/world/scene.hpp"

#include <format>

namespace troupe::api {
namespace {

void request_scene(CommandContext& context, std::string_view path) {
    const Entity self = context.entity();
    queue_as(context, "load_scene", path.size(), [path = std::string{path}, self](App& app) -> Outcome {
        auto& loader = need<SceneLoader>(app);
        if (loader.requested() == path) return {};
        loader.request(path, app.scene().name_of(self));
        // The load will fail with the cause, but only here is the script's line known.
        if (need<AssetDatabase>(app).find(path)) return {};
        return std::unexpected{std::format("the project has no file `{:.200}`", path)};
    });
}

ScriptValue::Map asset_progress(const GameContext& game) {
    const auto& loader = need<SceneLoader>(game);
    const bool is_loading = loader.requested().has_value();
    const bool is_done = !is_loading && loader.loaded;
    const std::string_view at_rest = is_done ? "done" : "idle";
    const SceneLoader::File file = is_done ? *loader.loaded : SceneLoader::File{loader.requested().value_or("")};
    return {{"state", is_loading ? "loading" : at_rest},
            {"fraction", is_done ? 1.0 : 0.0},
            {"total_files", is_loading || is_done ? 1 : 0},
            {"loaded_files", is_done ? 1 : 0},
            {"total_bytes", file.bytes},
            {"loaded_bytes", file.bytes},
            {"current_path", file.path},
            // By the game's clock, which stands still while a scene loads.
            {"elapsed_secs", 0.0}};
}

} // namespace

void declare_scenes(ScriptApi& api) {
    api.section("Scenes");
    api.function("load_scene", {"path:scene"},
                 "Replaces the scene when the frame ends. A file that cannot load is an error, and the scene stays.",
                 request_scene);
    api.function("quit", {}, "Stops the game when the frame ends.", [](CommandContext& context) {
        queue_as(context, "quit", 0, [](App& app) {
            app.request_quit();
            return Outcome{};
        });
    });
    api.function("is_loading", {}, "Whether an earlier pass of this frame has asked for a scene.",
                 [](const GameContext& game) { return need<SceneLoader>(game).requested().has_value(); });
    api.function("is_loaded", {}, "Whether nothing is waiting to be loaded.",
                 [](const GameContext& game) { return !need<SceneLoader>(game).requested(); });
    api.function("asset_progress", {},
                 "Of the scene file: `state` (`idle`, `loading` or `done`), `fraction`, `total_files`, `loaded_files`, "
                 "`total_bytes`, `loaded_bytes`, `current_path` and `elapsed_secs`.",
                 asset_progress);
}

} // namespace troupe::api
