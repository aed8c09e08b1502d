#include "troupe/editor/model/workspace.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/log.hpp"
#include "troupe/editor/model/app_listeners.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/files/project_folder.hpp"
#include "troupe/editor/model/open_file.hpp"
#include "troupe/editor/model/play/playthrough.hpp"
#include "troupe/editor/model/prefab_saver.hpp"
#include "troupe/player/reload_in_place.hpp"
#include "troupe/player/target.hpp"
#include "troupe/watch/file_watcher.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>

namespace troupe::editor {

using model::refusal;

struct Workspace::State final : model::ProjectFolder::Listener {
    State(const WorkspaceOptions& options, const std::filesystem::path& root, Project settings, const Log& outer_log)
        : log(outer_log), project(std::move(settings)), assets(root), disk(assets.database()),
          setup{assets, project, log, options.add_modules, options.plays_sound}, world(model::make_world(setup, false)),
          recovery_folder(options.recovery_folder.transform(
              [&](const std::filesystem::path& all) { return model::RecoveryCopy::folder_for(all, root); })),
          file(*world, disk, recovery_folder), folder(disk, log, *this),
          prefabs(*world, disk, file, folder, [this] { reload_prefabs(); }), watcher(root) {
        watcher.watch_file(project_file_in(root));
        watcher.watch_tree(folder_of(AssetKind::Prefab));
        follow_listing();
    }

    /// The scene that a crash left unsaved, or else the main one, or else a new one.
    [[nodiscard]] std::string first_scene() {
        std::string main = disk.check_path(project.main_scene).value_or("");
        if (!disk.has(main)) main.clear();
        if (!recovery_folder) return main;
        const auto copies = model::RecoveryCopy::abandoned_in(*recovery_folder);
        return copies.empty() ? main : copies.front()->scene();
    }

    void open(std::string path) {
        stop();
        selection.clear();
        file.open(std::move(path));
        watch_open_file();
    }

    void watch_open_file() {
        if (!file.path().empty()) watcher.watch_file(file.path());
    }

    void each_world(const std::function<void(App&)>& visit) const {
        visit(*world);
        if (game) visit(game->app());
    }

    void follow_files(double dt) {
        const std::span<const std::string> tracked = assets.tracked_files();
        for (; files_watched < tracked.size(); ++files_watched) watcher.watch_file(tracked[files_watched]);
        if (const std::vector<std::string> changed = watcher.poll(); !changed.empty()) {
            assets.reload_changed_assets(changed);
            if (std::ranges::any_of(changed, is_project_file)) reload_project();
            if (std::ranges::contains(changed, AssetKind::Prefab, kind_of)) reload_prefabs();
            if (std::ranges::contains(changed, file.path())) file.follow_disk(!game);
        }
        if (const auto& reason = watcher.fallback_reason(); reason && !std::exchange(has_warned_of_polling, true)) {
            const std::string message =
                std::format("cannot be notified of changed files ({}); polling instead", *reason);
            log.write({.level = LogLevel::Warn, .channel = "editor", .message = message});
        }
        folder.follow(dt);
        follow_listing();
    }

    /// A file that is known by its uid may have moved.
    void follow_listing() {
        if (std::exchange(listed_revision, folder.revision()) == folder.revision()) return;
        std::vector<AssetRecord> records;
        std::ranges::remove_copy(folder.assets(), std::back_inserter(records), "", &AssetRecord::uid);
        if (records == files_with_uids) return;
        files_with_uids = std::move(records);
        assets.database().refresh();
        each_world(model::refresh_references);
    }

    void reload_project() {
        const std::string text = read_asset(assets.database(), project_file_in(disk.root()), {}).value_or("");
        if (std::exchange(project_text, text) == text) return;
        Diagnostics problems;
        Outcome<Project> loaded = load_project(disk.root(), problems);
        if (!loaded) problems.push_back(loaded.error());
        for (const Diagnostic& problem : problems) log.report(problem);
        if (!loaded) return;
        project = std::move(*loaded);
        each_world([&](App& app) { apply_project(app, project); });
        // A limit may have been what kept it from loading.
        if (file.load_error() != nullptr) file.follow_disk(true);
    }

    void reload_prefabs() {
        const auto sources = [&] {
            std::string all;
            for (const Prefab* prefab : world->prefabs().list()) {
                all.append(prefab->name).append(prefab->origin.file ? prefab->origin.file->text() : "");
            }
            return all;
        };
        const std::string before = sources();
        each_world(load_prefabs);
        if (sources() != before) file.edits().follow_prefabs();
    }

