#pragma once

#include "troupe/assets/project.hpp"
#include "troupe/editor/model/project_files.hpp"
#include "troupe/editor/model/scene_edits.hpp"
#include "troupe/editor/model/selection.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe {
class Log;
} // namespace troupe

namespace troupe::editor {

/// Each Play begins with one line on this channel of the log, before any of its own.
inline constexpr std::string_view play_log_channel = "play";

struct WorkspaceOptions {
    /// A project's folder, or a scene or prefab file in one.
    std::filesystem::path path;
    /// Where copies of unsaved work are kept against a crash; none are without it.
    std::optional<std::filesystem::path> recovery_folder;
    /// Called for the editor's world and for each one that plays, after the standard modules: for a game's own.
    std::function<void(App&)> add_modules;
    bool plays_sound = false;
};

enum class PlayState : std::uint8_t { Stopped, Playing, Paused };

/// What only the user can settle. Until then both versions are kept.
enum class Question : std::uint8_t {
    None,
    /// The open file changed on disk while it had unsaved edits, or during Play.
    ChangedOnDisk,
    /// An editor that had this file open ended without saving it.
    Recovery,
};

/// An open project with one open scene or prefab, and the game that plays it. It has no window.
class Workspace {
public:
    /// `log` must outlive it, and gets the lines and problems of every world. A scene that does not load leaves the
    /// workspace open with a `load_error`; only a path or project that does not is a failure.
    [[nodiscard]] static Outcome<std::unique_ptr<Workspace>> open(const WorkspaceOptions& options, const Log& log);
    /// Drops the recovery copy, since the user has been asked by now.
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    /// Once a frame, with the seconds that have passed. It follows the files on disk, and runs a frame of the game if
    /// that is playing, and of the script objects if it is stopped.
    void update(double dt);
    /// Takes in every changed file now, with no wait for the watcher and no frame of the game. Gives the paths of the
    /// assets that it reloaded.
    std::vector<std::string> reload();

    [[nodiscard]] const std::filesystem::path& root() const;
    [[nodiscard]] const Project& project() const;
    [[nodiscard]] ProjectFiles& files();

    /// The playing world's from Play to Stop, and otherwise the open file's.
    [[nodiscard]] SceneEdits& edits();
    [[nodiscard]] App& app() { return edits().app(); }
    /// Entities of `app()`. It follows Play and Stop, and `update` drops the dead from it.
    [[nodiscard]] Selection& selection();
    /// `listener` is called just before an `App` that `app()` has given is destroyed, until the result is dropped.
    [[nodiscard]] std::shared_ptr<void> on_app_ending(std::function<void(App&)> listener);

    // The open file

    /// From the root. Empty for a new scene that has not been saved.
    [[nodiscard]] const std::string& scene_path() const;
    /// Why the file cannot be shown, or null. It cannot be edited or saved over until it is mended on disk.
    [[nodiscard]] const Diagnostic* load_error() const;
    /// Rises when the entities are replaced by those of another file.
    [[nodiscard]] std::uint64_t times_opened() const;
    [[nodiscard]] bool is_modified() const;
    /// What `save` would write.
    [[nodiscard]] std::string text() const;
    /// Both stop the game, and drop unsaved edits: ask first.
    Outcome<> open_scene(std::string_view path);
    void new_scene();
    /// During Play, these save the scene as it was at Play. `save` raises `ChangedOnDisk` and fails rather than write
    /// over a change that the user has not seen.
    Outcome<> save();
    Outcome<> save_as(std::string_view path);
    /// Writes `prefabs/NAME.ron`, which must be new, and makes the entities an instance of it. Gives that instance.
    Outcome<Entity> save_as_prefab(std::span<const Entity> entities, std::string_view name);

    /// For an editor that must end with no question asked: leaves unsaved work for the next to offer.
    void keep_for_recovery();
    /// Whether that was asked for, and where the project's copies go: for panels that have unsaved work of their own.
    [[nodiscard]] bool is_kept_for_recovery() const;
    [[nodiscard]] const std::optional<std::filesystem::path>& recovery_folder() const;
    [[nodiscard]] Question question() const;
    /// Takes the version on disk, or the recovered one, as a step that can be undone.
    void take_other_version();
    /// The other version is put aside in `.troupe/trash`.
    void keep_this_version();

    // Play

    [[nodiscard]] PlayState play_state() const;
    /// Starts afresh from the open file with its unsaved edits, or resumes. A script's `quit()` stops it.
    Outcome<> play();
    void pause();
    /// Runs one frame of 1/60 s and leaves the game paused, starting it if need be.
    Outcome<> step();
    void stop();
    /// For an entity of the open file, the one that plays it, and the other way round. None if there is no such.
    [[nodiscard]] Entity counterpart_of(Entity entity) const;
    /// `listener` is called before each frame of the game, until the result is dropped.
    [[nodiscard]] std::shared_ptr<void> before_game_frame(std::function<void(App&)> listener);
    /// How long the game's last frame took to run, without drawing.
    [[nodiscard]] double step_seconds() const;

private:
    struct State;
    explicit Workspace(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace troupe::editor
