#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"
#include "troupe/api/per_pass.hpp"
#include "troupe/api/point_tree.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace troupe::api {
namespace {

/// The entities that have a component, for each that a script has asked about in this pass.
class Owners {
public:
    [[nodiscard]] const std::vector<Entity>& of(const Scene& scene, const TypeInfo& type) {
        const std::scoped_lock lock{listing_};
        const auto [list, is_new] = lists_.try_emplace(&type);
        if (is_new) list->second = scene.entities_with(type.id);
        return list->second;
    }

    void clear() { lists_.clear(); }

private:
    std::mutex listing_;
    std::map<const TypeInfo*, std::vector<Entity>> lists_;
};

std::optional<Entity> find_entity(const GameContext& game, const ScriptName& name) {
    game.charge(further_operations_per_look + (name.text.size() / bytes_per_operation));
    const Entity found = need<SceneNames>(game).scene->find(name.text);
    return found ? std::optional{found} : std::nullopt;
}

std::vector<Entity> find_all(PerPass<Owners>& owners, const WorldContext& world, std::string_view component) {
    const TypeInfo* type = world.scene().types().find_ignoring_case(component);
    Owners* current = owners.get(world, [](Owners& stale) { stale.clear(); });
    if (type == nullptr || current == nullptr) return {};
    const std::vector<Entity>& list = current->of(world.scene(), *type);
    world.charge(list.size());
    return list;
}

std::vector<Entity> entities_near(PerPass<PointTree>& tree, const WorldContext& world, Vec3 centre, float radius) {
    const Scene& scene = world.scene();
    PointTree* current = tree.get(world, [&](PointTree& stale) { stale.fill(scene); });
    if (current == nullptr) return {};
    std::vector<Handle> found;
    const std::size_t tried = current->search(centre, radius, found);
    world.charge((tried / items_per_operation) + found.size());

    std::vector<std::pair<std::uint64_t, Entity>> numbered;
    numbered.reserve(found.size());
    for (const Handle handle : found) numbered.emplace_back(*scene.creation_number(handle), scene.entity_of(handle));
    std::ranges::sort(numbered);
    std::vector<Entity> entities(numbered.size());
    std::ranges::transform(numbered, entities.begin(), [](const auto& each) { return each.second; });
    return entities;
}

std::optional<std::string_view> name_of_entity(const WorldContext& world, const Who& who) {
    const Entity entity = resolve(world.scene(), who);
    return entity ? std::optional{world.scene().name_of(entity)} : std::nullopt;
}

} // namespace

void declare_lookups(ScriptApi& api) {
    api.section("Finding entities");
    api.function("find_entity", {"name"}, "The first entity of that name in creation order, or nil.", find_entity);
    api.function("find_all", {"component:component"}, "The entities that have that component, in creation order.",
                 [owners = std::make_shared<PerPass<Owners>>()](const WorldContext& world, std::string_view component) {
                     return find_all(*owners, world, component);
                 });
    api.function(
        "entities_near", {"v", "radius"},
        "The entities at most `radius` from a point in world space, in creation order; this one too, if it is.",
        [tree = std::make_shared<PerPass<PointTree>>()](const WorldContext& world, Vec3 centre, float radius) {
            return entities_near(*tree, world, centre, radius);
        });
    api.function("name_of", {"who"}, "An entity's name, or nil if it is not alive.", name_of_entity);
    api.function("is_alive", {"who"}, "Whether it existed when this pass began. A despawned entity stays dead.",
                 [](const WorldContext& world, const Who& who) { return resolve(world.scene(), who) != Entity{}; });
}

} // namespace troupe::api
