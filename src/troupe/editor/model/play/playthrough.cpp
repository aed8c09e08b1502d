#include "troupe/editor/model/play/playthrough.hpp"

#include "troupe/api/scene_loader.hpp"
#include "troupe/assets/entity_reader.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/progress.hpp"

#include <ranges>

namespace troupe::editor::model {
namespace {

Outcome<> fill_from_text(App& app, const std::string& name, std::string text) {
    app.resource<SceneLoader>()->loaded = {name, text.size()};
    report_progress(app, {ProgressStep::Kind::ReadScene, name, text.size()});
    Document document{std::make_shared<const SourceFile>(name, std::move(text))};
    Outcome<ron::Value> root = ron::parse(*document.file, app.limits());
    if (!root) return std::unexpected{std::move(root.error())};
    document.root = std::move(*root);
    if (kind_of(name) != AssetKind::Prefab) return spawn_entities(app, document);
    Diagnostics shown_in_the_editor;
    return app.prefabs().instantiate(EntityReader{document, shown_in_the_editor}.read_prefab()).transform([](Entity) {
    });
}

} // namespace

Playthrough::Playthrough(std::unique_ptr<App> app) : app_(std::move(app)), edits_(*app_) {}

Playthrough::~Playthrough() = default;

Outcome<std::unique_ptr<Playthrough>> Playthrough::start(const WorldSetup& setup, const std::string& name,
                                                         std::string text, std::span<const Entity> sources) {
    auto game = std::make_unique<Playthrough>(make_world(setup, true));
    if (Outcome<> filled = fill_from_text(game->app(), name, std::move(text)); !filled) {
        return std::unexpected{std::move(filled.error())};
    }
    const std::vector<Entity> playing = game->app().scene().entities();
    // The editor keeps the last good form of a prefab that has broken, and a new world has none.
    if (playing.size() != sources.size()) return game;
    game->counterparts_.reserve(2 * sources.size());
    for (const auto [source, player] : std::views::zip(sources, playing)) {
        game->counterparts_.emplace(source, player);
        game->counterparts_.emplace(player, source);
    }
    return game;
}

std::vector<Entity> Playthrough::counterparts_of(std::span<const Entity> entities) const {
    std::vector<Entity> found;
    for (const Entity entity : entities) {
        if (const auto pair = counterparts_.find(entity); pair != counterparts_.end()) found.push_back(pair->second);
    }
    return found;
}

} // namespace troupe::editor::model
