#include "troupe/tester/test_files.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/player/target.hpp"
#include "troupe/test_api/test_functions.hpp"

#include <format>

namespace troupe::tester {

std::expected<TestFiles, Diagnostic> find_test_files(const std::filesystem::path& path) {
    using Kind = player::Target::Kind;
    using test_api::tests_folder;
    std::expected<player::Target, Diagnostic> target = player::find_target(path);
    if (!target) return std::unexpected{std::move(target.error())};
    // With no project.ron to mark it, the project is the folder that holds the tests' own.
    if (target->root.filename() == tests_folder && !has_project_file(target->root)) {
        target->root = target->root.parent_path();
        target->path = target->path.empty() ? std::string{tests_folder} : join_path(tests_folder, target->path);
    }

    TestFiles files{.root = target->root};
    if (const std::string language = extension_of(target->path);
        target->kind == Kind::Script && (language == "rhai" || language == "lua")) {
        files.paths = {target->path};
        return files;
    }
    if (target->kind != Kind::Folder && target->kind != Kind::ProjectFile) {
        return std::unexpected{Diagnostic{.code = "UnknownFileKind",
                                          .message = std::format("`{}` cannot hold tests", path.string()),
                                          .hint = "give a project's folder, or a `.rhai` or `.lua` file"}};
    }
    files.is_whole = !is_under(target->path, tests_folder);
    for (AssetRecord& file : AssetDatabase{files.root}.list(files.is_whole ? tests_folder : target->path)) {
        if (test_api::is_test_file(file.path)) files.paths.push_back(std::move(file.path));
    }
    return files;
}

} // namespace troupe::tester
