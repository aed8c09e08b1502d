#include "troupe/cli/program_main.hpp"

#include "troupe/cli/commands.hpp"

namespace troupe {

int program_main(int argc, const char* const* argv, const ProgramOptions& options) {
    const auto declare = [&](cli::Command program) {
        cli::add_run(program, options.setup);
        cli::add_edit(program, options.setup);
        cli::add_eval(program);
        cli::add_check(program, options.setup);
        cli::add_test(program, options.setup);
        cli::add_diff(program, options.setup);
        cli::add_export(program, options.name, options.setup);
        cli::add_new(program, options.setup);
        cli::add_graph(program, options.setup);
        cli::add_api(program, options.setup);
        cli::add_ctl_and_mcp(program, options.setup);
    };
    return static_cast<int>(
        launcher::run_command_line({argv, static_cast<std::size_t>(argc)}, options.name,
                                   "Troupe runs the scripts of a game, and reloads them as they change.", declare));
}

} // namespace troupe
