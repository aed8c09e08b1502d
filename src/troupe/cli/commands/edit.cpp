#include "troupe/cli/commands.hpp"

#if TROUPE_HAS_EDITOR
#include "troupe/editor/edit_project.hpp"
#endif

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_edit([[maybe_unused]] Command program, [[maybe_unused]] const Setup& setup) {
#if TROUPE_HAS_EDITOR
    const auto options = std::make_shared<EditOptions>(EditOptions{.setup = setup});
    Command command = program.add_command("edit", "Open the editor");
    command.add_text("PATH", "", options->path, "A project's folder, a scene or a prefab (default: this folder)");
    command.add_text("--select", "NAME", options->select, "Start with this entity selected");
    command.add_flag("--play", options->play, "Start playing");
    command.add_whole_number("--frames", options->frames, "End after N frames");
    command.add_text("--screenshot", "FILE.png", options->screenshot, "Draw the editor to a file, with no window");
    command.on_run([options] {
        const InterruptCatcher catcher;
        return edit_project(*options, [] { return was_interrupted(); }, std::cerr);
    });
#endif
}

} // namespace troupe::cli
