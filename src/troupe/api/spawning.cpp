#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/prefix_index.hpp"
#include "troupe/base/text.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <memory>
#include <optional>

namespace troupe::api {
namespace {

/// In the order of `Shape`.
constexpr std::array<std::string_view, 7> shape_names{"cube",     "sphere", "plane", "capsule",
                                                      "cylinder", "cone",   "torus"};

std::expected<Shape, std::string> shape_named(std::string_view kind) {
    const auto found = std::ranges::find(shape_names, ascii_lower(kind));
    if (found != shape_names.end()) return static_cast<Shape>(found - shape_names.begin());
    const std::string nearest = did_you_mean(kind, shape_names);
    return refusal({.message = std::format("no primitive named `{}`", kind),
                    .hint = nearest.empty() ? std::format("the kinds are {:n}", shape_names) : nearest});
}

Entity spawn_primitive(CommandContext& context, ScriptName name, std::string_view kind, Vec3 position,
                       std::optional<Vec3> color) {
    const Entity id = context.reserve_entity();
    const std::size_t held_bytes = name.text.size() + kind.size();
    queue_as(context, "spawn_primitive", held_bytes,
             [id, name = std::move(name.text), kind = std::string{kind}, position,
              rgb = color.value_or(Vec3{1, 1, 1})](App& app) -> Outcome {
                 const std::expected<Shape, std::string> shape = shape_named(kind);
                 if (!shape) return std::unexpected{shape.error()};
                 if (!is_finite(position)) return not_finite("a transform");
                 if (!is_finite(rgb)) return not_finite("a colour");
                 const auto made = app.scene().spawn({.name = name, .transform = {.translation = position}, .id = id});
                 if (made) app.scene().insert(id, MeshRenderer{.shape = *shape, .color = {rgb.x, rgb.y, rgb.z, 1}});
                 return outcome_of(made);
             },
             {id});
    return id;
}

// The children take the scene's next ids. Commands apply in one order, so those do not depend on the threads either.
std::optional<Entity> spawn_prefab(CommandContext& context, ScriptName prefab, std::optional<Vec3> position) {
    const Entity id = context.prefabs().find(prefab.text) != nullptr ? context.reserve_entity() : Entity{};
    const std::size_t held_bytes = prefab.text.size();
    // An unknown one is queued too, for its warning.
    queue_as(context, "spawn_prefab", held_bytes,
             [id, prefab = std::move(prefab.text), position](App& app) -> Outcome {
                 if (position && !is_finite(*position)) return not_finite("a transform");
                 const std::expected<Entity, Diagnostic> made = app.prefabs().spawn_child(prefab, {}, id);
                 if (made && position) {
                     app.scene().patch<Transform>(*made,
                                                  [&](Transform& transform) { transform.translation = *position; });
                 }
                 return outcome_of(made);
             },
             {id});
    return id ? std::optional{id} : std::nullopt;
}

void despawn(CommandContext& context, Who who) {
    const auto remove = [](App& app, Entity entity) {
        app.resource<ScriptHost>()->despawn(entity);
        return Outcome{};
    };
    queue_on(context, "despawn", std::move(who), 0, remove, true);
}

void despawn_by_prefix(const std::shared_ptr<PrefixIndex>& index, CommandContext& context, ScriptName prefix) {
    const std::size_t held_bytes = prefix.text.size();
    context.queue(
        [index, prefix = std::move(prefix.text)](App& app) {
            ScriptHost& host = *app.resource<ScriptHost>();
            for (const Entity entity : index->take(app.scene(), prefix)) {
                if (app.scene().is_alive(entity)) host.despawn(entity);
            }
            return Outcome{};
        },
        held_bytes);
}

} // namespace

void declare_spawning(ScriptApi& api) {
    api.section("Spawning");
    api.function("spawn_entity", {"name"}, "Makes a root entity. The handle can be used at once in later commands.",
                 [](CommandContext& context, std::optional<ScriptName> name) {
                     return context.spawn(name ? std::move(name->text) : std::string{});
                 });
    std::string kind = "kind";
    for (const std::string_view shape : shape_names)
        kind.append(shape == shape_names.front() ? ":" : "|").append(shape);
    api.function("spawn_primitive", {"name", kind, "v", "color"},
                 "Makes a root mesh at `v`: a `cube`, `sphere`, `cylinder`, `plane`, `cone`, `torus` or `capsule`.",
                 spawn_primitive);
    api.function("spawn_prefab", {"prefab:prefab", "v"},
                 "Makes a root from a prefab, with its children, at `v` if that is given; nil and a warning for an "
                 "unknown one.",
                 spawn_prefab);
    api.function("despawn", {"who"}, "Removes an entity and its descendants.", despawn);
    api.function("despawn_self", {}, "Removes this entity and its descendants.",
                 [](CommandContext& context) { context.despawn_self(); });
    api.function("despawn_by_prefix", {"text"},
                 "Removes each entity whose name starts with `text`, and its descendants.",
                 [index = std::make_shared<PrefixIndex>()](CommandContext& context, ScriptName prefix) {
                     despawn_by_prefix(index, context, std::move(prefix));
                 });
}

} // namespace troupe::api
