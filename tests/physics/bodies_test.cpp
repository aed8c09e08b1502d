#include "physics/physics_game.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <limits>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
const Collider ball{Collider::Sphere{0.5F}};
const RigidBody weightless{.gravity_scale = 0};

class Bodies : public ::testing::Test, public PhysicsGame {};

TEST(DroppedBodies, RestAtTheirHalfHeightOnBoxesAndMeshes) {
    for (const bool is_mesh : {false, true}) {
        PhysicsGame game;
        is_mesh ? game.add_mesh(Shape::Plane, {.scale = {60, 1, 60}}) : game.add_floor();
        const Entity hull = game.add_mesh(Shape::Cylinder, {.translation = {9, 4, 0}, .scale = {2, 1, 2}});
        game.scene().insert(hull, RigidBody{});
        const std::vector<std::pair<Entity, Vec3>> resting{
            {game.add_body("Box", {{0, 5, 0}}), {0, 0.5F, 0}},
            {game.add_body("Ball", {{3, 40, 0}}, ball), {3, 0.5F, 0}},
            {game.add_body("Capsule", {{6, 3, 0}}, {Collider::Capsule{}}), {6, 1, 0}},
            {game.add_body("Scaled", {.translation = {-5, 5, 0}, .scale = {2, 3, 2}}), {-5, 1.5F, 0}},
            {game.add_body("Tiny", {{-9, 5, 0}}, {Collider::Box{{0.02F, 0.02F, 0.02F}}}), {-9, 0.02F, 0}},
            {hull, {9, 0.5F, 0}}};
        for (int frame = 0; frame < 400; ++frame) {
            game.step();
            for (const auto& [entity, at] : resting)
                ASSERT_GT(game.position(entity).y, at.y - 0.02F) << frame << game.scene().name_of(entity);
        }
        for (const auto& [entity, at] : resting) {
            SCOPED_TRACE(std::format("{} on a mesh: {}", game.scene().name_of(entity), is_mesh));
            EXPECT_NEAR(game.position(entity).y, at.y, 0.002);
            EXPECT_TRUE(is_near(game.position(entity), at, 0.1F));
            EXPECT_LT(game.state(entity).speed, 0.01);
            EXPECT_TRUE(game.state(entity).grounded);
        }
        EXPECT_THAT(game.warnings(), IsEmpty());
    }
}

TEST(Hopping, EveryHopIsAsHighAsTheImpulseSaysInBothLanguages) {
    const std::vector<std::pair<std::string, std::string>> scripts{
        {"hop.rhai", R"(fn update() { if get("PhysicsReadState.grounded") { apply_impulse(0, 8, 0); } })"},
        {"hop.lua", R"(function on_update() if get("PhysicsReadState.grounded") then apply_impulse(0, 8, 0) end end)"}};
    for (const auto& [path, source] : scripts) {
        for (const double dt : {1.0 / 60, 1.0 / 144, 1.0 / 30}) {
            for (const Collider& collider : {Collider{}, ball}) {
                SCOPED_TRACE(std::format("{}, dt {}, shape {}", path, dt, collider.shape.index()));
                PhysicsGame game;
                game.app.add_module<LuaModule>();
                game.add_floor();
                const Entity hopper = game.add_body("Hopper", {{0, 1, 0}}, collider);
                game.attach(hopper, path, source);
                std::vector<float> peaks;
                bool was_rising = false;
                while (game.app.time().elapsed < 17) {
                    const float before = game.position(hopper).y;
                    game.step(1, dt);
                    const bool is_rising = game.state(hopper).velocity.y > 0;
                    if (std::exchange(was_rising, is_rising) && !is_rising) peaks.push_back(before - 0.5F);
                }
                EXPECT_EQ(peaks.size(), 10);
                EXPECT_THAT(peaks, ::testing::Each(::testing::FloatNear(8 * 8 / (2 * gravity), 0.02F)));
            }
        }
    }
}

