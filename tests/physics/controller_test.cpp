#include "physics/physics_game.hpp"
#include "troupe/base/rotation.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace troupe::testing {
namespace {

/// Each test is run with a capsule and with a box, both 1 m wide and 2 m tall, and with scenery of boxes and of meshes.
class Controllers : public ::testing::TestWithParam<std::tuple<bool, bool>>, public PhysicsGame {
protected:
    Controllers() : floor(block({0, -0.5F, 0}, {100, 0.5F, 100})), hero(add("Hero", {{0, 1, 0}})) {
        scene().insert(hero, is_box() ? Collider{Collider::Box{{0.5F, 1, 0.5F}}} : Collider{Collider::Capsule{}});
    }

    static bool is_box() { return std::get<0>(GetParam()); }

    Entity block(Vec3 centre, Vec3 half, Quat rotation = {}) {
        return std::get<1>(GetParam()) ? add_mesh(Shape::Cube, {centre, rotation, half * 2})
                                       : add_block(centre, half, rotation);
    }
    /// It rises from the floor at `x`, in the direction +X.
    Entity ramp(float x, float degrees) {
        const Quat tilt = turn({0, 0, 1}, degrees);
        return block(Vec3{x, 0, 0} + rotated(tilt, {9, -0.5F, 0}), {10, 0.5F, 3}, tilt);
    }
    void move(Vec3 motion, int frames = 1, const ScriptActionArguments& args = {}) {
        for (; frames > 0; --frames, step()) send(hero, "kinematic_slide", motion, args);
    }
    /// As `move`, and gives the number of frames in which it was not on the ground.
    int frames_aloft(Vec3 motion, int frames) {
        int aloft = 0;
        for (; frames > 0; --frames) {
            move(motion);
            aloft += state(hero).grounded ? 0 : 1;
        }
        return aloft;
    }
    Vec3 at() { return position(hero); }

