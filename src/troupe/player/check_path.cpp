#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/check_files.hpp"
#include "troupe/assets/problem_list.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/graph/graph_file.hpp"
#include "troupe/player/commands.hpp"
#include "troupe/player/console.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/problem_rows.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/player/target.hpp"
#include "troupe/rhai/syntax/parse.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>
#include <set>

namespace troupe {
namespace {

using player::ProblemRows;
using player::Target;

/// Checks files of one project.
class ProjectChecker {
public:
    ProjectChecker(const std::filesystem::path& root, CheckDepth depth) : depth_(depth), app_({.threads = 1}) {
        player::add_standard_modules(app_, root);
        Diagnostics found_by_check_file;
        if (const auto project = load_project(root, found_by_check_file)) app_.limits() = project->limits;
    }

    Diagnostics check(const Target& target) {
        // No file runs while its project's file is wrong.
        const bool has_project = database().find(project_file_name).has_value();
        if (has_project && depth_ == CheckDepth::Full) check_ron(project_file_name);
        switch (target.kind) {
        case Target::Kind::Folder: check_folder(target.path, has_project); break;
        case Target::Kind::Clip:
        case Target::Kind::ProjectFile: check_ron(target.path); break;
        case Target::Kind::ScriptObject: check_object(target.path); break;
        case Target::Kind::Script: check_script(target.path); break;
        case Target::Kind::Scene:
        case Target::Kind::Prefab:
            check_ron(target.path);
            if (depth_ == CheckDepth::Full) check_scripts_used_by(target);
            break;
        }
        return problems_.all();
    }

private:
    AssetDatabase& database() { return app_.resource<AssetServer>()->database(); }

    void check_ron(std::string_view path) { problems_.add(check_file(app_, path, depth_)); }

    void check_folder(const std::string& folder, bool has_project) {
        const bool is_project = has_project && folder.empty();
        if (is_project) problems_.add(check_project_files(app_, depth_));

        const std::vector<AssetRecord> files = database().list(folder);
        const std::vector<std::string> inner_projects = projects_among(files);
        bool found_any = is_project || !inner_projects.empty();
        for (const AssetRecord& file : files) {
            const auto holds_it = [&](const std::string& inner) { return is_under(file.path, inner); };
            if (std::ranges::any_of(inner_projects, holds_it)) continue;
            // A project knows where its scenes and prefabs are, and other `.ron` files in it may be any data.
            const bool is_ron = file.kind == AssetKind::Animation ||
                                (!is_project && (file.kind == AssetKind::Scene || file.kind == AssetKind::Prefab));
            if (is_ron) check_ron(file.path);
            if (file.kind == AssetKind::Script) check_listed_script(file.path);
            found_any = found_any || is_ron || file.kind == AssetKind::Script;
        }
        for (const std::string& inner : inner_projects) check_inner_project(inner);
        if (found_any) return;
        problems_.add(Diagnostic{.severity = Severity::Warning,
                                 .code = "NothingToCheck",
                                 .message = "the folder has no project, scene, prefab or script"});
    }

    /// The outermost folders below the root that have a project file of their own.
    static std::vector<std::string> projects_among(const std::vector<AssetRecord>& files) {
        std::set<std::string> all;
        for (const AssetRecord& file : files) {
            const std::filesystem::path path{file.path};
            if (path.has_parent_path() && path.filename() == project_file_name) all.insert(path.parent_path());
        }
        std::vector<std::string> outermost;
        for (const std::string& folder : all) {
            const auto holds_it = [&](const std::string& outer) { return is_under(folder, outer); };
            if (std::ranges::none_of(outermost, holds_it)) outermost.push_back(folder);
        }
        return outermost;
    }

    void check_inner_project(const std::string& folder) {
        const Target project{.root = database().root() / folder};
        for (Diagnostic& problem : ProjectChecker{project.root, depth_}.check(project)) {
            problem.file = join_path(folder, problem.file);
            problems_.add(problem);
        }
    }