TEST_F(Bodies, FallAndFlyOnTheTrueArc) {
    const Entity stone = add_body("Stone", {}, ball, {.mass = 4});
    const Entity feather = scene().spawn("Feather").value();
    scene().insert(feather, RigidBody{.gravity_scale = 0.5F});
    send(stone, "apply_impulse", {8, 0, 0});
    send(stone, "apply_impulse", {4, 20, 0});
    EXPECT_TRUE(is_near(state(stone).velocity, {3, 5, 0}, 0));
    step(60);
    EXPECT_TRUE(is_near(position(stone), {3, 5 - (gravity / 2), 0}, 1e-4F));
    EXPECT_TRUE(is_near(position(feather), {0, -gravity / 4, 0}, 1e-4F));
}

TEST(Forces, HoldABodyUpAtAnyFrameRate) {
    for (const char* hook : {"update", "fixed_update"}) {
        for (const int rate : {5, 10, 30, 60, 240}) {
            PhysicsGame game;
            const Entity drone = game.add_body("Drone", {}, ball, {.mass = 2});
            game.attach(drone, "a.rhai", std::format("fn {}() {{ apply_force(2, 19.62, 0); }}", hook));
            game.step(rate, 1.0 / rate);
            const Vec3 before = game.state(drone).velocity;
            game.step(rate, 1.0 / rate);
            const float stepped = std::min(static_cast<float>(rate * Time::max_fixed_steps) / 60, 1.0F);
            EXPECT_TRUE(is_near(game.state(drone).velocity - before, {stepped, 0, 0}, 1e-3F)) << hook << rate;
        }
    }
}

TEST_F(Bodies, DampingSlowsThemAndSleepDoesNot) {
    const Entity damped = add_body("Damped", {}, ball, {.gravity_scale = 0, .linear_damping = 2});
    const Entity drifter = add_body("Drifter", {{0, 5, 0}}, ball, weightless);
    send(damped, "set_velocity", {1, 0, 0});
    send(drifter, "set_velocity", {0.01F, 0, 0});
    step(60);
    EXPECT_NEAR(state(damped).speed, std::exp(-2.0), 0.01);
    step(540);
    EXPECT_NEAR(position(drifter).x, 0.1, 1e-4);
}

TEST_F(Bodies, FrictionStopsThemAndRestitutionBouncesThem) {
    add_floor();
    const Entity rough = add_body("Rough", {{0, 0.5F, 0}});
    const Entity icy = add_body("Icy", {{0, 0.5F, 3}}, {.friction = 0});
    const Entity lively = add_body("Lively", {{0, 4.5F, 6}}, {.shape = ball.shape, .restitution = 0.8F});
    const Entity perfect = add_body("Perfect", {{0, 2.5F, 9}}, {.shape = ball.shape, .restitution = 1});
    for (const Entity box : {rough, icy}) send(box, "set_velocity", {4, 0, 0});
    step(60);
    const auto peak_of = [&](Entity entity, int frames) {
        float peak = 0;
        for (; frames > 0; --frames, step()) peak = std::max(peak, position(entity).y - 0.5F);
        return peak;
    };
    EXPECT_NEAR(peak_of(lively, 60), 4 * 0.8 * 0.8, 0.05);
    EXPECT_NEAR(position(rough).x, 4 * 4 / (2 * 0.5 * gravity), 0.06);
    EXPECT_NEAR(position(icy).x, 8, 0.02);
    step(600);
    EXPECT_NEAR(peak_of(perfect, 90), 2, 0.1);
}

TEST_F(Bodies, ALockedAxisDoesNotTurn) {
    add_floor();
    const Transform tilted{{0, 2, 0}, turn({0, 0, 1}, 20)};
    const Entity locked =
        add_body("Locked", tilted, {}, {.lock_rotation_x = true, .lock_rotation_y = true, .lock_rotation_z = true});
    const Entity loose = add_body("Loose", {{0, 2, 5}, tilted.rotation}, {}, {.lock_rotation_y = true});
    step(200);
    EXPECT_EQ(transform(locked).rotation, tilted.rotation);
    EXPECT_TRUE(state(locked).grounded);
    EXPECT_NEAR(position(loose).y, 0.5, 0.005);
}

