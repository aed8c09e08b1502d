#include "troupe/exporter/project_copy.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/document.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"
#include "troupe/checker/project_checker.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/ron/write.hpp"

namespace troupe::exporter {
namespace {

namespace fs = std::filesystem;

Step copy_asset(const fs::path& from, const fs::path& to) {
    std::error_code error;
    create_directories(to.parent_path(), error);
    if (!error) copy_file(from, to, error);
    if (error) return cannot("copy", from, error.message());
    // Whoever plays may be another user. Some file systems have no permissions to set.
    permissions(to, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read | fs::perms::others_read,
                error);
    return {};
}

/// A project with no `name` has that of its folder, which the copy is not in. Its window and saved data go by the name.
Step settle_project_file(const Job& job) {
    Diagnostics found_by_the_check;
    if (load_project(job.assets, found_by_the_check) == job.project) return {};
    ron::Value settings;
    const std::string name = project_file_in(job.assets);
    if (const AssetDatabase copy{job.assets}; copy.find(name)) {
        std::expected<Document, Diagnostic> document = read_document(copy, name, Limits{});
        if (!document) return std::unexpected{document.error()};
        settings = std::move(document->root);
    }
    settings.set("name", ron::Value::string(job.project.name));
    settings.set("main_scene", ron::Value::string(job.project.main_scene));
    const fs::path file = job.assets / name;
    const auto written = write_file(file, ron::write(settings, ron::Style::Pretty) + '\n');
    return written ? Step{} : cannot("write", file, written.error().message);
}

void check_copy(const Job& job) {
    player::ProblemRows known;
    for (const Diagnostic& problem : job.problems) known.add(problem);
    for (Diagnostic& problem :
         checker::check_target({.root = job.assets}, CheckDepth::Full, job.setup, checker::Purpose::Export)) {
        const bool is_missing =
            problem.code == "FileNotFound" || problem.code == "ModuleNotFound" || problem.code == "OutsideProject";
        // The project itself had no error, so each one here is new.
        if (problem.severity != Severity::Error && !(is_missing && known.add(problem))) continue;
        problem.severity = Severity::Error;
        if (is_missing) {
            problem.hint =
                "an export leaves out `tests/` and hidden files, and its paths must start at the project's folder";
        } else {
            problem.notes.emplace_back("this is so only in the export, which leaves out `tests/` and hidden files");
        }
        job.problems.push_back(std::move(problem));
    }
}

} // namespace

Step copy_project(const fs::path& root, const Job& job) {
    Step step = job.progress.begin("Copying the project", job.files.size());
    for (const std::string& file : job.files) {
        if (!step) break;
        // A mere folder has none, until it is settled.
        if (std::error_code unknown; file == project_file_name && !exists(root / file, unknown)) continue;
        step = copy_asset(root / file, job.assets / file).and_then([&] { return job.progress.advance(); });
    }
    return step.and_then([&] { return settle_project_file(job); })
        .and_then([&] { return job.progress.begin("Checking the copy"); })
        .transform([&] { check_copy(job); });
}

} // namespace troupe::exporter