    void on_moved(const model::Relocation& relocation) override {
        file.follow_move(relocation);
        watch_open_file();
    }
    void on_mended(const std::string& path, const std::string& before, const std::string& after) override {
        file.follow_mending(path, before, after);
    }
    void on_files_changed() override {
        follow_listing();
        reload_project();
        reload_prefabs();
        file.follow_disk(!game);
    }

    Outcome<> start() {
        if (game) return {};
        if (const Diagnostic* error = file.load_error()) return std::unexpected{*error};
        model::DocumentEdits& edits = file.edits();
        edits.end_all_steps();
        log.write({.level = LogLevel::Debug, .channel = play_log_channel, .message = "Play"});
        // The game must not start from files that the watcher has yet to tell of.
        assets.reload_changed_assets();
        reload_project();
        reload_prefabs();
        auto started = model::Playthrough::start(setup, edits.document().name, edits.text(), edits.loadable_entities());
        if (!started) return std::unexpected{std::move(started.error())};
        game = std::move(*started);
        selection_at_play.assign_range(selection.entities());
        selection.set(game->counterparts_of(selection_at_play));
        return {};
    }

    void run_frame(double dt) {
        frame_listeners.tell(game->app());
        const auto began = std::chrono::steady_clock::now();
        game->app().step(dt);
        step_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        if (game->app().quit_requested()) stop();
    }

    void stop() {
        if (!game) return;
        ending_listeners.tell(game->app());
        const std::vector<Entity> followed = game->counterparts_of(selection.entities());
        selection.set(followed.empty() ? selection_at_play : followed);
        selection.drop_dead(world->scene());
        game.reset();
    }

    const Log& log;
    Project project;
    std::string project_text;
    AssetServer assets;
    model::Disk disk;
    model::WorldSetup setup;
    std::unique_ptr<App> world;
    std::optional<std::filesystem::path> recovery_folder;
    model::OpenFile file;
    model::ProjectFolder folder;
    model::PrefabSaver prefabs;
    std::uint64_t listed_revision = 0;
    std::vector<AssetRecord> files_with_uids;
    FileWatcher watcher;
    std::size_t files_watched = 0;
    bool has_warned_of_polling = false;

