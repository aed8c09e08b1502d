#include "troupe/cli/eval.hpp"
#include "troupe/cli/commands.hpp"

#include <memory>

namespace troupe::cli {

void add_eval(Command program) {
    const auto options = std::make_shared<EvalOptions>();
    Command command = program.add_command("eval", "Run Rhai with no world; with no script, start a REPL");
    const Option file = command.add_text("FILE", "", options->file, "A Rhai script");
    command.add_text("-e", "SOURCE", options->source, "Run this text instead of a file").excludes(file);
    command.add_flag("--json", options->json, "Print only JSON: the printed lines, and the result or the error");
    command.add_whole_number("--max-ops", options->max_operations, "Stop after N operations (default: never)", 1);
    command.on_run([options] {
        if (options->json && !options->file && !options->source) throw UsageError{"--json needs a FILE or -e SOURCE"};
        return evaluate(*options);
    });
}

} // namespace troupe::cli
