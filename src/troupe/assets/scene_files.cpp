#include "troupe/assets/scene_files.hpp"

#include "troupe/assets/entity_reader.hpp"
#include "troupe/assets/prefab_folder.hpp"
#include "troupe/base/log.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <utility>

namespace troupe {
namespace {

/// Whether a spawn failed through a fault of that entity alone, so that the rest of the scene can still load.
bool is_skippable(const Diagnostic& failure) {
    return failure.code == "UnknownPrefab" || failure.code == "PrefabCycle";
}

} // namespace

void load_prefabs(App& app) {
    prefab_folder_of(app).update_and_report(app);
}

std::expected<void, Diagnostic> load_scene(App& app, std::string_view path) {
    std::expected<Document, Diagnostic> document = read_document(database_of(app), path, app.limits());
    if (!document) return std::unexpected{std::move(document.error())};
    Diagnostics problems;
    EntityReader reader{*document, problems};
    const std::expected<std::span<ron::Value>, Diagnostic> values = reader.scene_entities();
    if (!values) return std::unexpected{values.error()};

    const auto report_problems = [&] {
        for (const Diagnostic& problem : std::exchange(problems, {})) app.log().report(problem);
    };
    report_problems();
    std::vector<Entity> spawned;
    // Every instance of a broken prefab fails with the prefab's own problem.
    ProblemList known = prefab_folder_of(app).problems();
    for (ron::Value& value : *values) {
        const std::optional<Prefab> description = reader.read_entity(value);
        report_problems();
        if (!description) continue;
        std::expected<Entity, Diagnostic> entity = app.prefabs().instantiate(*description);
        if (entity) {
            spawned.push_back(*entity);
            continue;
        }
        Diagnostic failure = placed_at(std::move(entity.error()), *document->file, description->origin.span);
        if (!is_skippable(failure)) {
            for (const Entity root : spawned) app.scene().despawn(root);
            return std::unexpected{std::move(failure)};
        }
        if (known.add(failure)) app.log().report(failure);
    }
    return {};
}

} // namespace troupe
