#pragma once

#include "troupe/assets/project.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/player/exit_status.hpp"
#include "troupe/player/setup.hpp"

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

struct RunOptions {
    /// A project's folder, a scene or a script.
    std::filesystem::path path;
    /// Without it, the run lasts until the game quits or is interrupted.
    std::optional<std::uint64_t> frames;
    /// The length of every frame in the game, in seconds. Unless given, it is 1/60, and in a window the real time.
    std::optional<double> dt;
    /// Paces frames that have no window by the clock.
    bool realtime = false;
    /// How many entities a lone script runs on; one unless given.
    std::optional<std::uint64_t> count;
    /// 0 means one for each core.
    unsigned threads = 0;
    bool batch = true;
    std::uint64_t seed = 0;
    /// The project's, unless given.
    std::optional<Project::Reload> reload;
    /// An input file to play. A recording overrules `seed`, `count`, `dt` and the saved data, and gives `frames`.
    std::optional<std::filesystem::path> input;
    /// The folder for `save_data`. Without one, the values are kept in the player's data folder if `saves_for_player`,
    /// and otherwise only in memory.
    std::optional<std::filesystem::path> data;
    bool saves_for_player = false;
    /// The names of the entities to list; the first 1,000 unless given.
    std::optional<std::vector<std::string>> show;
    /// The file for the JSON report, or `-` for `out`.
    std::optional<std::filesystem::path> report;
    /// The class of a lone `.js` file; its stem unless given.
    std::optional<std::string> class_name;
    /// Whether to open the sound card.
    bool plays_sound = false;
    /// Whether to play in a window. Where there is no display, the run says so and goes on without.
    bool window = false;
    /// The PNG file for the last frame.
    std::optional<std::filesystem::path> screenshot;
    /// The file to record the run in, for `input`.
    std::optional<std::filesystem::path> record;
    Setup setup;
    /// Adds what reloads files as they change, such as a `WatchModule`. Only a `realtime` run calls it.
    std::function<void(App&)> add_watcher;
};

/// Runs a game. `interrupted` is asked between frames; once it is true the run ends as it would have after its last
/// frame. What a program would read goes to `out`, and what a person would to `err`.
[[nodiscard]] ExitStatus run_game(const RunOptions& options, FunctionRef<bool()> interrupted, std::ostream& out,
                                  std::ostream& err);

} // namespace troupe
