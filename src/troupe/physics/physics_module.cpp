#include "troupe/physics/physics_module.hpp"

#include "troupe/colliders/collider_module.hpp"
#include "troupe/colliders/rigid_body.hpp"
#include "troupe/physics/checked.hpp"
#include "troupe/physics/physics.hpp"
#include "troupe/physics/read_states.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/prelude.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/action.hpp"

namespace troupe {
namespace {

using physics::Physics;

/// In operations, so that a hook which does nothing else reaches its limit about as soon as an empty loop would.
constexpr std::uint64_t cost_of_a_try = 20;
constexpr std::uint64_t cost_of_a_move = 500;

ScriptActionArguments parts_of(Vec3 v) {
    return {{"x", double{v.x}}, {"y", double{v.y}}, {"z", double{v.z}}};
}

ScriptValue raycast(const WorldContext& world, Vec3 from, Vec3 direction, double distance) {
    const auto* physics = world.resource<Physics>();
    if (physics == nullptr) return {};
    std::uint64_t tried = 0;
    const std::optional<physics::RayHit> hit = physics->raycast(world.entity(), from, direction, distance, tried);
    world.charge((tried + 1) * cost_of_a_try);
    if (!hit) return {};
    return ScriptValue::Map{
        {"entity", hit->entity}, {"point", hit->point}, {"normal", hit->normal}, {"distance", hit->distance}};
}

class PhysicsExtension final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return PhysicsModule::module_name; }

    void declare(ScriptApi& api) override {
        const auto sending = [](const char* action) {
            return [action](CommandContext& context, Vec3 v) {
                context.push_command({.name = action, .args = parts_of(v)});
            };
        };
        api.section("Physics");
        api.function("apply_force", {"v"}, "Pushes this dynamic body for this hook's `dt`: newtons, in world space.",
                     sending("apply_force"));
        api.function("apply_impulse", {"v"}, "Adds to this dynamic body's momentum: newton-seconds, in world space.",
                     sending("apply_impulse"));
        api.function("set_velocity", {"v"}, "Sets the velocity of this dynamic or kinematic body, in metres a second.",
                     sending("set_velocity"));
        api.function("set_linear_velocity", {"v"}, "The same as `set_velocity`, whose action it sends.",
                     sending("set_velocity"));
        api.action<double>("set_gravity_scale", {"scale"}, "Sets this body's `gravity_scale`.");
        api.function("move_controller", {"v"},
                     "Moves by `v` metres in world space, along walls and up steps, with no gravity of its own. It "
                     "sends the action `kinematic_slide`.",
                     [](CommandContext& context, Vec3 v) {
                         context.charge(cost_of_a_move);
                         context.push_command({.name = "kinematic_slide", .args = parts_of(v)});
                     });
        api.function("raycast", {"from", "direction", "distance"},
                     "The nearest solid collider but its own, as `entity`, `point`, `normal` and `distance`; or nil.",
                     raycast);
    }
};

void declare_physics_components(TypeRegistry& types) {
    types.describe<BodyType>("BodyType")
        .variant("Dynamic", BodyType::Dynamic)
        .variant("Static", BodyType::Static)
        .variant("Kinematic", BodyType::Kinematic);
    types.add<RigidBody>("RigidBody")
        .field<&RigidBody::body_type>("body_type")
        .field<&RigidBody::mass>("mass")
        .field<&RigidBody::gravity_scale>("gravity_scale")
        .field<&RigidBody::linear_damping>("linear_damping")
        .field<&RigidBody::angular_damping>("angular_damping")
        .field<&RigidBody::lock_rotation_x>("lock_rotation_x")
        .field<&RigidBody::lock_rotation_y>("lock_rotation_y")
        .field<&RigidBody::lock_rotation_z>("lock_rotation_z")
        .alias("PhysicsBodyData")
        .addable();
    constexpr FieldOptions read_only{.transient = true};
    types.add<PhysicsReadState>("PhysicsReadState")
        .field<&PhysicsReadState::grounded>("grounded", read_only)
        .field<&PhysicsReadState::ground_normal>("ground_normal", read_only)
        .field<&PhysicsReadState::velocity>("velocity", read_only)
        .field<&PhysicsReadState::speed>("speed", read_only);
    types.add<CollisionReadState>("CollisionReadState")
        .field<&CollisionReadState::colliding>("colliding", read_only)
        .field<&CollisionReadState::entered>("entered", read_only)
        .field<&CollisionReadState::exited>("exited", read_only)
        .field<&CollisionReadState::entered_name>("entered_name", read_only)
        .field<&CollisionReadState::exited_name>("exited_name", read_only);
}

/// The arguments `x`, `y` and `z`, of which any but all may be left out. Nothing, with a warning, if they will not do.
std::optional<Vec3> vector_in(const ScriptAction& action, Physics& physics) {
    bool has_any = false;
    bool are_numbers = true;
    const auto part = [&](std::string_view name) {
        const std::optional<double> number = action.get<double>(name);
        has_any = has_any || number;
        are_numbers = are_numbers && (number || !action.args.contains(name));
        return static_cast<float>(number.value_or(0));
    };
    const Vec3 vector{part("x"), part("y"), part("z")};
    if (has_any && are_numbers) return vector;
    physics.refuse(action.target, action.name, "it needs the numbers `x`, `y` and `z`");
    return std::nullopt;
}

void observe_actions(App& app, Physics& physics) {
    const auto observe = [&](std::string_view name, void (Physics::*apply)(Entity, Vec3)) {
        app.observe(name, [&physics, apply](Scene&, const ScriptAction& action) {
            if (const std::optional<Vec3> v = vector_in(action, physics)) (physics.*apply)(action.target, *v);
        });
    };
    observe("apply_force", &Physics::apply_force);
    observe("apply_impulse", &Physics::apply_impulse);
    observe("set_velocity", &Physics::set_velocity);
    app.observe("set_gravity_scale", [&physics](Scene&, const ScriptAction& action) {
        const std::optional<double> scale = action.get<double>("scale");
        if (!scale) return physics.refuse(action.target, action.name, "it needs the number `scale`");
        physics.set_gravity_scale(action.target, static_cast<float>(*scale));
    });
    app.observe("kinematic_slide", [&physics](Scene&, const ScriptAction& action) {
        if (const std::optional<Vec3> v = vector_in(action, physics)) {
            physics.move_controller(action.target, *v, action.get<double>("max_slope"),
                                    action.get<double>("step_height"));
        }
    });
}

} // namespace

void PhysicsModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.add_module<ColliderModule>();
    declare_physics_components(app.types());
    physics::add_component_checks(app);
    app.resource<ScriptExtensions>()->add<PhysicsExtension>();

    auto& physics = app.insert_resource<Physics>(app);
    observe_actions(app, physics);
    script::add_prelude(app, [&physics](App&) { physics.begin_frame(); });
    app.add_system(Schedule::FixedUpdate, [&physics](App&) { physics.step(); });
    app.add_system(Schedule::Last, [&physics](App&) { physics.end_frame(); });
}

} // namespace troupe
