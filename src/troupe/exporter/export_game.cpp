#include "troupe/exporter/export_game.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/checker/findings.hpp"
#include "troupe/checker/project_checker.hpp"
#include "troupe/exporter/linux_target.hpp"
#include "troupe/exporter/model_check.hpp"
#include "troupe/exporter/output_folder.hpp"
#include "troupe/exporter/project_copy.hpp"
#include "troupe/exporter/shipped_files.hpp"
#include "troupe/exporter/web/web_target.hpp"
#include "troupe/launcher/game_layout.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/player/refuse.hpp"

#include <algorithm>
#include <format>
#include <optional>

namespace troupe {
namespace exporter {
namespace {

using player::Target;

std::string_view name_of(ExportTarget target) {
    return target == ExportTarget::Linux ? "linux" : "web";
}

Step write_game(ExportTarget target, const Job& job) {
    return target == ExportTarget::Linux ? write_linux_game(job) : write_web_game(job);
}

/// The folder of a lone script or scene may be the user's home, and all of it would ship.
std::expected<Target, Diagnostic> find_exportable(const std::filesystem::path& path) {
    std::expected<Target, Diagnostic> target = player::find_playable(path);
    if (!target || target->kind == Target::Kind::Folder) return target;
    const bool is_script = target->kind == Target::Kind::Script || target->kind == Target::Kind::ScriptObject;
    if (!is_script && has_project_file(target->root)) return target;
    return std::unexpected{Diagnostic{.code = "NotAProject",
                                      .message = std::format("`{}` is a lone {}, and only a project can be exported",
                                                             path.string(), is_script ? "script" : "scene"),
                                      .hint = "give a project's folder; `troupe new` makes one"}};
}

/// A check asks for a main scene only of a folder that has a `project.ron`.
std::expected<Project, Diagnostic> load_startable(const Target& target) {
    Diagnostics found_by_the_check;
    std::expected<Project, Diagnostic> project = load_project(target.root, found_by_the_check);
    if (!project) return project;
    if (target.kind == Target::Kind::Scene) project->main_scene = target.path;
    std::error_code unknown;
    if (has_project_file(target.root) || exists(target.root / project->main_scene, unknown)) return project;
    return std::unexpected{Diagnostic{.code = "NotAProject",
                                      .message = std::format("`{}` has neither a `{}` nor a `{}`", target.root.string(),
                                                             project_file_name, project->main_scene),
                                      .hint = "give a project's folder; `troupe new` makes one"}};
}

class Export {
public:
    Export(const ExportOptions& options, Progress& progress)
        : options_(options), progress_(progress), output_(options.output) {}

    /// Nothing if the project has errors.
    std::expected<std::optional<OutputFolder::Totals>, Diagnostic> run(Diagnostics& problems) {
        const std::expected<Target, Diagnostic> target = find_exportable(options_.path);
        if (!target) return std::unexpected{target.error()};
        const std::expected<Project, Diagnostic> project = load_startable(*target);
        if (!project) return std::unexpected{project.error()};

        std::vector<std::string> files;
        Step step = output_.open(target->root).and_then([&] { return progress_.begin("Checking the project"); });
        if (step) problems = check(*target);
        if (step && !has_errors(problems)) files = choose_shipped_files(target->root, problems);
        if (std::ranges::none_of(files, is_project_file))
            files.emplace(std::ranges::lower_bound(files, project_file_name), project_file_name);

        const Job job{.player = options_.players / name_of(options_.target),
                      .draft = output_.draft(),
                      .assets = output_.draft() / launcher::game_assets_folder,
                      .files = files,
                      .project = *project,
                      .setup = options_.setup,
                      .progress = progress_,
                      .problems = problems};
        if (step && !has_errors(problems)) step = copy_project(target->root, job);
        if (step && !has_errors(problems)) step = check_models(target->root, job);
        if (step && !has_errors(problems)) step = write_game(options_.target, job);
        if (!step) return std::unexpected{step.error()};
        if (has_errors(problems)) return std::nullopt;
        return progress_.begin("Moving it into place").and_then([this] { return output_.commit(); });
    }

private:
    [[nodiscard]] Diagnostics check(const Target& target) const {
        const auto check_part = [this](const Target& part) {
            return checker::check_target(part, CheckDepth::Full, options_.setup, checker::Purpose::Export);
        };
        Diagnostics problems = check_part({.root = target.root});
        // It may lie outside `scenes/`.
        if (target.kind == Target::Kind::Scene) {
            for (const Diagnostic& problem : check_part(target)) {
                if (!std::ranges::contains(problems, problem)) problems.push_back(problem);
            }
        }
        return problems;
    }

    const ExportOptions& options_;
    Progress& progress_;
    OutputFolder output_;
};

void write_result(const ExportOptions& options, const std::optional<OutputFolder::Totals>& totals,
                  const checker::Findings& findings, std::ostream& out) {
    player::JsonWriter json{out};
    json.begin_object(player::JsonWriter::Layout::LinePerItem);
    json.key("target").string(name_of(options.target));
    json.key("folder").string_or_null(totals ? absolute_path(options.output).string() : "");
    json.key("files").number(totals ? totals->files : 0);
    json.key("bytes").number(totals ? totals->bytes : 0);
    findings.write_fields(json);
    json.end();
}

std::string describe_export(const ExportOptions& options, const OutputFolder::Totals& totals) {
    const std::filesystem::path start =
        options.output / (options.target == ExportTarget::Linux ? "game" : "index.html");
    return std::format("Exported {} ({}, {:.1f} MB).\n", start.string(), player::counted(totals.files, "file"),
                       static_cast<double>(totals.bytes) / 1e6);
}

} // namespace
} // namespace exporter

ExitStatus export_game(const ExportOptions& options, FunctionRef<bool()> interrupted, std::ostream& out,
                       std::ostream& err) {
    Diagnostics problems;
    const auto result = [&] {
        exporter::Progress progress{err, options.is_terminal, interrupted};
        return exporter::Export{options, progress}.run(problems);
    }();
    const auto totals = result.value_or(std::nullopt);

    if (options.json) {
        if (!result) problems.push_back(result.error());
        exporter::write_result(options, totals, checker::Findings{std::move(problems)}, out);
        if (!out) return player::refuse_for_lost_output(err);
    } else {
        if (!problems.empty()) err << checker::Findings{std::move(problems)}.describe();
        if (result)
            err << (totals ? exporter::describe_export(options, *totals) : "Nothing is exported.\n") << std::flush;
    }
    if (!result) return player::refuse(err, result.error());
    return totals ? ExitStatus::Success : ExitStatus::Errors;
}

} // namespace troupe
