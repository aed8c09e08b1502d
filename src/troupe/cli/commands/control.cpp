#include "troupe/cli/commands.hpp"

#if TROUPE_HAS_CONTROL
#include "troupe/control/commands.hpp"
#endif

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_ctl_and_mcp([[maybe_unused]] Command program, [[maybe_unused]] const Setup& setup) {
#if TROUPE_HAS_CONTROL
    // Its arguments and its help follow from the protocol's methods.
    Command ctl = program.add_command("ctl", "Control a running game or editor");
    ctl.on_run_with_words([](const std::vector<std::string>& words) {
        const InterruptCatcher catcher;
        return send_control_request(words, [] { return was_interrupted(); }, std::cout, std::cerr);
    });

    const auto options =
        std::make_shared<McpOptions>(McpOptions{.version = std::string{launcher::troupe_version()}, .setup = setup});
    Command mcp = program.add_command("mcp", "Serve ctl's methods, check, test and api to an agent, over MCP");
    mcp.add_text("PATH", "", options->path, "A project, a scene or a script (default: this folder)");
    mcp.set_footer(
        "It speaks on standard input and output. It attaches to the game or editor at $TROUPE_SOCKET, unless\n"
        "PATH is of another project; otherwise it starts PATH headless and paused.");
    mcp.on_run([options] {
        const InterruptCatcher catcher;
        return serve_mcp(*options, [] { return was_interrupted(); }, std::cerr);
    });
#endif
}

} // namespace troupe::cli
