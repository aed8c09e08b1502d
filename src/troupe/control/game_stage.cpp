#include "troupe/control/game_stage.hpp"

#include "troupe/api/scene_loader.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/control/methods/journal.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/reload_in_place.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <format>

namespace troupe::control {
namespace {

std::unexpected<Diagnostic> cannot(std::string message, std::string hint = {}) {
    return std::unexpected{Diagnostic{.message = std::move(message), .hint = std::move(hint)}};
}

std::unexpected<Diagnostic> needs_the_editor(std::string_view method) {
    return cannot(std::format("`{}` is for the editor, and this is a game with none", method));
}

Outcome<> assign(Scene& scene, Entity entity, const Assignment& assignment) {
    const TypeInfo& type = *assignment.component;
    if (assignment.removes()) return scene.remove_component(entity, type.name);
    Object draft{type};
    const bool has_one = scene.read(entity, type.id, [&](const void* held) { type.copy(draft.data(), held); });
    if (!has_one && !assignment.field.empty()) {
        return cannot(std::format("`{}` has no `{}`", scene.name_of(entity), type.name),
                      "setting the whole component adds it");
    }
    if (const auto done = type.set(draft.data(), assignment.field, assignment.value); !done) {
        return cannot(done.error().message, done.error().hint);
    }
    if (type.id == typeid(Transform) && !is_finite(*static_cast<const Transform*>(draft.data()))) {
        return cannot("a transform cannot hold NaN or infinity");
    }
    if (has_one) {
        scene.patch(entity, type.id, [&](void* held) { type.move(held, draft.data()); });
    } else {
        scene.insert(entity, type.id, draft.data());
    }
    return {};
}

} // namespace

void GameStage::take_on(player::Game& game, Journal& journal) {
    game_ = &game;
    started_ = std::filesystem::file_time_type::clock::now();
    journal.listen_to(game.app().log(), [&time = game.app().time()] { return time.frame; });
}

App& GameStage::app() {
    return game_->app();
}

RunState GameStage::state() {
    if (game_->is_over()) return RunState::Stopped;
    return is_paused_ ? RunState::Paused : RunState::Playing;
}

std::uint64_t GameStage::frame() {
    return app().time().frame;
}

Overview GameStage::overview() {
    const std::optional<SceneLoader::File>& loaded = app().resource<SceneLoader>()->loaded;
    Overview overview{.root = app().resource<AssetServer>()->database().root(), .scene = loaded ? loaded->path : ""};
    for (const player::ProblemRows::Row& row : game_->errors().rows()) {
        const bool is_of_scene = row.problem.file == overview.scene && kind_of(overview.scene) == AssetKind::Scene;
        if (is_of_scene && !overview.error) overview.error = row.problem;
    }
    return overview;
}

Tape GameStage::tape() {
    if (game_->deck().is_replaying(app())) return Tape::Replaying;
    return game_->options().record ? Tape::Recording : Tape::None;
}

Outcome<> GameStage::play() {
    if (game_->is_over()) return cannot("the game has ended");
    is_paused_ = false;
    return {};
}

void GameStage::stop() {
    app().request_quit();
}

void GameStage::run_frame() {
    game_->step(game_->options().dt.value_or(Time::fixed_dt));
}

Outcome<std::vector<std::string>> GameStage::reload() {
    std::vector<std::string> changed = app().resource<AssetServer>()->reload_changed_assets();
    load_prefabs(app());
    const Overview files = overview();
    for (const std::string& path : {files.scene, project_file_in(files.root)}) {
        std::error_code absent;
        if (extension_of(path) != "ron" || last_write_time(files.root / path, absent) <= started_) continue;
        app().log().report({.severity = Severity::Warning,
                            .code = "NotReloaded",
                            .message = std::format("`{}` has changed since the game started", path),
                            .file = path,
                            .hint = "`check` it, then `stop` and start again"});
    }
    // Before the first frame nothing has started, and starting it here would make this another run than a plain one.
    if (frame() > 0 && !changed.empty()) player::reload_in_place(app());
    return changed;
}

Outcome<ImageData> GameStage::capture(std::uint32_t width, std::uint32_t height) {
    return game_->screen().transform([&](player::Screen* screen) { return screen->capture(width, height); });
}

Outcome<> GameStage::set(Entity entity, const Assignment& assignment) {
    return assign(app().scene(), entity, assignment);
}

Outcome<Entity> GameStage::spawn(const Newcomer& newcomer) {
    const Outcome<Entity> entity = app().prefabs().spawn_child(newcomer.prefab, newcomer.parent);
    if (!entity) return entity;
    for (const Assignment& assignment : newcomer.assignments) {
        if (Outcome<> done = assign(app().scene(), *entity, assignment); !done) {
            app().scene().despawn(*entity);
            return std::unexpected{std::move(done.error())};
        }
    }
    return entity;
}

Outcome<> GameStage::despawn(Entity entity) {
    app().resource<ScriptHost>()->despawn(entity);
    return {};
}

Outcome<std::string> GameStage::undo() {
    return needs_the_editor("undo");
}

Outcome<std::string> GameStage::redo() {
    return needs_the_editor("redo");
}

Outcome<> GameStage::save() {
    return needs_the_editor("save");
}

} // namespace troupe::control
