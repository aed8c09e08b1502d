#include "physics/physics_game.hpp"
#include "support/markdown.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/base/rotation.hpp"
#include "troupe/physics/physics.hpp"

#include <limits>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

const Collider sensor{.sensor = true};

class Contacts : public ::testing::Test, public PhysicsGame {
protected:
    Entity listening(Entity entity) {
        attach(entity, "listen.rhai", R"(
            fn tell(what, other) { print(`${self_entity_name} ${what} ${name_of(other) ?? "nobody"}`); }
            fn on_enter(other) { tell("meets", other); }
            fn on_exit(other) { tell("leaves", other); }
            fn on_collision(other) { tell("hits", other); })");
        return entity;
    }
};

TEST_F(Contacts, ALandingIsOneCollisionForEachSideHoweverLongItLasts) {
    listening(add_floor());
    const Entity box = listening(add_body("Box", {{0, 3, 0}}));
    step(300);
    scene().get<RigidBody>(box)->mass = 5;
    send(box, "set_velocity", {3, 0, 0});
    step(100);
    EXPECT_THAT(printed(), ElementsAre("Floor hits Box", "Box hits Floor"));
    EXPECT_EQ(contacts(box), CollisionReadState{.colliding = true});

    send(box, "set_velocity", {0, 4, 0});
    EXPECT_FALSE(state(box).grounded);
    step(10);
    EXPECT_FALSE(contacts(box).colliding);
    step(100);
    EXPECT_EQ(printed().size(), 4);
}

TEST_F(Contacts, SensorsNoticeEveryKindOfColliderAndStopNone) {
    listening(add("Zone", {.scale = {20, 1, 1}}, sensor));
    const Entity plain = add("Plain", {{-6, 3, 0}});
    const Entity mesh = add_mesh(Shape::Torus, {{-3, 3, 0}});
    const Entity ghost = add("Ghost", {{0, 3, 0}}, sensor);
    const Entity falling = add_body("Falling", {{3, 3, 0}});
    step();
    for (const Entity each : {plain, mesh, ghost}) put(each, position(each) * Vec3{1, 0, 1});
    step(90);
    for (const Entity each : {plain, mesh, ghost}) put(each, position(each) + Vec3{0, 3, 0});
    step();
    EXPECT_THAT(printed(),
                ElementsAre("Zone meets Plain", "Zone meets Mesh", "Zone meets Ghost", "Zone meets Falling",
                            "Zone leaves Falling", "Zone leaves Plain", "Zone leaves Mesh", "Zone leaves Ghost"));
    EXPECT_NEAR(state(falling).velocity.y, -gravity * 92 / 60, 1e-3);
}

TEST_F(Contacts, ABodyThatFallsAsleepInASensorStaysInIt) {
    add_floor();
    const Entity zone = listening(add("Zone", {.translation = {0, 2, 0}, .scale = {4, 4, 4}}, sensor));
    add_body("Box", {{0, 6, 0}});
    step(400);
    EXPECT_THAT(printed(), ElementsAre("Zone meets Box"));
    EXPECT_TRUE(contacts(zone).colliding);
}

TEST_F(Contacts, WhatFliesThroughASensorIsNoticedAndWhatIsPutPastItIsNot) {
    listening(add("Gate", {.translation = {10, 0, 0}, .scale = {0.02F, 9, 9}}, sensor));
    const Entity shot = add_body("Shot", {}, {Collider::Sphere{0.05F}}, {.gravity_scale = 0});
    const Entity jumper = add("Jumper", {{0, 2, 0}});
    send(shot, "set_velocity", {400, 0, 0});
    step();
    put(jumper, {20, 2, 0});
    step(9);
    EXPECT_THAT(printed(), ElementsAre("Gate meets Shot", "Gate leaves Shot"));
}

TEST_F(Contacts, ASensorThatAScriptMovesNoticesAThinWallBetweenTwoOfItsPlaces) {
    add_block({1.25F, 0, 0}, {0.05F, 1, 1});
    const Entity shot = listening(add("Shot", {}, {.shape = Collider::Sphere{0.05F}, .sensor = true}));
    for (int frame = 0; frame < 6; ++frame) {
        step();
        put(shot, position(shot) + Vec3{0.5F, 0, 0});
    }
    EXPECT_THAT(printed(), ElementsAre("Shot meets Block", "Shot leaves Block"));
}

TEST_F(Contacts, SceneryThatIsBuiltTouchingIsSilentUntilItMoves) {
    add_floor();
    const Entity door = listening(add("Door", {{0, 0.5F, 0}}));
    add("Post", {{3, 1, 0}});
    step(5);
    EXPECT_THAT(printed(), IsEmpty());
    put(door, {2.2F, 1, 0});
    step(5);
    EXPECT_THAT(printed(), ElementsAre("Door hits Post"));
}

TEST_F(Contacts, AnEntityDoesNotMeetWhatItCarries) {
    add_floor();
    const Entity hero = add_body("Hero", {{0, 3, 0}});
    listening(add("Reach", {.scale = {3, 0.5F, 3}}, sensor, hero));
    scene().insert(add("Shield", {{0.3F, 0, 0}}, {}, hero), RigidBody{.body_type = BodyType::Kinematic});
    add("Coin", {{1.5F, 0.5F, 0}}, {.shape = Collider::Sphere{0.1F}, .sensor = true});
    step(120);
    EXPECT_THAT(printed(), ElementsAre("Reach meets Coin"));
    EXPECT_TRUE(is_near(position(hero), {0, 0.5F, 0}));
}

