#include "troupe/player/game.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/api/saved_data.hpp"
#include "troupe/api/scene_loader.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/data_folder.hpp"
#include "troupe/player/frame_clock.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/pilot.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace troupe::player {
namespace {

constexpr std::size_t entities_shown_by_default = 1'000;
/// In pixels. Without a graphics card, a larger one would take gigabytes of memory.
constexpr std::uint32_t largest_screenshot = 8192;

/// In floating point, so that no `dt` can overflow it.
using Seconds = std::chrono::duration<double>;

Seconds now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void wait_until(Seconds time, FunctionRef<bool()> interrupted) {
    constexpr Seconds longest_nap{0.02};
    while (now() < time && !interrupted()) std::this_thread::sleep_for(std::min(time - now(), longest_nap));
}

} // namespace

Game::Game(const RunOptions& options, Target target, std::ostream& err)
    : options_(options), target_(std::move(target)), deck_(options_), console_(err),
      progress_(err, ProgressMeter::style_for(err)), app_({.threads = options.threads, .seed = options_.seed}) {
    app_.log().on_line([this](const LogLine& line) { on_line(line); });
    app_.log().on_problem([this](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
        on_problem(problem, entity, count);
    });
    progress_.follow(app_);
    progress_.also_show(
        [this](std::string_view text, std::optional<float> fraction) { show_progress(text, fraction); });
    // First, so that a change is applied in the frame that finds it.
    if (options.realtime && options.add_watcher) options.add_watcher(app_);
    add_game_modules(app_, target_.root, options.setup, {.batch = options.batch});
    sound_.start(app_, options);
}

bool Game::load() {
    const std::expected<void, Diagnostic> loaded =
        load_target().and_then([this] { return prepare_to_draw(); }).and_then([this] {
            return deck_.start_recording(app_);
        });
    if (!loaded) app_.log().report(loaded.error());
    flush();
    return loaded.has_value();
}

std::expected<void, Diagnostic> Game::load_target() {
    Diagnostics problems;
    std::expected<Project, Diagnostic> project = load_project(target_.root, problems);
    for (const Diagnostic& problem : problems) app_.log().report(problem);
    if (!project) return std::unexpected{project.error()};
    project->reload = options_.reload.value_or(project->reload);
    apply_project(app_, *project);
    const bool is_whole = target_.kind == Target::Kind::Folder || target_.kind == Target::Kind::ProjectFile;
    title_ = is_whole ? project->name : std::format("{} - {}", target_.path, project->name);
    if (auto loaded = deck_.start_playing(app_); !loaded) return loaded;
    if (auto opened = open_saved_data(project->name); !opened) return opened;
    load_prefabs(app_);

    if (options_.show && !options_.report) warn("`--show` has no effect without `--report`");
    if (target_.kind == Target::Kind::ScriptObject) return spawn_objects();
    if (options_.class_name) warn("`--class` is for a lone `.js` file, and has no effect on this one");
    if (target_.kind == Target::Kind::Script) return spawn_scripts();
    if (options_.count) warn("`--count` is for a lone script, and has no effect on a scene");
    SceneLoader& loader = *app_.resource<SceneLoader>();
    if (target_.kind == Target::Kind::Scene) return loader.load(app_, target_.path);
    return loader.load(app_, project->main_scene).transform_error([](Diagnostic error) {
        if (error.code == "FileNotFound") error.notes.emplace_back("a folder runs the `main_scene` of its project.ron");
        return error;
    });
}

std::expected<void, Diagnostic> Game::open_saved_data(std::string_view game) {
    std::optional<std::filesystem::path> folder = options_.data;
    std::error_code unknown;
    if (folder && (folder->empty() || (exists(*folder, unknown) && !is_directory(*folder, unknown)))) {
        return std::unexpected{
            Diagnostic{.code = "NotAFolder",
                       .message = std::format("`--data` takes a folder, and `{}` is none", folder->string())}};
    }
    if (!folder && options_.saves_for_player) {
        folder = player_data_folder(game);
        if (!folder) warn("neither XDG_DATA_HOME nor HOME is set, so saved data lasts only for this run");
    }
    if (!folder) return {};
    // A damaged file does not keep the player from the game.
    const std::expected<void, Diagnostic> opened = app_.resource<SavedData>()->open(*folder, app_.limits());
    if (!opened) app_.log().report(opened.error());
    return {};
}

std::expected<void, Diagnostic> Game::spawn_scripts() {
    const Script script{target_.path};
    const AssetHandle<ScriptAsset> asset = app_.resource<AssetServer>()->load(script.source);
    if (!asset) return std::unexpected{*asset.error()};
    app_.resource<SceneLoader>()->loaded = {target_.path, asset->text.size()};
    return spawn_crowd([&](Entity entity) { app_.scene().insert(entity, script); });
}

std::expected<void, Diagnostic> Game::spawn_objects() {
    return lone_script_object(app_, target_.path, options_.class_name).and_then([this](const auto& equip) {
        return spawn_crowd(equip);
    });
}

std::expected<void, Diagnostic> Game::spawn_crowd(FunctionRef<void(Entity)> equip) {
    Scene& scene = app_.scene();
    const std::uint64_t count = options_.count.value_or(1);
    if (Scene::Result<void> room = scene.check_room(count); !room) return room;
    scene.reserve(count);
    for (std::uint64_t index = 0; index < count; ++index) {
        const Scene::Result<Entity> entity = scene.spawn(std::to_string(index));
        if (!entity) return std::unexpected{entity.error()};
        equip(*entity);
    }
    return {};
}

