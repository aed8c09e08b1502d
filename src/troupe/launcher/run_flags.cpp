#include "troupe/launcher/run_flags.hpp"

#include "troupe/base/parse_number.hpp"
#include "troupe/base/text.hpp"

#include <cmath>
#include <format>
#include <sstream>

namespace troupe::launcher {
namespace {

/// Far more than helps on any machine, and few enough for any to start.
constexpr std::uint64_t max_threads = 256;

double parse_dt(std::string_view text) {
    const std::size_t slash = text.find('/');
    double dt = parse_number<double>(text.substr(0, slash)).value_or(0);
    if (slash != std::string_view::npos) dt /= parse_number<double>(text.substr(slash + 1)).value_or(0);
    if (std::isfinite(dt) && dt > 0) return dt;
    throw UsageError{std::format("--dt takes seconds above 0, such as 0.02 or 1/60, not `{}`", text)};
}

Project::Reload parse_reload(const std::string& text) {
    const std::string mode = ascii_lower(text);
    if (mode == "restart") return Project::Reload::Restart;
    if (mode == "keep") return Project::Reload::Keep;
    throw UsageError{std::format("--reload takes `restart` or `keep`, not `{}`", text)};
}

void set_for_player(RunOptions& options, bool is_for_player) {
    options.window = is_for_player;
    options.realtime = is_for_player;
    options.saves_for_player = is_for_player;
    options.plays_sound = is_for_player;
}

} // namespace

void add_run_flags(Command command, RunOptions& options) {
    set_for_player(options, true);
    // Flags act in the order in which they are declared, so `--realtime` may come before this one or after.
    command.add_flag("--headless", "No window; frames run back to back",
                     [&options] { set_for_player(options, false); });
    command.add_whole_number("--frames", options.frames, "Stop after N frames (default: at quit(), close or Ctrl+C)");
    command.add_value("--dt", "SECONDS", "The length of a frame (default: real time in a window, else 1/60)",
                      [&options](const std::string& text) { options.dt = parse_dt(text); });
    command.add_flag("--realtime", options.realtime,
                     options.add_watcher ? "Pace headless frames by the clock, and reload changed files"
                                         : "Pace headless frames by the clock");
    command.add_whole_number("--count", options.count, "How many entities a lone script runs on (default: 1)");
    command.add_text("--class", "NAME", options.class_name,
                     "The class of a lone .js script object (default: the file's stem)");
    command.add_whole_number("--threads", options.threads, "How many threads (default: all cores)", 1, max_threads);
    command.add_flag("--no-batch", "Run every instance on the plain interpreter",
                     [&options] { options.batch = false; });
    command.add_whole_number("--seed", options.seed, "The seed of random numbers (default: 0)");
    command.add_value("--reload", "restart|keep",
                      "What becomes of a changed script's variables (default: the project's)",
                      [&options](const std::string& text) { options.reload = parse_reload(text); });
    command.add_text("--input", "FILE", options.input, "Play a recording, or the events of a JSON input file");
    command.add_text("--record", "FILE", options.record, "Record the run, for --input");
    command.add_text("--data", "DIR", options.data,
                     "Where save_data keeps its values (default: the player's folder; headless, memory)");
    command.add_text("--report", "FILE", options.report, "Write a JSON report; - is standard output");
    command.add_text("--screenshot", "FILE.png", options.screenshot, "Draw the last frame; needs no display");
    command.add_value("--show", "A,B,...", "The entities that the report lists (default: the first 1,000)",
                      [&options](const std::string& names) {
                          if (!options.show) options.show.emplace();
                          std::istringstream list{names};
                          for (std::string name; std::getline(list, name, ',');) options.show->push_back(name);
                      });
}

} // namespace troupe::launcher
