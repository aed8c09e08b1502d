#include "troupe/launcher/game_main.hpp"

#include "troupe/launcher/game_layout.hpp"
#include "troupe/launcher/own_folder.hpp"
#include "troupe/launcher/run_flags.hpp"
#include "troupe/launcher/signals.hpp"
#include "troupe/player/refuse.hpp"

#include <format>
#include <iostream>

namespace troupe {
namespace launcher {
namespace {

void declare_game(Command game, RunOptions& options) {
    add_run_flags(game, options);
    for (const std::string flag : {"--control", "--paused"}) {
        game.add_flag(flag, "",
                      [flag] {
                          throw UsageError{
                              std::format("{} is for `troupe run`: an exported game has no control socket", flag)};
                      })
            .hidden();
    }
    game.on_run([&options] {
        options.path = own_folder() / game_assets_folder;
        if (std::error_code unknown; !is_directory(options.path, unknown)) {
            return player::refuse(std::cerr,
                                  {.message = std::format("the game's files are not in `{}`", options.path.string()),
                                   .hint = "move or copy a game's whole folder, or make a link to its program"});
        }
        const InterruptCatcher catcher;
        return run_game(options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

} // namespace
} // namespace launcher

int game_main(int argc, const char* const* argv, const Setup& setup) {
    RunOptions options{.setup = setup};
    return static_cast<int>(
        launcher::run_command_line({argv, static_cast<std::size_t>(argc)}, "game", "A game made with Troupe.",
                                   [&](launcher::Command game) { launcher::declare_game(game, options); }));
}

} // namespace troupe