TEST(Seams, DoNotTripWhatSlidesOrRollsOverThem) {
    for (const bool is_mesh : {false, true}) {
        PhysicsGame game;
        for (int tile = 0; tile < 30; ++tile) {
            const auto x = static_cast<float>(tile);
            is_mesh ? game.add_mesh(Shape::Plane, {.translation = {x, 0, 0}, .scale = {1, 1, 8}})
                    : game.add_block({x, -0.5F, 0}, {0.5F, 0.5F, 4});
        }
        const std::vector sliders{game.add_body("Box", {{0, 0.5F, 2}}, {.friction = 0}),
                                  game.add_body("Ball", {{0, 0.5F, -2}}, {.shape = ball.shape, .friction = 0})};
        game.step(30);
        for (const Entity each : sliders) game.send(each, "set_velocity", {7, 0, 0});
        game.step(180);
        for (const Entity each : sliders) {
            EXPECT_TRUE(is_near(game.state(each).velocity, {7, 0, 0}, 0.1F)) << game.scene().name_of(each) << is_mesh;
            EXPECT_NEAR(game.position(each).x, 21, 0.2) << game.scene().name_of(each) << is_mesh;
        }
    }
}

TEST_F(Bodies, AStackStandsAndFallsAsleep) {
    add_floor();
    Entity top;
    for (int level = 0; level < 8; ++level) top = add_body("Box", {{0, 0.5F + static_cast<float>(level), 0}});
    step(400);
    EXPECT_TRUE(is_near(position(top), {0, 7.5F, 0}, 0.05F));
    EXPECT_EQ(state(top).speed, 0);
}

TEST(FastBodies, DoNotPassThroughThinThings) {
    for (const float speed : {30.0F, 300.0F, 9000.0F}) {
        PhysicsGame game;
        game.add_block({10, 0, 0}, {0.01F, 2, 2});
        game.add_mesh(Shape::Plane, {{10, 10, 0}, turn({0, 0, 1}, 90), {4, 1, 4}});
        const Entity plank = game.add_body("Plank", {{10, 20, 0}}, {Collider::Box{{0.02F, 1, 1}}}, weightless);
        const Collider pellet{Collider::Sphere{0.05F}};
        const std::vector shots{game.add_body("A", {}, {Collider::Box{{0.05F, 0.05F, 0.05F}}}, weightless),
                                game.add_body("B", {{0, 10, 0}}, pellet, weightless),
                                game.add_body("C", {{0, 20, 0}}, pellet, weightless),
                                game.add_body("D", {{0, 30, 0}}, pellet, weightless)};
        const Entity oncoming = game.add_body("E", {{20, 30, 0}}, pellet, weightless);
        for (const Entity shot : shots) game.send(shot, "set_velocity", {speed, 0, 0});
        game.send(oncoming, "set_velocity", {-speed, 0, 0});
        game.step(30);
        SCOPED_TRACE(speed);
        EXPECT_LT(game.position(shots[0]).x, 9.95);
        EXPECT_NEAR(game.position(shots[1]).x, 9.95, 0.01);
        EXPECT_NEAR(game.state(plank).velocity.x, speed / 2, speed / 100);
        EXPECT_NEAR(game.position(shots[3]).x, 9.95, 0.02);
    }
}

TEST(Sleepers, WakeWhenTheirFloorIsTakenAway) {
    using Edit = void (*)(PhysicsGame&, Entity);
    for (const Edit edit : std::initializer_list<Edit>{
             [](PhysicsGame& game, Entity floor) { game.scene().despawn(floor); },
             [](PhysicsGame& game, Entity floor) { game.scene().remove<Collider>(floor); },
             [](PhysicsGame& game, Entity floor) { game.scene().get<Collider>(floor)->sensor = true; },
             [](PhysicsGame& game, Entity floor) { game.scene().get<Transform>(floor)->scale.x = 0.001F; },
             [](PhysicsGame& game, Entity floor) { game.scene().insert(floor, RigidBody{.gravity_scale = 2}); },
             [](PhysicsGame& game, Entity floor) { game.put(floor, {0, -50, 0}); }}) {
        PhysicsGame game;
        const Entity floor = game.add_floor();
        game.add_body("Lower", {{5, 0.5F, 0}});
        const Entity upper = game.add_body("Upper", {{5, 1.5F, 0}});
        game.step(200);
        ASSERT_EQ(game.state(upper).speed, 0);
        edit(game, floor);
        game.step(60);
        EXPECT_NEAR(game.position(upper).y, 1.5 - (gravity / 2), 0.2);
        EXPECT_FALSE(game.state(upper).grounded);
    }
}

