#include "troupe/checker/project_checker.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/problem_list.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/text.hpp"
#include "troupe/checker/scene_likeness.hpp"
#include "troupe/checker/script_checker.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/script/check/strictness.hpp"
#include "troupe/test_api/test_functions.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace troupe::checker {
namespace {

using player::Target;

/// Checks files of one project.
class ProjectChecker {
public:
    ProjectChecker(const std::filesystem::path& root, CheckDepth depth, const Setup& setup, Purpose purpose)
        : depth_(depth), purpose_(purpose), setup_(setup), app_({.threads = 1}) {
        player::add_game_modules(app_, root, setup);
        Diagnostics found_by_check_file;
        if (const auto project = load_project(root, found_by_check_file)) apply_project(app_, *project);
        has_project_ = database().find(project_file_in(root)).has_value();
        if (purpose == Purpose::Export) app_.insert_resource<script::RequireExterns>();
        (purpose == Purpose::Check ? externs_ : required_) =
            extern_names(read_asset(database(), project_file_in(root), {Limits{}.script_bytes}).value_or(""));
        if (depth == CheckDepth::Full) load_prefabs(app_);
        scripts_.emplace(app_, depth, externs_);
    }

    /// Scripts are read before scenes and prefabs, whose props are tested against them.
    Diagnostics check(const Target& target) {
        // No file runs while its project's file is wrong.
        if (has_project_ && depth_ == CheckDepth::Full) check_ron(project_file_in(database().root()));
        switch (target.kind) {
        case Target::Kind::Folder: check_folder(target.path); break;
        case Target::Kind::Clip:
        case Target::Kind::ProjectFile: check_ron(target.path); break;
        case Target::Kind::ScriptObject: check_object(target.path); break;
        case Target::Kind::Script: scripts_->check(target.path); break;
        case Target::Kind::Scene:
        case Target::Kind::Prefab:
            if (depth_ == CheckDepth::Full) check_scripts_used_by(target);
            check_ron(target.path);
            break;
        }
        // Without a project, the root may be a whole home folder.
        if (has_project_ && !target.path.empty()) scripts_->consult_the_rest();
        problems_.add(scripts_->problems());
        Diagnostics all = problems_.all();
        for (Diagnostic& problem : all) {
            if (!required_.contains(name_at_fault(problem))) continue;
            problem.severity = Severity::Error;
            problem.notes.emplace_back(
                "project.ron declares it `extern`, so use the game's own program, which adds it");
        }
        return all;
    }

private:
    AssetDatabase& database() { return app_.resource<AssetServer>()->database(); }

    void check_ron(std::string_view path) { add(check_file(app_, path, depth_)); }

    void add(const Diagnostics& problems) {
        for (const Diagnostic& problem : problems) {
            if (!problem.code.starts_with("Unknown") || !externs_.contains(name_at_fault(problem)))
                problems_.add(problem);
        }
    }

    void check_folder(const std::string& folder) {
        const bool is_project = has_project_ && folder.empty();
        std::vector<AssetRecord> files = database().list(folder);
        const std::vector<std::string> inner_projects = projects_among(files);
        std::erase_if(files, [&](const AssetRecord& file) {
            const auto holds_it = [&](const std::string& inner) { return is_under(file.path, inner); };
            return is_lua_definitions(file.path) || std::ranges::any_of(inner_projects, holds_it);
        });
        for (const AssetRecord& file : files) {
            if (file.kind == AssetKind::Script) check_listed_script(file.path);
        }

        if (is_project) add(check_project_files(app_, depth_));
        const ScriptLinks::Names loaded = scripts_->scenes();
        bool found_any = is_project || !inner_projects.empty();
        for (const AssetRecord& file : files) {
            // A project knows where its scenes and prefabs are, and other `.ron` files in it may be any data.
            const bool is_loaded = !is_under(file.path, folder_of(AssetKind::Scene)) &&
                                   (loaded.contains(file.path) || ships_as_a_scene(file));
            const bool is_ron = file.kind == AssetKind::Animation || is_loaded ||
                                (!is_project && (file.kind == AssetKind::Scene || file.kind == AssetKind::Prefab));
            if (is_ron) check_ron(file.path);
            found_any = found_any || is_ron || file.kind == AssetKind::Script;
        }
        for (const std::string& inner : inner_projects) check_inner_project(inner);
        if (found_any) return;
        problems_.add(Diagnostic{.severity = Severity::Warning,
                                 .code = "NothingToCheck",
                                 .message = "the folder has no project, scene, prefab or script"});
    }

