#include "troupe/assets/project.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/input_names.hpp"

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
    types.describe<Project::Axis>("Axis")
        .field<&Project::Axis::left>("left")
        .field<&Project::Axis::right>("right")
        .field<&Project::Axis::down>("down")
        .field<&Project::Axis::up>("up")
        .field<&Project::Axis::x>("x")
        .field<&Project::Axis::y>("y");
    return types.describe<ProjectFile>("Project")
        .field<&ProjectFile::version>("version")
        .field<&ProjectFile::name>("name")
        .field<&ProjectFile::scene_reference>("main_scene")
        .field<&ProjectFile::reload>("reload")
        .field<&ProjectFile::resolution>("resolution")
        .field<&ProjectFile::buttons>("buttons")
        .field<&ProjectFile::axes>("axes")
        .field<&ProjectFile::limits>("limits")
        .info();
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

void check_resolution(Project& project, Document& document, Diagnostics& problems) {
    if (project.resolution[0] > 0 && project.resolution[1] > 0) return;
    project.resolution = Project{}.resolution;
    const ron::Value* given = document.root.find("resolution");
    problems.push_back(document.file->error(given != nullptr ? given->span() : Span{}, Phase::Load, "BadValue",
                                            "`resolution` must be at least 1 by 1"));
}

/// What has the wrong form has been reported already.
void check_input_names(Document& document, Diagnostics& problems) {
    const auto entries_of = [&](std::string_view field) {
        ron::Value* given = document.root.find(field);
        return given != nullptr ? without_some(*given).entries() : std::span<ron::Entry>{};
    };
    const auto report = [&](const ron::Value& name, std::string_view kind, std::string hint) {
        problems.push_back(document.file->error(name.span(), Phase::Load, "UnknownInput",
                                                std::format("no {} named `{}`", kind, name.text()), std::move(hint)));
    };
    const auto check_buttons = [&](ron::Value& list) {
        for (const ron::Value& name : without_some(list).items()) {
            if (!name.as_string() || InputButton::named(name.text())) continue;
            report(name, "key or button", InputButton::suggest(name.text()));
        }
    };
    for (ron::Entry& button : entries_of("buttons")) check_buttons(button.value);
    for (ron::Entry& axis : entries_of("axes")) {
        for (auto& [field, value] : without_some(axis.value).entries()) {
            check_buttons(value);
            const std::string_view name = value.as_string().value_or("");
            const bool is_stick = field.text() == "x" || field.text() == "y";
            if (is_stick && !name.empty() && !gamepad_axis_named(name)) {
                report(value, "gamepad axis", suggest_gamepad_axis(name));
            }
        }
    }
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
    project.main_scene = spelling_in(database.root(), project.main_scene);
    if (has_project_file(database.root())) {
        std::expected<Document, Diagnostic> document =
            read_document(database, project_file_in(database.root()), Limits{});
        if (!document) return std::unexpected{std::move(document.error())};
        TypeRegistry types;
        for (const ReadProblem& problem : describe_project_file(types).read(&project, document->root)) {
            problems.push_back(problem.locate(*document->file));
        }
        resolve_main_scene(project, database, *document->file, problems);
        cap_entity_limit(project.limits, *document, problems);
        check_resolution(project, *document, problems);
        check_input_names(*document, problems);
    }
    return static_cast<const Project&>(project);
}

} // namespace troupe
