#include "troupe/api/declarations.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/health.hpp"

#include <algorithm>
#include <format>

namespace troupe::api {
namespace {

using script::GroupLanes;
using script::TransformPart;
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

template <TransformPart Part>
Vec3 vector_in(script::PartValue<Part> value) {
    if constexpr (Part == TransformPart::Rotation) {
        return euler_degrees_of(value);
    } else {
        return value;
    }
}

template <TransformPart Part, float Vec3::* Along>
float found(const Transform& transform) {
    return vector_in<Part>(script::part_of<Part>(transform)).*Along;
}

template <TransformPart Part, float Vec3::* Along>
void found_in_lanes(LaneCall& call) {
    const vm::Lanes<double> result = call.operand<double>(0);
    GroupLanes::of(call).read_as_found<Part>(
        [&](std::size_t lane, script::PartValue<Part> value) { result.set(lane, vector_in<Part>(value).*Along); });
}

template <TransformPart Part, float Vec3::* Along>
void declare_found(ScriptApi& api, std::string_view name, std::string_view documentation) {
    api.global(name, documentation, found<Part, Along>,
               {{}, Type::Float, vm::lane_kernels<found_in_lanes<Part, Along>>()});
}

template <TransformPart Part>
void declare_found_vector(ScriptApi& api, std::string_view name, std::string_view what) {
    const auto describe = [&](char axis) { return std::format("The {} along {}, as the hook found it.", what, axis); };
    declare_found<Part, &Vec3::x>(api, std::format("{}_x", name), describe('X'));
    declare_found<Part, &Vec3::y>(api, std::format("{}_y", name), describe('Y'));
    declare_found<Part, &Vec3::z>(api, std::format("{}_z", name), describe('Z'));
}

} // namespace

void declare_context(ScriptApi& api) {
    api.section("Time and the entity");
    const vm::LaneForm dt_lanes{{}, Type::Float, vm::lane_kernels<dt_in_lanes>()};
    const auto dt = [](const GameContext& game) { return game.dt(); };
    constexpr std::string_view dt_means = "This frame's length in seconds; in `fixed_update`, the step's.";
    api.function("dt", {}, dt_means, dt, dt_lanes);
    api.function("entity", {}, "The entity that the script runs on.",
                 [](const EntityContext& self) { return self.entity(); },
                 {{}, Type::Entity, vm::lane_kernels<entity_in_lanes>()});
    api.function("entity_index", {}, "The entity's number in creation order, from 0.",
                 [](const EntityContext& self) { return self.entity_index(); },
                 {{}, Type::Int, vm::lane_kernels<entity_index_in_lanes>()});

    api.global("delta", dt_means, dt, dt_lanes);
    api.global("elapsed", "The seconds since play began, this frame included.",
               [](const GameContext& game) { return game.elapsed(); });
    api.global("self_entity_id", "The entity's id, as an integer that no other entity has.",
               [](const EntityContext& self) { return self.entity().id & ~chosen_id_bit; });
    api.global("self_entity_name", "The entity's name.",
               [](const Node& node) -> std::string_view { return node.name; });
    api.global("self_health", "`Health.current`; 0 without that component.",
               [](const Health& health) { return health.current; });
    api.global("self_max_health", "`Health.max`; 0 without that component.",
               [](const Health& health) { return health.max; });
    api.global("is_colliding", "`CollisionReadState.colliding`, which a physics module keeps; false without it.",
               [](const WorldContext& world) {
                   return world.get(world.entity(), "CollisionReadState.colliding").as_bool().value_or(false);
               });

    using enum TransformPart;
    declare_found_vector<Translation>(api, "position", "translation");
    declare_found<Rotation, &Vec3::x>(api, "rotation_x", "The pitch in degrees, as the hook found it.");
    declare_found<Rotation, &Vec3::y>(api, "rotation_y", "The yaw in degrees, as the hook found it.");
    declare_found<Rotation, &Vec3::z>(api, "rotation_z", "The roll in degrees, as the hook found it.");
    declare_found_vector<Scale>(api, "scale", "scale");
}

} // namespace troupe::api