    bool ships_as_a_scene(const AssetRecord& file) {
        return purpose_ == Purpose::Export && file.kind == AssetKind::Scene &&
               !is_under(file.path, test_api::tests_folder) && looks_like_a_scene(database(), file.path, app_.limits());
    }

    /// The outermost folders below the root that have a project file of their own.
    static std::vector<std::string> projects_among(const std::vector<AssetRecord>& files) {
        std::set<std::string> all;
        for (const AssetRecord& file : files) {
            const std::filesystem::path path{file.path};
            if (path.has_parent_path() && is_project_file(path.filename().string())) all.insert(path.parent_path());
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
        for (Diagnostic& problem : ProjectChecker{project.root, depth_, setup_, Purpose::Check}.check(project)) {
            problem.file = join_path(folder, problem.file);
            problems_.add(problem);
        }
    }

    /// A script that merely lies in the folder may be in a language that this build lacks.
    void check_listed_script(const std::string& path) {
        if (is_script_object_file(path) && player::has_script_objects()) return check_object(path);
        const AssetHandle<ScriptAsset> script = app_.resource<AssetServer>()->load(AssetRef<ScriptAsset>{path});
        if (script || script.error()->code != "NoLoader") return scripts_->check(path);
        problems_.add(Diagnostic{.severity = Severity::Warning,
                                 .code = "NotChecked",
                                 .message = "not checked, since this build does not run its language",
                                 .file = path});
    }

    void check_object(const std::string& path) {
        if (checked_objects_.insert(path).second) problems_.add(player::check_script_object(app_, path, depth_));
    }

    /// Only making the entities tells which scripts they end up with. What goes wrong on the way was found already.
    void check_scripts_used_by(const Target& target) {
        if (target.kind == Target::Kind::Scene && !load_scene(app_, target.path)) return;
        for (const Prefab* prefab : app_.prefabs().list()) {
            const bool is_target = prefab->origin.file && prefab->origin.file->name() == target.path;
            if (is_target && !app_.prefabs().spawn(prefab->name)) return;
        }
        const auto check_if_there = [&](const Script& script) {
            if (script.source.empty()) return;
            const AssetHandle<ScriptAsset> asset = app_.resource<AssetServer>()->load(script.source);
            // What is missing, or is no script, is reported where it is named.
            const bool is_script = asset || (asset.error()->code != "NoLoader" && database().find(asset.path()));
            if (is_script) scripts_->check(script.source);
        };
        app_.scene().each<const Script>([&](Entity /*entity*/, const Script& script) { check_if_there(script); });
        app_.scene().each<const Scripts>(
            [&](Entity /*entity*/, const Scripts& scripts) { std::ranges::for_each(scripts.list, check_if_there); });
        for (const std::string& path : player::script_object_files(app_)) {
            if (database().find(path)) check_object(path);
        }
    }

    CheckDepth depth_;
    Purpose purpose_;
    const Setup& setup_;
    App app_;
    bool has_project_ = false;
    /// What a comment in the project's file says that the game's own program adds.
    ScriptLinks::Names externs_;
    /// The same names, when they are not taken on trust.
    ScriptLinks::Names required_;
    std::optional<ScriptChecker> scripts_;
    ProblemList problems_;
    std::set<std::string> checked_objects_;
};

} // namespace

Diagnostics check_target(const Target& target, CheckDepth depth, const Setup& setup, Purpose purpose) {
    return ProjectChecker{target.root, depth, setup, purpose}.check(target);
}

bool is_lua_definitions(std::string_view path) {
    return ascii_lower(path).ends_with(".d.lua");
}

} // namespace troupe::checker
