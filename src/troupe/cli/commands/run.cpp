#include "troupe/cli/commands.hpp"
#include "troupe/launcher/run_flags.hpp"
#include "troupe/watch/watch_module.hpp"

#if TROUPE_HAS_CONTROL
#include "troupe/control/commands.hpp"
#endif

#include <iostream>
#include <memory>

namespace troupe::cli {
namespace {

using GameRunner = std::function<ExitStatus(const RunOptions&, FunctionRef<bool()>, std::ostream&, std::ostream&)>;

/// Gives what runs the game as those flags ask.
GameRunner add_control_flags([[maybe_unused]] Command run) {
#if TROUPE_HAS_CONTROL
    const Option control = run.add_flag("--control", "Serve the control socket, for `troupe ctl` and `troupe mcp`");
    const Option paused = run.add_flag("--paused", "Wait for `play` or `step` before the first frame").needs(control);
    return [=](const RunOptions& options, FunctionRef<bool()> interrupted, std::ostream& out, std::ostream& err) {
        if (!control.is_given()) return run_game(options, interrupted, out, err);
        return run_controlled_game(options, {.paused = paused.is_given()}, interrupted, out, err);
    };
#else
    return run_game;
#endif
}

} // namespace

void add_run(Command program, const Setup& setup) {
    const auto options = std::make_shared<RunOptions>(
        RunOptions{.setup = setup, .add_watcher = [](App& app) { app.add_module<WatchModule>(); }});
    Command command = program.add_command("run", "Run a project, a scene or one script");
    command
        .add_text("PATH", "", options->path,
                  "A project's folder, a .ron scene, or one .rhai, .lua, .graph, .wasm or .js file")
        .required();
    launcher::add_run_flags(command, *options);
    command.on_run([options, run = add_control_flags(command)] {
        const InterruptCatcher catcher;
        return run(*options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

} // namespace troupe::cli
