#include "troupe/tester/broken_files.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/check_files.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/script_objects.hpp"
#include "troupe/test_api/test_functions.hpp"

namespace troupe::tester {
namespace {

Diagnostics compile_errors(App& app, const std::string& path) {
    if (is_script_object_file(path)) {
        return player::has_script_objects() ? player::check_script_object(app, path, CheckDepth::Syntax)
                                            : Diagnostics{};
    }
    const auto compiled = app.resource<ScriptHost>()->props_of(AssetRef<ScriptAsset>{path});
    // A script that merely lies in the folder may be in a language that this build lacks.
    return compiled || compiled.error().code == "NoLoader" ? Diagnostics{} : Diagnostics{compiled.error()};
}

} // namespace

Diagnostics find_broken_files(const std::filesystem::path& root, const Project& project, const Setup& setup,
                              Reach reach) {
    Diagnostics problems;
    App app{{.threads = 1}};
    player::add_game_modules(app, root, setup);
    apply_project(app, project);
    if (reach == Reach::Prefabs) {
        app.log().on_problem([&](const Diagnostic& problem, std::string_view /*entity*/, std::uint64_t /*count*/) {
            problems.push_back(problem);
        });
        load_prefabs(app);
    } else {
        problems = check_project_files(app, CheckDepth::Full);
        for (const AssetRecord& file : app.resource<AssetServer>()->database().list()) {
            if (file.kind != AssetKind::Script || is_under(file.path, test_api::tests_folder)) continue;
            problems.append_range(compile_errors(app, file.path));
        }
    }
    std::erase_if(problems, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    return problems;
}

} // namespace troupe::tester
