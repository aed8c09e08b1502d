#include "troupe/checker/check_path.hpp"

#include "troupe/checker/project_checker.hpp"
#include "troupe/player/console.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/player/refuse.hpp"

#include <algorithm>
#include <format>

namespace troupe {

ExitStatus check_path(const CheckOptions& options, std::ostream& out, std::ostream& err) {
    const std::expected<player::Target, Diagnostic> target = player::find_target(options.path);
    if (!target && !options.json) return player::refuse(err, target.error());
    const CheckDepth depth = options.syntax_only ? CheckDepth::Syntax : CheckDepth::Full;
    Diagnostics problems = target ? checker::check_target(*target, depth, options.setup) : Diagnostics{target.error()};
    std::ranges::stable_sort(problems, {}, &Diagnostic::file);

    player::ProblemRows errors;
    player::ProblemRows warnings;
    for (const Diagnostic& problem : problems) (problem.severity == Severity::Error ? errors : warnings).add(problem);
    if (options.json) {
        player::JsonWriter json{out};
        json.begin_object(player::JsonWriter::Layout::LinePerItem);
        errors.write(json.key("errors"));
        warnings.write(json.key("warnings"));
        json.end();
        if (!out) return player::refuse(err, {.message = "cannot write to standard output"});
    } else {
        err << std::format("{}{}{} and {}.\n", render(problems), problems.empty() ? "" : "\n",
                           player::counted(errors.rows().size(), "error"),
                           player::counted(warnings.rows().size(), "warning"));
    }
    if (!target) return player::refuse(err, target.error());
    return errors.rows().empty() ? ExitStatus::Success : ExitStatus::Errors;
}

} // namespace troupe
