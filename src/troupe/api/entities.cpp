#include "troupe/api/declarations.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/world/scene.hpp"

#include <format>

namespace troupe::api {
namespace {

using script::GroupLanes;
using vm::LaneCall;
using vm::Type;

void dt_in_lanes(LaneCall& call) {
    const vm::Lanes<double> result = call.operand<double>(0);
    const double dt = GroupLanes::of(call).dt();
    vm::for_each_lane([&](std::size_t lane) { result.set(lane, dt); });
}

void entity_in_lanes(LaneCall& call) {
    std::ranges::copy(GroupLanes::of(call).identities().entities, call.operand<Entity>(0).values);
}

void entity_index_in_lanes(LaneCall& call) {
    std::ranges::copy(GroupLanes::of(call).identities().numbers, call.operand<std::int64_t>(0).values);
}

/// Queues `change(scene, entity)`. A name is looked up when its turn comes, so it finds what earlier commands spawned.
template <class Change>
void queue_on(CommandContext& context, std::string_view function, Who who, std::size_t held_bytes, Change change) {
    if (const auto* name = std::get_if<std::string>(&who.target)) held_bytes += name->size();
    context.queue(
        [function, who = std::move(who), change = std::move(change)](App& app) -> std::expected<void, std::string> {
            Scene& scene = app.scene();
            const std::expected<Entity, std::string> entity = who.find_in(scene);
            if (!entity) return std::unexpected{std::format("{}: {}", function, entity.error())};
            const Scene::Result<void> done = change(scene, *entity);
            if (done) return {};
            const Diagnostic& error = done.error();
            return std::unexpected{
                std::format("{}: {}{}{}", function, error.message, error.hint.empty() ? "" : "; ", error.hint)};
        },
        held_bytes);
}

void despawn(CommandContext& context, Who who) {
    queue_on(context, "despawn", std::move(who), 0, [](Scene& scene, Entity entity) -> Scene::Result<void> {
        scene.despawn(entity);
        return {};
    });
}

void add_component(CommandContext& context, Who who, std::string_view type) {
    queue_on(context, "add_component", std::move(who), type.size(),
             [type = std::string{type}](Scene& scene, Entity entity) -> Scene::Result<void> {
                 const TypeInfo* info = scene.types().find(type);
                 if (info != nullptr && !info->addable && !scene.has(entity, info->id)) {
                     return std::unexpected{Diagnostic{.message = std::format("`{}` is not addable", type),
                                                       .hint = "give its value with `set_component`"}};
                 }
                 return scene.add_component(entity, type);
             });
}

void set_component(CommandContext& context, Who who, std::string_view type, std::string_view ron) {
    queue_on(context, "set_component", std::move(who), type.size() + ron.size(),
             [type = std::string{type}, ron = std::string{ron}](Scene& scene, Entity entity) -> Scene::Result<void> {
                 const Transform before = *scene.transform(entity);
                 Scene::Result<void> done = scene.set_component(entity, type, ron);
                 if (!is_finite(before) || is_finite(*scene.transform(entity))) return done;
                 scene.set_transform(entity, before);
                 return std::unexpected{Diagnostic{.message = "a transform cannot hold NaN or infinity"}};
             });
}

void remove_component(CommandContext& context, Who who, std::string_view type) {
    queue_on(context, "remove_component", std::move(who), type.size(),
             [type = std::string{type}](Scene& scene, Entity entity) { return scene.remove_component(entity, type); });
}

} // namespace

void declare_entities(ScriptApi& api) {
    api.function("dt", {}, "This frame's length, in seconds.", [](EntityContext& self) { return self.dt(); },
                 {{}, Type::Float, vm::lane_kernels<dt_in_lanes>()});
    api.function("entity", {}, "The entity that the script runs on.", [](EntityContext& self) { return self.entity(); },
                 {{}, Type::Entity, vm::lane_kernels<entity_in_lanes>()});
    api.function("entity_index", {}, "The entity's number in creation order, from 0.",
                 [](EntityContext& self) { return self.entity_index(); },
                 {{}, Type::Int, vm::lane_kernels<entity_index_in_lanes>()});
    api.function("is_alive", {"who"}, "Whether it existed when this pass began. A despawned entity stays dead.",
                 [](const WorldContext& world, const Who& who) { return who.find_in(world.scene()).has_value(); });

    constexpr std::string_view spawns = "Makes a root entity. The handle can be used at once in later commands.";
    api.function("spawn_entity", {}, spawns, [](CommandContext& context) { return context.spawn({}); });
    api.function("spawn_entity", {"name"}, spawns,
                 [](CommandContext& context, ScriptName name) { return context.spawn(std::move(name.text)); });
    api.function("despawn", {"who"}, "Removes an entity and its descendants.", despawn);
    api.function("despawn_self", {}, "Removes this entity and its descendants.",
                 [](CommandContext& context) { context.despawn_self(); });
    api.function("add_component", {"who", "type"}, "Adds a component with default values, if it is addable and absent.",
                 add_component);
    api.function("set_component", {"who", "type", "ron"}, "Makes the RON text the component's whole value.",
                 set_component);
    api.function("remove_component", {"who", "type"}, "Removes a component, if it is there.", remove_component);
}

} // namespace troupe::api