TEST_F(Bodies, EditsAreFollowedAtTheNextStep) {
    add_floor();
    const Entity lower = add_body("Lower", {{0, 0.5F, 0}});
    const Entity upper = add_body("Upper", {{0, 1.5F, 0}});
    step(200);
    put(lower, {5, 3, 0});
    step();
    EXPECT_TRUE(is_near(position(lower), {5, 3, 0}));
    EXPECT_LT(state(lower).velocity.y, 0);

    scene().get<RigidBody>(lower)->body_type = BodyType::Static;
    step(100);
    EXPECT_TRUE(is_near(position(lower), {5, 3, 0}));
    EXPECT_EQ(state(lower).speed, 0);
    EXPECT_TRUE(is_near(position(upper), {0, 0.5F, 0}));

    ASSERT_TRUE(scene().set_component(lower, "PhysicsBodyData", "(mass: 3.0)"));
    scene().get<Collider>(lower)->shape = Collider::Sphere{1};
    step(300);
    EXPECT_TRUE(is_near(position(lower), {5, 1, 0}));

    scene().get<RigidBody>(lower)->gravity_scale = -1;
    step(60);
    EXPECT_NEAR(state(lower).velocity.y, gravity, 0.01);
    scene().get<RigidBody>(lower)->mass = 10;
    step();
    EXPECT_GT(state(lower).velocity.y, gravity);

    scene().remove<RigidBody>(lower);
    const Vec3 last = position(lower);
    step(5);
    EXPECT_EQ(position(lower), last);
    scene().remove<Collider>(lower);
    step();
    EXPECT_FALSE(scene().has<PhysicsReadState>(lower) || scene().has<CollisionReadState>(lower));
}

TEST(Platforms, CarryWhatRestsOnThemAtAnyFrameRate) {
    for (const int rate : {30, 60, 120}) {
        PhysicsGame game;
        const Entity lift = game.add_block({0, -0.5F, 0}, {2, 0.5F, 2});
        const Entity box = game.add_body("Box", {{0, 0.5F, 0}});
        game.step(200);
        game.attach(lift, "lift.rhai", "fn update(dt) { translate(dt, dt * 2.0, 0); }");
        game.step(rate * 3, 1.0 / rate);
        EXPECT_TRUE(is_near(game.position(box), {2.9F, 6.45F, 0}, 0.1F)) << rate;
        EXPECT_TRUE(is_near(game.state(box).velocity, {1, 2, 0}, 0.02F)) << rate;
        EXPECT_TRUE(game.state(box).grounded) << rate;
    }
}

TEST(Platforms, KeepASteadySpeedWhereFramesAndStepsDoNotLineUp) {
    for (const char* hook : {"update", "fixed_update"}) {
        for (const int rate : {24, 45, 50, 75, 100, 144}) {
            PhysicsGame game;
            const Entity lift = game.add_block({0, -0.5F, 0}, {2, 0.5F, 2});
            const Entity box = game.add_body("Box", {{0, 0.5F, 0}});
            game.attach(lift, "lift.rhai", std::format("fn {}(dt) {{ translate(dt * 2.0, dt, 0); }}", hook));
            game.step(rate, 1.0 / rate);
            int unsteady = 0;
            for (int frame = 0; frame < rate * 2; ++frame) {
                game.step(1, 1.0 / rate);
                const PhysicsReadState rider = game.state(box);
                const bool is_steady =
                    is_near(rider.velocity, {2, 1, 0}) && is_near(game.state(lift).velocity, {2, 1, 0});
                unsteady += is_steady && rider.grounded ? 0 : 1;
            }
            EXPECT_EQ(unsteady, 0) << hook << rate;
            EXPECT_NEAR(game.position(box).x, game.position(lift).x, 0.6) << hook << rate;
        }
    }
}