    Entity floor;
    Entity hero;
};

TEST_P(Controllers, MoveAsToldInTheOpenWithNoGravity) {
    move({0.1F, 0, -0.05F}, 20);
    EXPECT_TRUE(is_near(at(), {2, 1, -1}, 0.002F));
    EXPECT_TRUE(is_near(state(hero).velocity, {6, 0, -3}));
    EXPECT_TRUE(state(hero).grounded);
    move({0, 2, 0});
    step(30);
    EXPECT_TRUE(is_near(at(), {2, 3, -1}, 0.002F));
    EXPECT_EQ(state(hero), PhysicsReadState{});
    move({0, -500, 0});
    EXPECT_TRUE(is_near(at(), {2, 1, -1}, 0.002F));
    EXPECT_TRUE(state(hero).grounded);
}

TEST_P(Controllers, StopAtAWallAndSlideAlongItsSeams) {
    for (int piece = -1; piece < 12; ++piece) block({3.5F, 2, static_cast<float>(piece)}, {0.5F, 2, 0.5F});
    move({0.1F, -0.05F, 0}, 60);
    EXPECT_TRUE(is_near(at(), {2.5F, 1, 0}, 0.003F));
    EXPECT_NEAR(state(hero).speed, 0, 1e-3);
    EXPECT_EQ(frames_aloft({0.1F, -0.05F, 0.1F}, 100), 0);
    EXPECT_TRUE(is_near(at(), {2.5F, 1, 10}, 0.005F));
}

TEST_P(Controllers, DoNotPassAThinWallAtAnySpeed) {
    block({10, 2, 0}, {0.005F, 2, 50});
    move({1e6F, 0, 0});
    EXPECT_TRUE(is_near(at(), {9.495F, 1, 0}, 0.003F));
}

TEST_P(Controllers, ComeToRestInCorners) {
    for (const float degrees : {15.0F, 45.0F, 70.0F}) {
        put(hero, {0, 1, 0.3F});
        const std::array walls{block({8, 2, 0}, {20, 2, 0.01F}, turn({0, 1, 0}, degrees)),
                               block({8, 2, 0}, {20, 2, 0.01F}, turn({0, 1, 0}, -degrees))};
        move({0.2F, -0.05F, 0}, 60);
        const Vec3 settled = at();
        move({0.2F, -0.05F, 0}, 10);
        EXPECT_TRUE(is_near(at(), settled, 1e-3F)) << degrees;
        EXPECT_TRUE(is_near(at() * Vec3{0, 1, 1}, {0, 1, 0})) << degrees;
        EXPECT_LT(at().x, 7.5);
        move({-0.2F, 0, 0});
        EXPECT_NEAR(at().x, settled.x - 0.2, 1e-3);
        for (const Entity wall : walls) scene().despawn(wall);
    }
}

TEST_P(Controllers, ClimbAStepUpToItsLimitAtAnyPace) {
    for (const float height : {0.05F, 0.2F, 0.4F, 0.43F, 0.6F}) {
        const Entity stair = block({4, height / 2, 0}, {3, height / 2, 3});
        for (const int frames : {1, 20, 200}) {
            for (const float fall : {0.0F, -0.1F}) {
                put(hero, {0, 1, 0});
                move({2 / static_cast<float>(frames), fall, 0}, frames);
                EXPECT_TRUE(is_near(at(), height <= 0.4F ? Vec3{2, 1 + height, 0} : Vec3{0.5F, 1, 0}))
                    << height << " m in " << frames << " frames, falling " << fall;
            }
        }
        scene().despawn(stair);
    }
}

TEST_P(Controllers, StayOnTheGroundUpAndDownStairs) {
    for (int stair = 1; stair <= 8; ++stair) {
        block({11 + (0.3F * static_cast<float>(stair)), 0, 0}, {10, 0.2F * static_cast<float>(stair), 3});
    }
    EXPECT_EQ(frames_aloft({0.05F, -0.003F, 0}, 100), 0);
    EXPECT_TRUE(is_near(at(), {5, 2.6F, 0}));
    EXPECT_EQ(frames_aloft({-0.05F, -0.003F, 0}, 100), 0);
    EXPECT_TRUE(is_near(at(), {0, 1, 0}));
}

TEST_P(Controllers, WalkUpAndDownAGentleSlopeAndStandOnIt) {
    for (const float degrees : {10.0F, 30.0F, 54.0F}) {
        const Entity slope = ramp(1, degrees);
        EXPECT_EQ(frames_aloft({0.1F, -0.003F, 0}, 50), 0) << degrees;
        const Vec3 high = at();
        EXPECT_NEAR(high.x, 5, 0.01);
        EXPECT_GT(high.y, 1 + (4 * std::tan(degrees * std::numbers::pi / 180)));
        EXPECT_TRUE(is_near(state(hero).ground_normal, rotated(turn({0, 0, 1}, degrees), {0, 1, 0})));
        move({0, -0.2F, 0}, 20);
        EXPECT_TRUE(is_near(at(), high, 0.002F));
        EXPECT_EQ(frames_aloft({-0.1F, -0.003F, 0}, 50), 0) << degrees;
        EXPECT_TRUE(is_near(at(), {0, 1, 0}));
        scene().despawn(slope);
    }
}

TEST_P(Controllers, CannotClimbASteepSlopeAndSlideDownIt) {
    ramp(1, 60);
    EXPECT_EQ(frames_aloft({0.1F, -0.02F, 0.01F}, 100), 0);
    EXPECT_NEAR(at().y, 1, 0.02);
    EXPECT_NEAR(at().z, 1, 0.01);
    move({0.1F, 0, 0}, 50);
    EXPECT_NEAR(at().y, 1, 0.02);

    move({0.1F, -0.02F, 0}, 30, {{"max_slope", 65.0}});
    EXPECT_GT(at().y, 5);
    move({0, -0.1F, 0}, 3);
    EXPECT_FALSE(state(hero).grounded);
    move({0, -0.1F, 0}, 100);
    EXPECT_NEAR(at().y, 1, 0.01);
}

TEST_P(Controllers, CanJumpOutOfASteepGully) {
    for (const float degrees : {65.0F, -65.0F}) block({0, 5, 0}, {10, 0.01F, 3}, turn({0, 0, 1}, degrees));
    put(hero, {0.3F, 11, 0});
    move({0, -0.2F, 0}, 60);
    EXPECT_NEAR(at().x, 0, 0.01);
    EXPECT_GT(at().y, 6);
    EXPECT_TRUE(state(hero).grounded);
}

TEST_P(Controllers, StopAtCeilingsAndDoNotClimbWhereTheyWouldNotFit) {
    block({0, 2.7F, 0}, {10, 0.5F, 3});
    block({3, 0.15F, 0}, {1, 0.15F, 3});
    move({0, 0.5F, 0});
    EXPECT_TRUE(is_near(at(), {0, 1.2F, 0}, 0.003F));
    EXPECT_FALSE(state(hero).grounded);
    move({0.1F, -0.1F, 0}, 60);
    EXPECT_LT(at().x, 1.75);
    EXPECT_LT(at().y, 1.201);
}

TEST_P(Controllers, LeaveALedgeAtTheHeightThatTheScriptSays) {
    block({0, 1.5F, 0}, {1, 1.5F, 3});
    put(hero, {0, 4, 0});
    move({0.1F, 0, 0}, 30);
    EXPECT_TRUE(is_near(at(), {3, 4, 0}, 0.003F));
    EXPECT_FALSE(state(hero).grounded);
    put(hero, {0, 4, 0});
    move({0.1F, -0.003F, 0}, 30);
    EXPECT_TRUE(is_near(at(), {3, 3.95F, 0}, 0.02F));
}

TEST_P(Controllers, AreNotGroundedWhileTheyRise) {
    send(hero, "kinematic_slide", {0, 0.002F, 0});
    EXPECT_FALSE(state(hero).grounded);
    step();
    EXPECT_FALSE(state(hero).grounded);
    send(hero, "kinematic_slide", {0, -0.002F, 0});
    EXPECT_TRUE(state(hero).grounded);
}

TEST_P(Controllers, RideOnPlatformsThatMoveAndTurn) {
    for (const Vec3 way : {Vec3{0.05F, 0, 0}, Vec3{0.02F, 0.1F, 0}, Vec3{0, -0.1F, 0.02F}}) {
        for (const bool is_told : {false, true}) {
            const Entity platform = block({0, 19.5F, 0}, {2, 0.5F, 2});
            put(hero, {1, 21, 0});
            move({0, -0.01F, 0});
            for (int frame = 0; frame < 40; ++frame) {
                put(platform, position(platform) + way);
                is_told ? move({0, -0.01F, 0}) : step();
                ASSERT_TRUE(state(hero).grounded) << frame;
            }
            EXPECT_TRUE(is_near(at(), Vec3{1, 21, 0} + (way * 40)));
            scene().despawn(platform);
        }
    }
    const Entity wheel = block({0, 9.5F, 0}, {5, 0.5F, 5});
    put(hero, {3, 11, 0});
    for (int degrees = 0; degrees <= 90; ++degrees) {
        scene().get<Transform>(wheel)->rotation = turn({0, 1, 0}, static_cast<float>(degrees));
        move({0, -0.01F, 0});
    }
    EXPECT_TRUE(is_near(at(), {0, 11, -3}, 0.03F));
}

TEST_P(Controllers, ArePushedOutOfWalls) {
    put(hero, {0, 0.7F, 0});
    move({});
    EXPECT_TRUE(is_near(at(), {0, 1, 0}, 0.003F));
    const Entity piston = block({-2, 2, 0}, {0.5F, 2, 2});
    for (int frame = 0; frame < 40; ++frame, step()) put(piston, position(piston) + Vec3{0.1F, 0, 0});
    EXPECT_TRUE(is_near(at(), {3, 1, 0}));
}

TEST_P(Controllers, AreNotPushedThroughAThinWall) {
    move({});
    block({2, 2, 0}, {0.05F, 2, 9});
    const Entity door = block({-2, 2, 0}, {0.5F, 2, 2});
    for (int frame = 0; frame < 100; ++frame, step()) {
        put(door, position(door) + Vec3{0.04F, 0, 0});
        ASSERT_LT(at().x, 1.46F) << frame;
    }
}

TEST_P(Controllers, AreGroundedBeforeTheirFirstMove) {
    attach(hero, "a.rhai", R"(fn update() { if get("PhysicsReadState.grounded") { move_controller(0.1, 0, 0); } })");
    step(10);
    EXPECT_TRUE(is_near(at(), {1, 1, 0}));
}

TEST_P(Controllers, PassSensorsAndStopAtBodiesAndEachOther) {
    const Entity gate = add("Gate", {{2, 1, 0}}, {.shape = Collider::Box{{0.01F, 1, 1}}, .sensor = true});
    const Entity crate = add_body("Crate", {{6, 0.5F, 0}});
    move({4, 0, 0});
    EXPECT_EQ(contacts(gate).entered_name, "Hero");
    move({0.1F, -0.1F, 0}, 30);
    EXPECT_TRUE(is_near(at(), {5, 1, 0}));
    EXPECT_TRUE(is_near(position(crate), {6, 0.5F, 0}));

    const Entity other = add("Other", {{0, 1, 0}}, {Collider::Capsule{}});
    for (int frame = 0; frame < 40; ++frame) {
        send(other, "kinematic_slide", {0.1F, 0, 0});
        move({-0.1F, 0, 0});
    }
    EXPECT_NEAR(at().x - position(other).x, 1, 0.01);
}

TEST_P(Controllers, MayHaveTheirColliderOnAChildAndAParentOfTheirOwn) {
    const Entity parent = scene().spawn({.transform = {{}, turn({0, 1, 0}, 90), {2, 2, 2}}}).value();
    const Entity root = scene().spawn({.name = "Root", .parent = parent}).value();
    ASSERT_TRUE(scene().set_parent(hero, root));
    block({5.5F, 2, 0}, {0.5F, 2, 3});
    step();
    send(root, "kinematic_slide", {9, -1, 0});
    EXPECT_TRUE(is_near(position(root), {0, 0, 2}));
    EXPECT_TRUE(state(root).grounded);
    scene().despawn(parent);
    step(2);
}

TEST_P(Controllers, NeverEndUpInsideTheScenery) {
    std::mt19937 random{7};
    const auto number = [&] { return (static_cast<float>(random() % 2001) / 1000) - 1; };
    std::vector<Transform> rocks;
    while (rocks.size() < 30) {
        const Transform rock{{number() * 7, 1 + number(), number() * 7},
                             turn({number(), number(), number()}, number() * 90),
                             {0.7F + (number() / 2), 0.7F + (number() / 2), 0.7F + (number() / 2)}};
        if (length(rock.translation) < 4) continue;
        rocks.push_back(rock);
        block(rock.translation, rock.scale, rock.rotation);
    }
    for (int leg = 0; leg < 40; ++leg) {
        const Vec3 motion = (Vec3{number(), number() - 0.6F, number()} - (at() * 0.07F)) * (leg % 4 == 0 ? 2.0F : 0.3F);
        for (int frame = 0; frame < 15; ++frame) {
            const Vec3 before = at();
            move(motion);
            ASSERT_GT(at().y, 0.999F);
            ASSERT_LT(length((at() - before) * Vec3{1, 0, 1}), length(motion) + 0.01F);
            // Both shapes hold a ball of 0.5 m at each of these heights.
            for (const float height : {-0.5F, 0.0F, 0.5F}) {
                for (const Transform& rock : rocks) {
                    const Vec3 local = rotated(conjugate(rock.rotation), at() + Vec3{0, height, 0} - rock.translation);
                    const auto beyond = [](float part, float half) { return std::max(std::abs(part) - half, 0.0F); };
                    ASSERT_GT(length({beyond(local.x, rock.scale.x), beyond(local.y, rock.scale.y),
                                      beyond(local.z, rock.scale.z)}),
                              0.49F);
                }
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Shapes, Controllers, ::testing::Combine(::testing::Bool(), ::testing::Bool()),
                         [](const auto& shapes) {
                             return std::format("{}Among{}", std::get<0>(shapes.param) ? "Box" : "Capsule",
                                                std::get<1>(shapes.param) ? "Meshes" : "Boxes");
                         });

TEST(HalfSunk, BodiesAndControllersComeOutOnTopOfTheFloor) {
    for (const float thickness : {0.0F, 0.01F, 0.4F}) {
        PhysicsGame game;
        if (thickness == 0) {
            game.add_mesh(Shape::Plane, {.scale = {40, 1, 40}});
        } else {
            game.add_block({}, {20, thickness, 20});
        }
        const std::array shapes{Collider{}, Collider{Collider::Sphere{0.5F}}, Collider{Collider::Capsule{0.3F, 1}}};
        std::vector<Entity> sunk;
        Vec3 place{-6, 0, 0};
        for (const Collider& shape : shapes) {
            sunk.push_back(game.add_body("Body", {place}, shape));
            sunk.push_back(game.add("Hero", {place + Vec3{0, 0, 3}}, shape));
            place.x += 6;
        }
        // As the scene has them, and then as a script puts them.
        for (int round = 0; round < 2; ++round) {
            for (std::size_t hero = 1; hero < sunk.size(); hero += 2) game.send(sunk[hero], "kinematic_slide", {});
            game.step(20);
            for (const Entity each : sunk) {
                EXPECT_NEAR(game.position(each).y, thickness + 0.5, 0.01) << thickness;
                game.put(each, game.position(each) * Vec3{1, 0, 1});
            }
        }
    }
}

TEST_P(Controllers, AreNotLiftedThroughACeilingThatTheirHeadIsIn) {
    put(hero, {0, 5, 0});
    block({0, 5.7F, 0}, {3, 0.05F, 3});
    move({});
    EXPECT_TRUE(is_near(at(), {0, 4.65F, 0}));
}

TEST_P(Controllers, ThatAreDynamicStayUprightAndOnTheGround) {
    scene().insert(hero, Collider{});
    scene().insert(hero, RigidBody{});
    put(hero, {0, 0.5F, 0});
    step(5);
    EXPECT_EQ(frames_aloft({0.05F, 0, 0.02F}, 100), 0);
    EXPECT_TRUE(is_near(at(), {5, 0.5F, 2}, 0.1F));
}

TEST_P(Controllers, WithNoColliderAreWarnedOfOnce) {
    move({0.1F, 0, 0});
    EXPECT_THAT(warnings(), ::testing::IsEmpty());
    scene().remove<Collider>(hero);
    move({0.1F, 0, 0}, 3);
    EXPECT_THAT(warnings(), ::testing::ElementsAre(::testing::HasSubstr("it has no Collider")));
}

} // namespace
} // namespace troupe::testing
