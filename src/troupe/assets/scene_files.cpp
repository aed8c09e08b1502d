#include "troupe/assets/scene_files.hpp"

#include "troupe/assets/entity_reader.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/base/log.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/blueprint.hpp"
#include "troupe/world/progress.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <utility>

namespace troupe {
namespace {

/// Whether a spawn failed through a fault of that entity alone, so that the rest of the scene can still load.
bool is_skippable(const Diagnostic& failure) {
    return failure.code == "UnknownPrefab" || failure.code == "PrefabCycle";
}

std::expected<Document, Diagnostic> read_scene(App& app, std::string_view path) {
    const AssetDatabase& database = database_of(app);
    std::error_code unknown;
    const std::uintmax_t bytes =
        std::filesystem::file_size(database.root() / database.normalise(path).value_or(""), unknown);
    report_progress(app, {ProgressStep::Kind::ReadScene, path, unknown ? 0 : bytes});
    return read_document(database, path, app.limits());
}

using TakeEntity = FunctionRef<std::expected<void, Diagnostic>(Prefab& description)>;

/// Hands over the topmost entities one at a time, until `take` fails.
std::expected<void, Diagnostic> read_entities(Document& document, App& app, TakeEntity take) {
    Diagnostics problems;
    EntityReader reader{document, problems};
    const std::expected<std::span<ron::Value>, Diagnostic> values = reader.scene_entities();
    if (!values) return std::unexpected{values.error()};

    const auto report_problems = [&] {
        for (const Diagnostic& problem : std::exchange(problems, {})) app.log().report(problem);
    };
    report_problems();
    report_progress(app, {ProgressStep::Kind::CountEntities, document.file->name(), values->size()});
    for (ron::Value& value : *values) {
        std::optional<Prefab> description = reader.read_entity(value);
        report_problems();
        if (!description) continue;
        if (std::expected<void, Diagnostic> taken = take(*description); !taken) return taken;
    }
    return {};
}

/// Spawns the entities of one file. If one fails, those before it are despawned.
class SceneSpawner {
public:
    SceneSpawner(App& app, const SourceFile& file) : app_(app), file_(file), known_(prefab_folder_of(app).problems()) {}

    std::expected<void, Diagnostic> operator()(const Prefab& description) {
        report_progress(app_, {ProgressStep::Kind::MakeEntity});
        std::expected<Entity, Diagnostic> entity = app_.prefabs().instantiate(description);
        if (entity) {
            spawned_.push_back(*entity);
            return {};
        }
        Diagnostic failure = placed_at(std::move(entity.error()), file_, description.origin.span);
        if (!is_skippable(failure)) {
            for (const Entity root : spawned_) app_.scene().despawn(root);
            return std::unexpected{std::move(failure)};
        }
        if (known_.add(failure)) app_.log().report(failure);
        return {};
    }

private:
    App& app_;
    const SourceFile& file_;
    /// Every instance of a broken prefab fails with the prefab's own problem.
    ProblemList known_;
    std::vector<Entity> spawned_;
};

/// The failure that a `SceneSpawner` would end in, on an empty scene.
std::expected<void, Diagnostic> check_spawning(const App& app, const SourceFile& file,
                                               std::span<const Prefab> descriptions) {
    const auto told_later = [](const Diagnostic& /*problem*/, const Origin& /*origin*/, std::string_view /*entity*/) {};
    detail::BlueprintCache cache;
    const Scene& scene = app.scene();
    std::uint64_t count = 0;
    for (const Prefab& description : descriptions) {
        const detail::BlueprintResult built =
            detail::BlueprintBuilder{app.prefabs(), scene, cache, told_later}.build(description);
        if (!built && is_skippable(built.error())) continue;
        if (!built) return std::unexpected{placed_at(built.error(), file, description.origin.span)};
        count += (*built)->entity_count;
        if (count <= scene.size()) continue;
        if (const Scene::Result<void> room = scene.check_room(count - scene.size()); !room) {
            return std::unexpected{placed_at(room.error(), file, description.origin.span)};
        }
    }
    return {};
}

} // namespace

void load_prefabs(App& app) {
    prefab_folder_of(app).update_and_report(app);
}

std::expected<void, Diagnostic> load_scene(App& app, std::string_view path) {
    std::expected<Document, Diagnostic> document = read_scene(app, path);
    if (!document) return std::unexpected{std::move(document.error())};
    return spawn_entities(app, *document);
}

std::expected<void, Diagnostic> spawn_entities(App& app, Document& document) {
    SceneSpawner spawn{app, *document.file};
    return read_entities(document, app, [&](const Prefab& description) { return spawn(description); });
}

std::expected<void, Diagnostic> replace_scene(App& app, std::string_view path, FunctionRef<void()> clear) {
    std::expected<Document, Diagnostic> document = read_scene(app, path);
    if (!document) return std::unexpected{std::move(document.error())};
    const SourceFile& file = *document->file;
    // A prefab or the project's file would pass for a scene with nothing in it.
    if (kind_of(file.name()) != AssetKind::Scene) {
        return std::unexpected{Diagnostic{
            .code = "NotAScene", .message = std::format("`{}` is not a scene", file.name()), .file = file.name()}};
    }
    std::vector<Prefab> descriptions;
    const auto keep = [&](Prefab& description) -> std::expected<void, Diagnostic> {
        descriptions.push_back(std::move(description));
        return {};
    };
    if (auto read = read_entities(*document, app, keep); !read) return read;
    if (auto fits = check_spawning(app, file, descriptions); !fits) return fits;

    clear();
    SceneSpawner spawn{app, file};
    for (const Prefab& description : descriptions) {
        if (auto spawned = spawn(description); !spawned) return spawned;
    }
    return {};
}

} // namespace troupe