TEST_F(Bodies, AKinematicOneKeepsTheVelocityThatItIsGivenAndPushes) {
    add_floor();
    const Entity pusher = add_body("Pusher", {{0, 0.5F, 0}}, {}, {.body_type = BodyType::Kinematic});
    const Entity box = add_body("Box", {{2, 0.5F, 0}});
    step(200);
    send(pusher, "set_velocity", {2, 0, 0});
    step(120);
    EXPECT_TRUE(is_near(position(pusher), {4, 0.5F, 0}, 1e-3F));
    EXPECT_TRUE(is_near(position(box), {5, 0.5F, 0}, 0.05F));
    EXPECT_EQ(state(pusher).speed, 2);
    send(pusher, "set_velocity", {});
    step(2);
    EXPECT_EQ(state(pusher).speed, 0);
    EXPECT_NEAR(position(pusher).x, 4, 1e-3);
}

TEST_F(Bodies, UnderAParentTheyFallInTheWorldAndKeepALocalTransform) {
    add_floor();
    const Entity parent = scene().spawn({.transform = {{10, 5, 0}, turn({0, 0, 1}, 90), {2, 2, 2}}}).value();
    const Entity child = add_body("Child", {{1, 0, 0}});
    ASSERT_TRUE(scene().set_parent(child, parent));
    // It has a body of its own, so it does not fall with the one above it.
    const Entity balloon = add_body("Balloon", {{3, 0, 0}}, ball, weightless);
    ASSERT_TRUE(scene().set_parent(balloon, child));
    const auto in_world = [&](Entity entity) { return parent_frame(scene(), entity).space.to_world(position(entity)); };
    step(240);
    EXPECT_TRUE(is_near(in_world(child), {10, 1, 0}));
    EXPECT_TRUE(is_near(position(child), {-2, 0, 0}));
    EXPECT_EQ(transform(child).scale, (Vec3{1, 1, 1}));
    EXPECT_TRUE(is_near(in_world(balloon), {10, 13, 0}));

    put(parent, {20, 9, 0});
    step(120);
    EXPECT_TRUE(is_near(in_world(child), {20, 1, 0}));
}

TEST_F(Bodies, TheCollidersUnderOneAreItsParts) {
    add_floor();
    const Entity table = scene().spawn({.name = "Table", .transform = {{0, 3, 0}}}).value();
    scene().insert(table, RigidBody{});
    const Collider leg{Collider::Box{{0.1F, 0.5F, 1}}};
    const Entity top = add("Top", {}, {Collider::Box{{1, 0.1F, 1}}}, table);
    const Entity left = add("Left", {{-0.9F, -0.5F, 0}}, leg, table);
    const Entity right = add("Right", {{0.9F, -0.5F, 0}}, leg, table);
    const Entity cup = add_body("Cup", {{0, 6, 0}}, {Collider::Box{{0.1F, 0.1F, 0.1F}}}, {.mass = 0.2F});
    step(240);
    EXPECT_TRUE(is_near(position(table), {0, 1, 0}, 0.02F));
    EXPECT_TRUE(is_near(position(cup), {0, 1.2F, 0}, 0.03F));
    EXPECT_TRUE(state(table).grounded);
    EXPECT_TRUE(contacts(left).colliding && contacts(top).colliding);

    for (const Entity each : {left, right}) put(each, {position(each).x, -0.2F, 0});
    step(60);
    EXPECT_NEAR(position(table).y, 0.7, 0.01);
    for (const Entity each : {left, right}) scene().despawn(each);
    step(60);
    EXPECT_NEAR(position(table).y, 0.1, 0.01);

    // Its top is a plain wall now.
    scene().remove<RigidBody>(table);
    put(table, {5, 2, 0});
    put(cup, {5, 3, 0});
    step(60);
    EXPECT_NEAR(position(cup).y, 2.2, 0.01);
}

TEST_F(Bodies, AMeshColliderFollowsWhatIsDrawn) {
    const Entity ring = add_mesh(Shape::Cube, {.scale = {8, 8, 8}});
    const Entity marble = add_body("Marble", {{0, 6, 0}}, ball);
    step(200);
    EXPECT_NEAR(position(marble).y, 4.5, 0.01);
    scene().get<MeshRenderer>(ring)->shape = Shape::Torus;
    step(120);
    EXPECT_LT(position(marble).y, -10);
}

