#include "troupe/checker/check_path.hpp"
#include "troupe/cli/commands.hpp"

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_check(Command program, const Setup& setup) {
    const auto options = std::make_shared<CheckOptions>(CheckOptions{.setup = setup});
    Command command = program.add_command("check", "Find errors without running");
    command.add_text("PATH", "", options->path, "A project, a folder, a scene, a prefab or a script").required();
    command.add_flag("--json", options->json, "Print the errors and warnings as JSON");
    command.add_flag("--syntax", options->syntax_only, "Only parse");
    command.on_run([options] { return check_path(*options, std::cout, std::cerr); });
}

} // namespace troupe::cli
