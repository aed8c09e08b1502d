#include "troupe/assets/project.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <format>

namespace troupe {
namespace {

namespace fs = std::filesystem;

struct ProjectFile : Project {
    std::uint64_t version = format_version;
    /// Stands in for `main_scene`, which may have a uid.
    ron::Value scene_reference = ron::Value::none();
};

const TypeInfo& describe_project_file(TypeRegistry& types) {
    types.describe<Project::Reload>("Reload")
        .variant("Restart", Project::Reload::Restart)
        .variant("Keep", Project::Reload::Keep);
    types.describe<Limits>("Limits")
        .field<&Limits::operations>("operations")
        .field<&Limits::call_depth>("call_depth")
        .field<&Limits::nesting>("nesting")
        .field<&Limits::value_bytes>("value_bytes")
        .field<&Limits::heap_bytes>("heap_bytes")
        .field<&Limits::heap_bytes_per_instance>("heap_bytes_per_instance")
        .field<&Limits::commands>("commands")
        .field<&Limits::waits>("waits")
        .field<&Limits::timers>("timers")
        .field<&Limits::entities>("entities")
        .field<&Limits::script_bytes>("script_bytes")
        .field<&Limits::scene_bytes>("scene_bytes");
    return types.describe<ProjectFile>("Project")
        .field<&ProjectFile::version>("version")
        .field<&ProjectFile::name>("name")
        .field<&ProjectFile::scene_reference>("main_scene")
        .field<&ProjectFile::reload>("reload")
        .field<&ProjectFile::resolution>("resolution")
        .field<&ProjectFile::buttons>("buttons")
        .field<&ProjectFile::limits>("limits")
        .info();
}

bool has_project_file(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / project_file_name, error);
}

void resolve_main_scene(ProjectFile& project, AssetDatabase& database, const SourceFile& file, Diagnostics& problems) {
    const ron::Value& written = without_some(project.scene_reference);
    const std::expected<UntypedAssetRef, std::string> scene = parse_asset_ref(written);
    if (!scene) {
        problems.push_back(file.error(written.span(), Phase::Load, "BadValue", scene.error()));
    } else if (!scene->empty()) {
        project.main_scene = current_path(database, *scene);
    }
}

void cap_entity_limit(Limits& limits, Document& document, Diagnostics& problems) {
    constexpr std::uint64_t most_entities = Limits{}.entities;
    if (limits.entities <= most_entities) return;
    limits.entities = most_entities;
    const ron::Value* given = document.root.find("limits");
    if (given != nullptr && given->find("entities") != nullptr) given = given->find("entities");
    problems.push_back(document.file->error(given != nullptr ? given->span() : Span{}, Phase::Load, "BadValue",
                                            std::format("`limits.entities` can be at most {}", most_entities)));
}

} // namespace

fs::path find_project_root(const fs::path& path) {
    const fs::path full = absolute_path(path);
    std::error_code error;
    fs::path own_folder = fs::is_directory(full, error) ? full : full.parent_path();
    for (fs::path folder = own_folder;; folder = folder.parent_path()) {
        if (has_project_file(folder)) return folder;
        if (!folder.has_relative_path()) return own_folder;
    }
}

std::expected<Project, Diagnostic> load_project(const fs::path& root, Diagnostics& problems) {
    AssetDatabase database{root};
    ProjectFile project;
    project.name = database.root().filename().string();
    if (has_project_file(database.root())) {
        std::expected<Document, Diagnostic> document = read_document(database, project_file_name, Limits{});
        if (!document) return std::unexpected{std::move(document.error())};
        TypeRegistry types;
        for (const ReadProblem& problem : describe_project_file(types).read(&project, document->root)) {
            problems.push_back(problem.locate(*document->file));
        }
        resolve_main_scene(project, database, *document->file, problems);
        cap_entity_limit(project.limits, *document, problems);
    }
    return static_cast<const Project&>(project);
}

} // namespace troupe
