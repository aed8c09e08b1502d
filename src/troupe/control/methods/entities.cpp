#include "troupe/control/methods/entities.hpp"

#include "troupe/base/parse_number.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/player/report.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <format>

namespace troupe::control {
namespace {

/// A string, since JavaScript's numbers cannot hold every id. A shell would take `#` for a comment.
std::string id_text(Entity entity) {
    return std::format("@{}", entity.id);
}

Entity entity_with_id(std::string_view text) {
    return {text.starts_with('@') ? parse_number<std::uint64_t>(text.substr(1)).value_or(0) : 0};
}

} // namespace

std::vector<Entity> entities_named(const Scene& scene, std::string_view name) {
    std::vector<Entity> found = scene.entities();
    std::erase_if(found, [&](Entity entity) { return scene.name_of(entity) != name; });
    if (!found.empty()) return found;
    if (const Entity entity = entity_with_id(name); scene.is_alive(entity)) return {entity};

    constexpr std::size_t most_compared = 10'000;
    std::vector<std::string_view> names;
    for (const Entity entity : scene.entities(most_compared)) names.push_back(scene.name_of(entity));
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    throw Failure{ErrorCode::InvalidParams, no_such("entity", name, names)};
}

Entity entity_named(const Scene& scene, std::string_view name) {
    const std::vector<Entity> found = entities_named(scene, name);
    if (found.size() == 1) return found.front();
    throw Failure{ErrorCode::InvalidParams,
                  std::format("{} entities are named {}; give the `id` of one, such as `{}` or `{}`", found.size(),
                              in_backquotes(name), id_text(found[0]), id_text(found[1]))};
}

const TypeInfo& component_named(const Scene& scene, std::string_view name) {
    if (const TypeInfo* type = scene.types().find_ignoring_case(name)) return *type;
    const std::string hint = scene.types().suggest(name.substr(0, 200));
    throw Failure{ErrorCode::InvalidParams, std::format("no component named {}; {}", in_backquotes(name),
                                                        hint.empty() ? "`troupe api` lists them" : hint)};
}

void write_entity_members(JsonWriter& json, const App& app, Entity entity) {
    json.key("id").string(id_text(entity));
    player::write_entity_fields(json, app, entity);
}

} // namespace troupe::control