TEST_F(Bodies, BadNumbersAreReportedOnceByNameAndTheGameGoesOn) {
    add_floor();
    const Entity massless = add_body("Massless", {{0, 2, 0}}, {}, {.mass = 0});
    const Entity unknown = add_body("Unknown", {{3, 2, 0}}, {.friction = nan}, {.mass = nan});
    add_body("Flat", {{6, 2, 0}}, {Collider::Sphere{-1}});
    add_body("Lost", {{nan, 0, 0}});
    attach(add_body("Wild", {{9, 2, 0}}), "wild.rhai", R"(fn update() {
        let nan = 0.0 / 0.0;
        apply_force(nan, 0, 0); apply_impulse(0, 1e39, 0); set_velocity(0, 0, nan); set_gravity_scale(nan);
        move_controller(nan, 0, 0); raycast(0, 0, 0, nan, 1, 0, 1); action("apply_force", #{x: "far"});
    })");
    attach(add("Wall", {{12, 2, 0}}), "wall.rhai", "fn update() { apply_impulse(0, 1, 0); }");
    step(120);
    const auto about = [](const char* name, const char* fault) { return AllOf(HasSubstr(name), HasSubstr(fault)); };
    EXPECT_THAT(warnings(),
                UnorderedElementsAre(about("Massless", "mass"), about("Unknown", "mass"), about("Unknown", "friction"),
                                     about("Flat", "radius"), about("Lost", "NaN"),
                                     about("Wild", "`apply_force` is ignored: it was"), about("Wild", "apply_impulse"),
                                     about("Wild", "set_velocity"), about("Wild", "set_gravity_scale"),
                                     about("Wild", "move_controller"), about("Wild", "raycast"),
                                     about("Wild", "needs the numbers"), about("Wall", "no dynamic")));
    for (const Entity each : {massless, unknown, scene().find("Wild")}) EXPECT_NEAR(position(each).y, 0.5, 0.01);
}

TEST_F(Bodies, OneThatLeavesTheWorldStopsUntilItIsBroughtBack) {
    const Entity rocket = add_body("Rocket", {{999'000, 0, 0}}, ball, weightless);
    send(rocket, "apply_impulse", {1e30F, 0, 0});
    step(30);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("10000 m/s"), HasSubstr("from the origin")));
    EXPECT_EQ(state(rocket).speed, 0);
    put(rocket, {});
    send(rocket, "set_velocity", {1, 0, 0});
    step(60);
    EXPECT_TRUE(is_near(position(rocket), {1, 0, 0}));
}

TEST_F(Bodies, TooManyInOnePlaceAreLeftOutUntilThereIsRoom) {
    std::vector<Entity> crowd(256);
    for (Entity& wall : crowd) wall = add("Wall", {});
    step();
    const Entity late = add_body("Late", {}, ball);
    step(3);
    EXPECT_THAT(warnings(), ElementsAre(AllOf(HasSubstr("Late"), HasSubstr("256 other colliders"))));
    EXPECT_EQ(position(late), Vec3{});
    for (const Entity wall : crowd) scene().despawn(wall);
    step(90);
    EXPECT_LT(position(late).y, -1);
}

TEST_F(Bodies, ACrowdThatIsSpawnedAtOnePointJoinsInTurn) {
    std::vector<Entity> crowd(40);
    for (Entity& each : crowd) each = add_body("Ball", {}, ball);
    const auto moving = [&] {
        return std::ranges::count_if(crowd, [&](Entity each) { return state(each).speed > 0; });
    };
    step();
    EXPECT_EQ(moving(), 32);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("32 dynamic bodies")));
    step(120);
    EXPECT_EQ(moving(), 40);
}

TEST_F(Bodies, AHookThatMovesWithoutEndIsStoppedBeforeItHasMoved) {
    const Entity hero = add("Hero", {});
    attach(hero, "a.rhai", "fn update() { for i in 0..100_000 { move_controller(1, 0, 0); } }");
    step();
    EXPECT_EQ(state_of(hero), ScriptState::Paused);
    EXPECT_EQ(position(hero), Vec3{});
}

