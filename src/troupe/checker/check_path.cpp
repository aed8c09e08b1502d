#include "troupe/checker/check_path.hpp"

#include "troupe/checker/findings.hpp"
#include "troupe/checker/project_checker.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/player/refuse.hpp"

namespace troupe {

ExitStatus check_path(const CheckOptions& options, std::ostream& out, std::ostream& err) {
    const std::expected<player::Target, Diagnostic> target = player::find_target(options.path);
    if (!target && !options.json) return player::refuse(err, target.error());
    const CheckDepth depth = options.syntax_only ? CheckDepth::Syntax : CheckDepth::Full;
    const checker::Findings findings{target ? checker::check_target(*target, depth, options.setup)
                                            : Diagnostics{target.error()}};
    if (options.json) {
        player::JsonWriter json{out};
        json.begin_object(player::JsonWriter::Layout::LinePerItem);
        findings.write_fields(json);
        json.end();
        if (!out) return player::refuse_for_lost_output(err);
    } else {
        err << findings.describe();
    }
    if (!target) return player::refuse(err, target.error());
    return findings.has_errors() ? ExitStatus::Errors : ExitStatus::Success;
}

} // namespace troupe
