#include "troupe/base/text.hpp"
#include "troupe/cli/commands.hpp"
#include "troupe/exporter/export_game.hpp"
#include "troupe/launcher/own_folder.hpp"

#include <cstdlib>
#include <format>
#include <iostream>
#include <memory>

#include <unistd.h>

namespace troupe::cli {
namespace {

ExportTarget parse_target(const std::string& text) {
    const std::string target = ascii_lower(text);
    if (target == "linux") return ExportTarget::Linux;
    if (target == "web") return ExportTarget::Web;
    throw UsageError{std::format("--target takes `linux` or `web`, not `{}`", text)};
}

bool can_rewrite_a_line() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view{terminal} != "dumb";
}

} // namespace

void add_export(Command program, const std::string& program_name, const Setup& setup) {
    const auto options = std::make_shared<ExportOptions>(ExportOptions{.setup = setup});
    Command command = program.add_command("export", "Make a game that runs without Troupe");
    command.add_text("PATH", "", options->path, "A project's folder, or the scene of one to start in").required();
    command
        .add_value("--target", "linux|web", "A folder with the program `game`, or a page",
                   [options](const std::string& text) { options->target = parse_target(text); })
        .required();
    command.add_text("-o,--output", "DIR", options->output, "A new or empty folder, or an earlier export").required();
    command.add_flag("--json", options->json, "Print the result, its errors and its warnings as JSON");
    command.on_run([options, program_name] {
        options->players = launcher::own_folder().parent_path() / "share" / program_name / "player";
        options->is_terminal = can_rewrite_a_line();
        const InterruptCatcher catcher;
        return export_game(*options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

} // namespace troupe::cli