std::expected<void, Diagnostic> Game::prepare_to_draw() {
    const auto [width, height] = *app_.resource<Resolution>();
    if (options_.screenshot && std::max(width, height) > largest_screenshot) {
        return std::unexpected{Diagnostic{
            .code = "BadValue",
            .message = std::format("the `resolution` is {} by {}, and a screenshot can be at most {} pixels a side",
                                   width, height, largest_screenshot),
            .file = std::string{project_file_name}}};
    }
    if (screen_) return {};
    if (options_.window) {
        std::expected<void, Diagnostic> opened = open_screen(false);
        if (opened || opened.error().code != "NoDisplay") return opened;
        options_.window = false;
        console_.note(std::format("note: {}.\nThe game runs headless in real time, with no window. Ctrl+C stops it.",
                                  opened.error().message));
    }
    return options_.screenshot ? open_screen(true) : std::expected<void, Diagnostic>{};
}

std::expected<void, Diagnostic> Game::open_screen(bool offscreen) {
    return player::open_screen(app_, {title_, offscreen}).transform([this](std::unique_ptr<Screen> screen) {
        screen_ = std::move(screen);
    });
}

std::expected<Screen*, Diagnostic> Game::screen() {
    if (screen_) return screen_.get();
    return open_screen(true).transform([this] { return screen_.get(); });
}

bool Game::is_over() const {
    return app_.time().frame >= options_.frames.value_or(UINT64_MAX) || app_.quit_requested();
}

void Game::step(double dt) {
    dt = deck_.before_frame(app_, dt);
    const Seconds start = now();
    app_.step(dt);
    frame_times_.add((now() - start).count() * 1000);
    deck_.after_frame(app_);
    flush();
}

void Game::play(FunctionRef<bool()> interrupted, Pilot* pilot) {
    if (options_.window) {
        play_in_window(interrupted, pilot);
        return;
    }
    const double dt = options_.dt.value_or(Time::fixed_dt);
    Seconds due = now();
    while (!is_over() && !interrupted()) {
        if (pilot != nullptr && !pilot->lets_frame_run(true)) {
            flush();
            due = now();
            continue;
        }
        step(dt);
        if (!options_.realtime) continue;
        // A short delay is made up for; after a stall the game goes on from where it is, rather than race.
        due = std::max(due + Seconds{app_.time().dt}, now() - Seconds{Time::max_real_dt});
        wait_until(due, interrupted);
    }
}

void Game::play_in_window(FunctionRef<bool()> interrupted, Pilot* pilot) {
    FrameClock clock;
    while (!is_over() && !interrupted() && screen_->read_input()) {
        const double real_dt = clock.tick();
        if (pilot == nullptr || pilot->lets_frame_run(false)) {
            step(options_.dt.value_or(real_dt));
        } else {
            flush();
        }
        screen_->show(notice_.advance(real_dt));
    }
    flush();
}

bool Game::save_screenshot() {
    if (!options_.screenshot) return true;
    const std::expected<void, Diagnostic> saved = screen_->save_screenshot(*options_.screenshot);
    if (!saved) app_.log().report(saved.error());
    flush();
    return saved.has_value();
}

std::vector<Entity> Game::select_shown() {
    const Scene& scene = app_.scene();
    if (!options_.show) return scene.entities(entities_shown_by_default);

    std::unordered_map<std::string_view, bool> was_met;
    for (const std::string& name : *options_.show) was_met.emplace(name, false);
    std::vector<Entity> shown;
    // A list of all the entities would add to the peak of memory that the report is about to give.
    scene.walk([&](Handle handle, std::size_t /*depth*/, const Transform& /*transform*/) {
        const auto wanted = was_met.find(scene.get<Node>(handle)->name);
        if (wanted == was_met.end()) return;
        wanted->second = true;
        shown.push_back(scene.entity_of(handle));
    });
    std::ranges::sort(shown, {}, [&](Entity entity) { return scene.creation_number(entity); });
    for (const std::string& name : *options_.show) {
        if (!std::exchange(was_met[name], true)) warn(std::format("`--show`: no entity is named `{}`", name));
    }
    flush();
    return shown;
}

void Game::show_progress(std::string_view text, std::optional<float> fraction) {
    // A quick load opens its window afterwards, so that none flashes up for a scene that is refused. If this fails, so
    // does that, and says why.
    if (options_.window && !screen_ && !std::exchange(has_tried_window_, true)) std::ignore = open_screen(false);
    if (options_.window && screen_) screen_->show_progress(text, fraction);
}

void Game::flush() {
    progress_.rest();
    console_.flush();
}

void Game::on_line(const LogLine& line) {
    console_.show(line, app_.time().frame);
    if (options_.report) logs_.add(line, app_.time().frame);
}

void Game::on_problem(const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
    if (problem.severity == Severity::Error) {
        if (options_.window) notice_.add(problem, count);
        if (errors_.add(problem, entity, count)) console_.show(problem, entity, count);
        return;
    }
    console_.show(problem, entity, count);
    if (options_.report) {
        logs_.add({.level = LogLevel::Warn, .message = render(problem), .entity = entity}, app_.time().frame);
    }
}

void Game::warn(std::string_view message) {
    on_line({.level = LogLevel::Warn, .message = message});
}

} // namespace troupe::player