/// Bodies of every kind that tumble, while a seeded hand edits them.
std::pair<std::uint64_t, std::uint64_t> hash_of_a_brawl(PhysicsGame& game, unsigned seed) {
    std::mt19937 random{seed};
    const auto number = [&] { return (static_cast<float>(random() % 601) / 100) - 3; };
    const auto collider = [&] {
        const std::array<Collider, 4> shapes{{{}, ball, {Collider::Capsule{}}, {Collider::Mesh{}}}};
        return Collider{.shape = shapes[random() % 4].shape, .sensor = random() % 6 == 0};
    };
    game.add_floor();
    game.folder.write("a.rhai", R"(let seen = 0.0;
        fn on_collision(other) { seen += 1.0; }
        fn on_enter(other) { seen += 0.5; }
        fn update() { let hit = raycast(position(), vec3(0, -1, 0), 9); if hit != () { seen += hit.distance; } })");
    const Script script{"a.rhai"};
    std::vector<Entity> all;
    for (int frame = 0; frame < 100; ++frame) {
        all.push_back(
            game.add_body("Body", {{number(), number() + 4, number()}, turn({1, 2, 3}, number() * 30)}, collider()));
        game.scene().insert(all.back(), MeshRenderer{.shape = Shape::Cube});
        game.scene().insert(all.back(), script);
        for (int edit = 0; edit < 2; ++edit) {
            const Entity one = all[random() % all.size()];
            switch (random() % 9) {
            case 0: game.scene().despawn(one); break;
            case 1: game.scene().remove<RigidBody>(one); break;
            case 2: game.scene().remove<Collider>(one); break;
            case 3: game.scene().insert(one, collider()); break;
            case 4: game.scene().insert(one, RigidBody{.body_type = static_cast<BodyType>(random() % 3)}); break;
            case 5: std::ignore = game.scene().set_parent(one, all[random() % all.size()]); break;
            case 6: game.send(one, "kinematic_slide", {number(), number(), number()}); break;
            case 7: game.send(one, "set_velocity", {number(), number(), number()}); break;
            default: game.put(one, {number(), number() + 4, number()}); break;
            }
        }
        game.step();
    }
    for (const Entity each : game.scene().entities()) EXPECT_TRUE(is_finite(game.transform(each)));
    return game.state_hash();
}

TEST(Determinism, ThreadsBatchingAndAddressesDoNotChangeTheWorld) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        PhysicsGame plain{{.threads = 1, .batch = false}};
        PhysicsGame fast{{.threads = 3}};
        EXPECT_EQ(hash_of_a_brawl(plain, seed), hash_of_a_brawl(fast, seed)) << seed;
    }
}

TEST_F(Bodies, ARestoredScenePlaysAsItDidTheFirstTime) {
    add_floor();
    for (int level = 0; level < 6; ++level) {
        const auto height = static_cast<float>(level);
        add_body("Box", {{height / 3, 1 + (height * 2), 0}, turn({1, 0, 1}, height * 20)});
    }
    const Snapshot start = scene().snapshot();
    step(120);
    const std::uint64_t first = scene().state_hash();
    ASSERT_TRUE(scene().restore(start));
    step(120);
    EXPECT_EQ(scene().state_hash(), first);
}

TEST_F(Bodies, TheModuleCanBeRemovedAndAddedAgain) {
    const Entity box = add_body("Box", {});
    const Entity plain = scene().spawn("Plain").value();
    step(5);
    EXPECT_EQ(scene().components_of(plain).size(), 3);
    ASSERT_TRUE(app.remove_module(PhysicsModule::module_name));
    const Vec3 last = position(box);
    attach(box, "a.rhai", "fn update() { apply_impulse(0, 1, 0); }");
    step(5);
    EXPECT_EQ(position(box), last);
    EXPECT_THAT(host().error_of(box)->message(), HasSubstr("needs the physics module"));

    ASSERT_TRUE(app.add_module<PhysicsModule>());
    scene().insert(box, RigidBody{});
    step(5);
    EXPECT_NE(position(box), last);
}

} // namespace
} // namespace troupe::testing
