#include "troupe/cli/commands.hpp"
#include "troupe/differ/diff_games.hpp"

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_diff(Command program, const Setup& setup) {
    const auto options = std::make_shared<DiffOptions>(DiffOptions{.setup = setup});
    Command command = program.add_command("diff", "Find where two versions of a game part, on one recording");
    command.add_text("A", "", options->a, "A project, a scene or a script").required();
    command.add_text("B", "", options->b, "Its other version").required();
    command.add_text("--input", "FILE", options->input, "A recording, or an input file").required();
    command.add_whole_number("--frames", options->frames, "Compare N frames (default: all of the recording)", 1);
    command.add_flag("--json", options->json, "Print the result as JSON");
    command.on_run([options] {
        const InterruptCatcher catcher;
        return diff_games(*options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

} // namespace troupe::cli