TEST_F(Contacts, DespawningEndsThemAndTheNameIsStillTold) {
    const Entity zone = listening(add("Zone", {}, sensor));
    const Entity guest = add("Guest", {});
    step();
    EXPECT_EQ(contacts(zone), (CollisionReadState{.colliding = true, .entered = true, .entered_name = "Guest"}));
    scene().despawn(guest);
    step();
    EXPECT_EQ(contacts(zone), (CollisionReadState{.exited = true, .exited_name = "Guest"}));
    step();
    EXPECT_EQ(contacts(zone), CollisionReadState{});
    EXPECT_THAT(printed(), ElementsAre("Zone meets Guest", "Zone leaves nobody"));
}

TEST_F(Contacts, AFrameOfSeveralStepsReportsAllThatHappenedInIt) {
    const Entity gate = add("Gate", {{3, 0, 0}}, sensor);
    send(add_body("Shot", {}, {}, {.gravity_scale = 0}), "set_velocity", {90, 0, 0});
    step(1, 5.0 / 60);
    EXPECT_EQ(contacts(gate), (CollisionReadState{false, true, true, "Shot", "Shot"}));
}

class Rays : public ::testing::Test, public PhysicsGame {
protected:
    std::optional<physics::RayHit> cast(Vec3 from, Vec3 direction, double distance, Entity caster = {}) {
        std::uint64_t tried = 0;
        return app.resource<physics::Physics>()->raycast(caster, from, direction, distance, tried);
    }
};

TEST_F(Rays, GiveThePointAndNormalOfEachShape) {
    const Quat tilt = turn({1, 2, 3}, 40);
    const Entity box = add_block({}, {300, 1, 2}, tilt);
    const Entity ball = add("Ball", {{0, 0, 900}}, {Collider::Sphere{2}});
    const Entity mesh = add_mesh(Shape::Cube, {{0, 900, 0}, tilt, {-6, 2, 4}});
    step();
    std::mt19937 random{3};
    const auto number = [&] { return (static_cast<float>(random() % 2001) / 1000) - 1; };
    for (int ray = 0; ray < 200; ++ray) {
        const Vec3 on_top = rotated(tilt, {number() * 2.9F, 1, number() * 1.9F});
        const Vec3 up = rotated(tilt, {0, 1, 0});
        const Vec3 outward = normalize({number(), number(), number()});
        for (const auto& [entity, point, normal] :
             {std::tuple{box, on_top, up}, std::tuple{mesh, on_top + Vec3{0, 900, 0}, up},
              std::tuple{ball, Vec3{0, 0, 900} + (outward * 2), outward}}) {
            const Vec3 back = normalize(normal + (Vec3{number(), number(), number()} * 0.5F));
            const auto hit =
                cast(point + (back * 7), back * -3, ray % 2 == 0 ? 8 : std::numeric_limits<double>::infinity());
            ASSERT_TRUE(hit) << ray;
            ASSERT_EQ(hit->entity, entity);
            ASSERT_NEAR(hit->distance, 7, 1e-3);
            ASSERT_TRUE(is_near(hit->point, point, 1e-3F));
            ASSERT_TRUE(is_near(hit->normal, normal, 1e-3F)) << scene().name_of(entity);
        }
    }
}

TEST_F(Rays, TakeTheNearestSolidThatIsNotTheCastersOwn) {
    const Entity hero = add_body("Hero", {}, {}, {.gravity_scale = 0});
    add("Arm", {{1, 0, 0}}, {}, hero);
    add("Mist", {{3, 0, 0}}, sensor);
    const Entity far = add("Far", {{9, 0, 0}});
    const Entity near = add("Near", {{6, 0, 0}});
    step();
    EXPECT_EQ(cast({-2, 0, 0}, {1, 0, 0}, 100).value().entity, hero);
    EXPECT_EQ(cast({-2, 0, 0}, {1, 0, 0}, 100, hero).value().entity, near);
    EXPECT_EQ(cast({}, {1, 0, 0}, 5.5, hero).value().distance, 5.5);
    EXPECT_FALSE(cast({}, {1, 0, 0}, 5.49, hero));
    EXPECT_EQ(cast({6, 0, 0}, {1, 0, 0}, 100).value().entity, far);
    EXPECT_EQ(cast({5.5F, 0, 0}, {1, 0, 0}, 100).value().distance, 0);
    EXPECT_EQ(cast({6.5F, 0, 0}, {1, 0, 0}, 100).value().entity, far);
    EXPECT_FALSE(cast({}, {}, 100));
    scene().despawn(near);
    EXPECT_EQ(cast({}, {1, 0, 0}, 100, hero).value().entity, far);
}

TEST(PhysicsPage, TheHeroWalksOverTheStepAndTakesTheCoin) {
    PhysicsGame game;
    const std::vector<std::string> scripts = code_blocks("docs/physics.md", "rhai");
    ASSERT_EQ(scripts.size(), 2);
    game.folder.write("scripts/hero.rhai", scripts[0]);
    game.folder.write("scripts/coin.rhai", scripts[1]);
    game.folder.write("scenes/main.ron", code_blocks("docs/physics.md", "ron").at(0));
    ASSERT_TRUE(load_scene(game.app, "scenes/main.ron"));
    game.step(180);
    EXPECT_THAT(game.printed(), ElementsAre("Hero takes the coin"));
    EXPECT_THAT(game.warnings(), IsEmpty());
    EXPECT_TRUE(is_near(game.position(game.scene().find("Hero")), {7, 1, 0}, 0.02F));
}

} // namespace
} // namespace troupe::testing
