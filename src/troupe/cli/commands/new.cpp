#include "troupe/authoring/create_project.hpp"
#include "troupe/cli/commands.hpp"

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_new(Command program, const Setup& setup) {
    const auto folder = std::make_shared<std::filesystem::path>();
    Command command = program.add_command("new", "Make a small project that runs");
    command.add_text("DIR", "", *folder, "An empty folder, or one to make").required();
    command.on_run([folder, &setup] { return create_project(*folder, setup, std::cerr); });
}

} // namespace troupe::cli
