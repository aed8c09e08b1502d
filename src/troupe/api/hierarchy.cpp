#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/per_pass.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/own_handle.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/world/parent_spaces.hpp"
#include "troupe/world/scene_state.hpp"

#include <array>
#include <format>
#include <memory>
#include <optional>
#include <utility>

namespace troupe::api {
namespace {

using Edit = void (*)(Transform&, Vec3);

void move_to(Transform& transform, Vec3 position) {
    transform.translation = position;
}

void turn_to(Transform& transform, Vec3 degrees) {
    transform.rotation = from_euler(degrees);
}

void move_by(Transform& transform, Vec3 offset) {
    transform.translation = transform.translation + offset;
}

Outcome apply_edit(Scene& scene, Entity entity, Edit edit, Vec3 given) {
    Transform transform = *scene.transform(entity);
    edit(transform, given);
    return place(scene, entity, transform);
}

void declare_parent_edit(ScriptApi& api, std::string_view name, std::string_view documentation, Edit edit) {
    api.function(name, {"v"}, documentation, [name, edit](CommandContext& context, Vec3 given) {
        queue_as(context, name, 0, [self = context.entity(), edit, given](App& app) {
            const Entity parent = app.scene().parent_of(self);
            return parent ? apply_edit(app.scene(), parent, edit, given) : Outcome{};
        });
    });
}

std::unexpected<std::string> no_descendant(const Scene& scene, Entity root, std::string_view name) {
    return std::unexpected{std::format("`{}` has no descendant named `{}`", scene.name_of(root), name)};
}

void declare_child_edit(ScriptApi& api, std::string_view name, std::string_view documentation, Edit edit) {
    api.function(name, {"name", "v"}, documentation,
                 [name, edit](CommandContext& context, ScriptName child, Vec3 given) {
                     const std::size_t held_bytes = child.text.size();
                     queue_on_self(context, name, held_bytes,
                                   [child = std::move(child.text), edit, given](App& app, Entity self) -> Outcome {
                                       const Entity found = app.scene().find_under(self, child);
                                       if (!found) return no_descendant(app.scene(), self, child);
                                       return apply_edit(app.scene(), found, edit, given);
                                   });
                 });
}

using Spaces = PerPass<ParentSpaces>;

Vec3 to_world(Spaces& spaces, const WorldContext& world, Handle handle, Vec3 translation) {
    ParentSpaces* current = spaces.get(world, [](ParentSpaces& stale) { stale.forget(); });
    const ParentSpace parent =
        current != nullptr ? current->of(world.scene(), handle) : ParentSpaces{}.of(world.scene(), handle);
    world.charge(parent.ancestors);
    return parent.space.to_world(translation);
}

Vec3 own_world_position(Spaces& spaces, const WorldContext& world) {
    return to_world(spaces, world, script::own_handle(world), world.transform().translation);
}

/// It leaves deep entities to the function above, which remembers their ancestors.
void own_world_position_in_lanes(vm::LaneHost& host, std::span<const vm::Value> /*arguments*/, vm::Mask& rows,
                                 std::span<vm::Value> answers) {
    script::GroupLanes& group = script::GroupLanes::of(host);
    const detail::Hierarchy& tree = detail::SceneState::of(group.scene()).tree;
    std::array<Vec3, vm::lane_count> translations;
    group.read<script::TransformPart::Translation>([&](std::size_t lane, Vec3 value) { translations[lane] = value; });
    // Neighbours mostly have one parent, or none.
    Handle parent = Handle::Null;
    std::optional<ParentSpace> given = ParentSpace{};
    vm::for_each_row(vm::Mask{rows}, [&](std::size_t row) {
        const Handle handle = group.handles()[row];
        const Handle above = tree.parent_of(handle);
        if (std::exchange(parent, above) != above) given = shallow_parent_space(group.scene(), handle);
        if (!given) return;
        answers[row] = vm::Value::vec3(given->space.to_world(translations[row]));
        rows[row] = 0;
    });
}

std::optional<Vec3> world_position(Spaces& spaces, const WorldContext& world, const Who& who) {
    const Handle handle = world.scene().handle_of(resolve(world.scene(), who));
    if (handle == Handle::Null) return std::nullopt;
    if (script::is_own(world, handle)) return own_world_position(spaces, world);
    return to_world(spaces, world, handle, detail::SceneState::of(world.scene()).transform_of(handle).translation);
}

std::optional<Entity> parent_of(const WorldContext& world, const Who& who) {
    const Entity parent = world.scene().parent_of(resolve(world.scene(), who));
    return parent ? std::optional{parent} : std::nullopt;
}

std::vector<Entity> children_of(const WorldContext& world, const Who& who) {
    std::vector<Entity> children = world.scene().children_of(resolve(world.scene(), who));
    world.charge(children.size() / items_per_operation);
    return children;
}

void set_parent(CommandContext& context, Who who, std::optional<Who> parent) {
    const std::size_t held_bytes = parent ? parent->bytes() : 0;
    queue_on(context, "set_parent", std::move(who), held_bytes,
             [parent = std::move(parent)](App& app, Entity child) -> Outcome {
                 const std::expected<Entity, std::string> above = parent ? parent->find_in(app.scene()) : Entity{};
                 if (!above) return std::unexpected{"the parent is missing: " + above.error()};
                 return outcome_of(app.scene().set_parent(child, *above));
             });
}

Handle own_parent(const WorldContext& world) {
    return detail::SceneState::of(world.scene()).tree.parent_of(script::own_handle(world));
}

template <float Vec3::* Part>
float parent_position(const WorldContext& world) {
    const Handle parent = own_parent(world);
    return parent != Handle::Null ? detail::SceneState::of(world.scene()).transform_of(parent).translation.*Part : 0;
}

} // namespace

void declare_hierarchy(ScriptApi& api) {
    api.section("Hierarchy");
    declare_parent_edit(api, "parent_set_position", "Sets the parent's translation, if there is a parent.", move_to);
    declare_parent_edit(api, "parent_set_rotation", "Sets the parent's orientation in Euler degrees, if there is one.",
                        turn_to);
    declare_parent_edit(api, "parent_translate", "Adds to the parent's translation, if there is a parent.", move_by);
    declare_child_edit(api, "set_child_position", "Sets the translation of the shallowest descendant of that name.",
                       move_to);
    declare_child_edit(api, "set_child_rotation",
                       "Sets the orientation of the shallowest descendant of that name, in Euler degrees.", turn_to);
    declare_child_edit(api, "child_translate", "Adds to the translation of the shallowest descendant of that name.",
                       move_by);
    const auto spaces = std::make_shared<Spaces>();
    // Not an optional parameter, or a look-up that found nothing would stand for this entity.
    api.function("world_position", {}, "Where this entity is in world space, with its edits.",
                 [spaces](const WorldContext& world) { return own_world_position(*spaces, world); },
                 {.shortcut = own_world_position_in_lanes});
    api.function("world_position", {"who"}, "Where an entity is in world space, or nil if it is not alive.",
                 [spaces](const WorldContext& world, const Who& who) { return world_position(*spaces, world, who); });
    api.function("parent_of", {"who"}, "An entity's parent, or nil if it has none.", parent_of);
    api.function("children_of", {"who"}, "An entity's children, in order.", children_of);
    api.function("set_parent", {"who", "parent"},
                 "Makes it the last child of `parent`, or a root for nil. It keeps its local transform; a cycle is "
                 "refused.",
                 set_parent);

    api.global("has_parent", "Whether this entity has a parent.",
               [](const WorldContext& world) { return own_parent(world) != Handle::Null; });
    api.global("parent_position_x", "The parent's local translation along X; 0 without one.",
               parent_position<&Vec3::x>);
    api.global("parent_position_y", "The parent's local translation along Y; 0 without one.",
               parent_position<&Vec3::y>);
    api.global("parent_position_z", "The parent's local translation along Z; 0 without one.",
               parent_position<&Vec3::z>);
}

} // namespace troupe::api