    /// A script that merely lies in the folder may be in a language that this build lacks.
    void check_listed_script(const std::string& path) {
        if (extension_of(path) == "js" && player::has_script_objects()) return check_object(path);
        const AssetHandle<ScriptAsset> script = app_.resource<AssetServer>()->load(AssetRef<ScriptAsset>{path});
        if (script || script.error()->code != "NoLoader") return check_script(path);
        problems_.add(Diagnostic{.severity = Severity::Warning,
                                 .code = "NotChecked",
                                 .message = "not checked, since this build does not run its language",
                                 .file = path});
    }

    void check_object(const std::string& path) {
        if (checked_scripts_.insert(path).second) problems_.add(player::check_script_object(app_, path, depth_));
    }

    void check_script(const AssetRef<ScriptAsset>& source) {
        const AssetHandle<ScriptAsset> script = app_.resource<AssetServer>()->load(source);
        if (!checked_scripts_.insert(script.path()).second) return;
        if (!script) {
            problems_.add(*script.error());
        } else if (depth_ == CheckDepth::Full) {
            problems_.add(app_.resource<ScriptHost>()->check(source));
        } else {
            check_syntax(source, {script.path(), script->text});
        }
    }

    void check_syntax(const AssetRef<ScriptAsset>& source, const SourceFile& file) {
        const std::string language = extension_of(file.name());
        if (language == "lua") {
            if (const auto error = find_lua_syntax_error(file)) problems_.add(*error);
        } else if (language == "graph") {
            if (const auto read = graph::read_graph(file); !read) problems_.add(read.error());
        } else if (language == "wasm") {
            // Only its backend can decode a module. All that depends on more than its bytes is the names that it calls.
            for (const Diagnostic& problem : app_.resource<ScriptHost>()->check(source)) {
                if (problem.code != "UnknownFunction") problems_.add(problem);
            }
        } else if (const auto parsed = rhai::parse(file, app_.limits()); !parsed) {
            problems_.add(parsed.error());
        }
    }

    /// Only making the entities tells which scripts they end up with. What goes wrong on the way was found already.
    void check_scripts_used_by(const Target& target) {
        load_prefabs(app_);
        if (target.kind == Target::Kind::Scene && !load_scene(app_, target.path)) return;
        for (const Prefab* prefab : app_.prefabs().list()) {
            const bool is_target = prefab->origin.file && prefab->origin.file->name() == target.path;
            if (is_target && !app_.prefabs().spawn(prefab->name)) return;
        }
        const auto check_if_there = [&](const Script& script) {
            if (script.source.empty()) return;
            const AssetHandle<ScriptAsset> asset = app_.resource<AssetServer>()->load(script.source);
            if (!checked_scripts_.contains(asset.path()) && database().find(asset.path())) check_script(script.source);
        };
        app_.scene().each<const Script>([&](Entity /*entity*/, const Script& script) { check_if_there(script); });
        app_.scene().each<const Scripts>(
            [&](Entity /*entity*/, const Scripts& scripts) { std::ranges::for_each(scripts.list, check_if_there); });
        for (const std::string& path : player::script_object_files(app_)) {
            if (database().find(path)) check_object(path);
        }
    }

    CheckDepth depth_;
    App app_;
    ProblemList problems_;
    std::set<std::string> checked_scripts_;
};

} // namespace

ExitStatus check_path(const CheckOptions& options, std::ostream& out, std::ostream& err) {
    const std::expected<Target, Diagnostic> target = player::find_target(options.path);
    if (!target) return player::refuse(err, target.error());
    const CheckDepth depth = options.syntax_only ? CheckDepth::Syntax : CheckDepth::Full;
    const Diagnostics problems = ProjectChecker{target->root, depth}.check(*target);

    ProblemRows errors;
    ProblemRows warnings;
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
    return errors.rows().empty() ? ExitStatus::Success : ExitStatus::Errors;
}

} // namespace troupe