    std::unique_ptr<model::Playthrough> game;
    bool is_paused = false;
    double step_seconds = 0;
    Selection selection;
    std::vector<Entity> selection_at_play;
    model::AppListeners ending_listeners;
    model::AppListeners frame_listeners;
    bool is_kept_for_recovery = false;
};

Outcome<std::unique_ptr<Workspace>> Workspace::open(const WorkspaceOptions& options, const Log& log) {
    using Kind = player::Target::Kind;
    const Outcome<player::Target> target = player::find_target(options.path.empty() ? "." : options.path);
    if (!target) return std::unexpected{target.error()};
    Diagnostics problems;
    Outcome<Project> project = load_project(target->root, problems);
    for (const Diagnostic& problem : problems) log.report(problem);
    if (!project) return std::unexpected{std::move(project.error())};

    auto state = std::make_unique<State>(options, target->root, std::move(*project), log);
    state->project_text = read_asset(state->assets.database(), project_file_in(target->root), {}).value_or("");
    state->open(target->kind == Kind::Scene || target->kind == Kind::Prefab ? target->path : state->first_scene());
    return std::unique_ptr<Workspace>{new Workspace{std::move(state)}};
}

Workspace::Workspace(std::unique_ptr<State> state) : state_(std::move(state)) {}

Workspace::~Workspace() {
    state_->stop();
    state_->ending_listeners.tell(*state_->world);
}

void Workspace::update(double dt) {
    State& state = *state_;
    dt = std::isfinite(dt) ? std::max(dt, 0.0) : 0;
    const std::uint64_t assets_before = state.assets.revision();
    state.follow_files(dt);
    state.file.keep_recovery_copy(dt);
    if (!state.game) {
        ++state.world->resource<Time>()->frame;
        model::run_script_objects(*state.world, std::min(dt, Time::max_real_dt));
    } else if (!state.is_paused) {
        state.run_frame(std::min(dt, Time::max_real_dt));
    } else if (state.assets.revision() != assets_before) {
        player::reload_in_place(state.game->app());
    }
    state.selection.drop_dead(app().scene());
}

std::vector<std::string> Workspace::reload() {
    State& state = *state_;
    std::vector<std::string> changed = state.assets.reload_changed_assets();
    state.on_files_changed();
    if (!state.game) {
        model::run_script_objects(*state.world, 0);
    } else if (!changed.empty()) {
        player::reload_in_place(state.game->app());
    }
    state.selection.drop_dead(app().scene());
    return changed;
}

const std::filesystem::path& Workspace::root() const {
    return state_->disk.root();
}

const Project& Workspace::project() const {
    return state_->project;
}

ProjectFiles& Workspace::files() {
    return state_->folder;
}

SceneEdits& Workspace::edits() {
    return state_->game ? state_->game->edits() : state_->file.edits();
}

Selection& Workspace::selection() {
    return state_->selection;
}

std::shared_ptr<void> Workspace::on_app_ending(std::function<void(App&)> listener) {
    return state_->ending_listeners.add(std::move(listener));
}

const std::string& Workspace::scene_path() const {
    return state_->file.path();
}

const Diagnostic* Workspace::load_error() const {
    return state_->file.load_error();
}

std::uint64_t Workspace::times_opened() const {
    return state_->file.times_opened();
}

bool Workspace::is_modified() const {
    return state_->file.is_modified();
}

std::string Workspace::text() const {
    return state_->file.edits().text();
}

Outcome<> Workspace::open_scene(std::string_view path) {
    const Outcome<std::string> normal = state_->disk.check_path(path);
    if (!normal) return std::unexpected{normal.error()};
    const AssetDatabase& database = state_->assets.database();
    const std::optional<AssetRecord> record = database.find(*normal);
    if (!record) return std::unexpected{file_not_found(database, *normal)};
    if (record->kind != AssetKind::Scene && record->kind != AssetKind::Prefab) {
        return refusal(std::format("`{}` is not a scene or a prefab", *normal));
    }
    state_->reload_prefabs();
    state_->open(*normal);
    return {};
}

void Workspace::new_scene() {
    state_->open({});
}

Outcome<> Workspace::save() {
    if (scene_path().empty()) {
        if (!state_->disk.has(project().main_scene)) return save_as(project().main_scene);
        return refusal("this scene has no file yet", "save it under a name");
    }
    return kind_of(scene_path()) == AssetKind::Prefab ? state_->prefabs.save() : state_->file.save();
}

Outcome<> Workspace::save_as(std::string_view path) {
    const Outcome<std::string> named = state_->disk.check_path(path);
    if (!named) return std::unexpected{named.error()};
    const std::string file = extension_of(*named) == "ron" ? *named : *named + ".ron";
    if (file == scene_path()) return save();
    return state_->disk.check_new_path(file)
        .and_then([&](const std::string& normal) {
            const bool is_prefab = kind_of(scene_path()) == AssetKind::Prefab && kind_of(normal) == AssetKind::Prefab;
            return is_prefab ? state_->prefabs.save_as(normal) : state_->file.save_as(normal);
        })
        .transform([&] {
            state_->watch_open_file();
            state_->folder.refresh();
            state_->reload_prefabs();
        });
}

Outcome<Entity> Workspace::save_as_prefab(std::span<const Entity> entities, std::string_view name) {
    if (state_->game) return refusal("a prefab is made from the scene's file", "stop the game first");
    return state_->prefabs.make_from(entities, name);
}

void Workspace::keep_for_recovery() {
    state_->file.abandon_recovery_copy();
    state_->is_kept_for_recovery = true;
}

bool Workspace::is_kept_for_recovery() const {
    return state_->is_kept_for_recovery;
}

const std::optional<std::filesystem::path>& Workspace::recovery_folder() const {
    return state_->recovery_folder;
}

Question Workspace::question() const {
    return state_->file.question();
}

void Workspace::take_other_version() {
    state_->file.take_other_version();
    state_->selection.drop_dead(app().scene());
}

void Workspace::keep_this_version() {
    state_->file.keep_this_version();
}

PlayState Workspace::play_state() const {
    if (!state_->game) return PlayState::Stopped;
    return state_->is_paused ? PlayState::Paused : PlayState::Playing;
}

Outcome<> Workspace::play() {
    return state_->start().transform([&] { state_->is_paused = false; });
}

void Workspace::pause() {
    state_->is_paused = true;
}

Outcome<> Workspace::step() {
    return state_->start().transform([&] {
        state_->is_paused = true;
        state_->run_frame(Time::fixed_dt);
    });
}

void Workspace::stop() {
    state_->stop();
}

Entity Workspace::counterpart_of(Entity entity) const {
    const std::vector<Entity> found =
        state_->game ? state_->game->counterparts_of({&entity, 1}) : std::vector<Entity>{};
    return found.empty() ? Entity{} : found.front();
}

std::shared_ptr<void> Workspace::before_game_frame(std::function<void(App&)> listener) {
    return state_->frame_listeners.add(std::move(listener));
}

double Workspace::step_seconds() const {
    return state_->step_seconds;
}

} // namespace troupe::editor
