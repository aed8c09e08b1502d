#include "troupe/player/run_game.hpp"
#include "troupe/api/saved_data.hpp"
#include "troupe/player/game.hpp"
#include "troupe/player/output_path.hpp"
#include "troupe/player/pilot.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/report.hpp"
#include "troupe/player/screenshot_path.hpp"

#include <cerrno>
#include <format>
#include <fstream>

namespace troupe {
namespace {

namespace fs = std::filesystem;

Diagnostic unwritable_report(const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    const std::string place = path == "-" ? "standard output" : std::format("`{}`", path.string());
    return {.message = std::format("cannot write the report to {}: {}", place, cause)};
}

/// It is opened before the run, so that a bad path costs no time, and emptied only after it. Writing in place rather
/// than by a rename serves pipes and devices too.
std::expected<std::ofstream, Diagnostic> open_report(const RunOptions& options) {
    const fs::path& path = *options.report;
    std::error_code ignored;
    const fs::path saved = options.data ? *options.data / SavedData::file_name : fs::path{};
    for (const fs::path& input : {options.path, options.input.value_or(""), saved}) {
        if (!fs::equivalent(path, input, ignored) || !fs::is_regular_file(path, ignored)) continue;
        return std::unexpected{Diagnostic{.message = std::format("the report would overwrite `{}`", input.string())}};
    }
    if (player::is_existing_asset(path)) {
        return std::unexpected{Diagnostic{
            .message = std::format("the report would overwrite `{}`, which is a script, a scene or another asset",
                                   path.string())}};
    }
    std::ofstream file{path, std::ios::binary | std::ios::app};
    if (!file) return std::unexpected{unwritable_report(path)};
    return file;
}

} // namespace

ExitStatus run_game(const RunOptions& options, FunctionRef<bool()> interrupted, std::ostream& out, std::ostream& err) {
    return player::run_piloted_game(options, nullptr, interrupted, out, err);
}

ExitStatus player::run_piloted_game(const RunOptions& options, Pilot* pilot, FunctionRef<bool()> interrupted,
                                    std::ostream& out, std::ostream& err) {
    const std::expected<player::Target, Diagnostic> target = player::find_playable(options.path);
    if (!target) return player::refuse(err, target.error());
    if (options.screenshot) {
        const auto checked = player::check_screenshot_path(*options.screenshot, options, *target);
        if (!checked) return player::refuse(err, checked.error());
    }
    if (options.record) {
        if (const auto checked = player::check_record_path(options); !checked)
            return player::refuse(err, checked.error());
    }
    const bool reports_to_out = options.report == "-";
    const bool reports_to_file = options.report && !reports_to_out;
    std::expected<std::ofstream, Diagnostic> file;
    if (reports_to_file) file = open_report(options);
    if (!file) return player::refuse(err, file.error());

    player::Game game{options, *target, err};
    if (pilot != nullptr) pilot->board(game);
    const bool loaded = game.load();
    if (loaded) game.play(interrupted, pilot);
    if (loaded && pilot != nullptr) pilot->leave();
    const bool completed = loaded && game.save_screenshot() && !game.deck().was_cut_short();

    if (options.report) {
        const std::vector<Entity> shown = loaded ? game.select_shown() : std::vector<Entity>{};
        std::error_code not_a_file;
        if (reports_to_file) fs::resize_file(*options.report, 0, not_a_file);
        std::ostream& stream = reports_to_file ? *file : out;
        player::write_report(game, shown, stream);
        if (!stream) return player::refuse(err, unwritable_report(*options.report));
    }
    if (!completed) return ExitStatus::Refused;
    if (!reports_to_out) player::write_summary(game, err);
    return game.errors().rows().empty() ? ExitStatus::Success : ExitStatus::Errors;
}

} // namespace troupe
