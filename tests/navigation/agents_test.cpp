#include "navigation/yard.hpp"
#include "support/markdown.hpp"
#include "support/test_game.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/base/rotation.hpp"
#include "troupe/world/borrowed_registry.hpp"

#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Vec3 forward_of(const Yard& yard) {
    const Quat parent = parent_frame(yard.scene, yard.agent).rotation;
    return rotated(parent * yard.scene.transform(yard.agent)->rotation, {0, 0, -1});
}

TEST(Agent, WalksRoundAWallByTheShortWayAndKeepsItsHeight) {
    Yard yard;
    yard.wall();
    ASSERT_TRUE(yard.send({5, 0, 0}));
    EXPECT_EQ(yard.state(), (NavReadState{true, true, false, 10}));
    EXPECT_TRUE(yard.walk());
    EXPECT_EQ(yard.state(), NavReadState{});
    EXPECT_NEAR(level_distance(yard.position(), {5, 0, 0}), 0.199F, 1e-3F);
    EXPECT_GT(yard.clearance({}, {0.25F, 1, 4}), 0.35F);
    EXPECT_NEAR(yard.walked(), 13.5F, 0.4F);
    for (const Vec3 point : yard.trail) ASSERT_EQ(point.y, 0.5F);
    EXPECT_THAT(yard.warnings(), IsEmpty());
}

TEST(Agent, GoesAtItsSpeedAndTurnsAtItsTurnSpeed) {
    Yard yard;
    yard.scene.insert(yard.agent, NavAgent{.speed = 3, .turn_speed = 1});
    yard.send({5, 0, 0});
    yard.step(60);
    EXPECT_NEAR(yard.position().x, -2, 1e-3F);
    EXPECT_NEAR(forward_of(yard).x, std::sin(1.0F), 1e-3F);
    yard.step(60);
    EXPECT_NEAR(forward_of(yard).x, 1, 1e-5F);

    yard.send({-9, 0, 0});
    yard.step(190);
    EXPECT_NEAR(forward_of(yard).x, -1, 1e-3F);
}

TEST(Agent, StopsShortAlongThePathAndNotThroughAWall) {
    Yard yard;
    yard.wall();
    yard.move(yard.agent, {-1, 0, 0});
    yard.scene.insert(yard.agent, NavAgent{.stopping_distance = 3});
    yard.send({1, 0, 0});
    EXPECT_TRUE(yard.walk());
    EXPECT_GT(yard.position().x, 0.5F);
    EXPECT_NEAR(level_distance(yard.position(), {1, 0, 0}), 3, 0.01F);
}

TEST(Agent, ALongFrameNeitherOvershootsNorCutsCorners) {
    Yard yard;
    yard.wall();
    yard.send({5, 0, 0});
    yard.step(1, 1.35);
    EXPECT_GT(std::abs(yard.position().z), 4.3F);
    yard.step(1, 1e300);
    EXPECT_TRUE(yard.state().is_at_destination);
    EXPECT_NEAR(level_distance(yard.position(), {5, 0, 0}), 0.2F, 0.01F);
}

TEST(Agent, FollowsARampAtItsOwnHeightAboveIt) {
    Yard yard;
    // From (-2, 0) up to (2, 2), and then level.
    const Quat tilt = about({0, 0, 1}, std::atan(0.5F) * 180 / std::numbers::pi_v<float>);
    yard.box(Vec3{0, 1, 0} + rotated(tilt, {0, -0.1F, 0}), {std::sqrt(5.0F), 0.1F, 2}, tilt);
    yard.box({5, 1.9F, 0}, {3, 0.1F, 3});
    yard.move(yard.agent, {-5, 1, 0});
    ASSERT_TRUE(yard.send({5, 2, 0}));
    EXPECT_TRUE(yard.walk());
    for (const Vec3 point : yard.trail) ASSERT_NEAR(point.y, 1 + std::clamp(1 + (point.x / 2), 0.0F, 2.0F), 1e-3F);

    yard.scene.insert(yard.floor, NavMesh{.max_slope = 20});
    EXPECT_FALSE(yard.send({-5, 0, 0}));
}

TEST(Agent, TakesTheFloorThatItsTargetIsOn) {
    Yard yard;
    yard.box({5, 3, 0}, {3, 0.1F, 3});
    EXPECT_FALSE(yard.send({5, 3.1F, 0}));
    EXPECT_FALSE(yard.send({7.9F, 4, 0}));
    EXPECT_TRUE(yard.send({5, 1, 0}));
    EXPECT_TRUE(yard.walk());
    EXPECT_EQ(yard.position().y, 0.5F);
}

TEST(Agent, GoesAsNearAsItCanToATargetThatIsAboveOrJustOffTheMesh) {
    for (const Vec3 target : {Vec3{5, 8, 5}, {5, -2, 5}, {10, 0, 0}, {10.4F, 0, 3}, {-0.3F, 0, 0}, {5, 0.5F, -5}}) {
        Yard yard;
        yard.wall();
        yard.box({5, 0.5F, -5}, {0.5F, 0.5F, 0.5F});
        EXPECT_TRUE(yard.send(target) && yard.walk()) << target.x << ", " << target.z;
        EXPECT_LT(level_distance(yard.position(), target), 1.25F);
        EXPECT_EQ(yard.position().y, 0.5F);
    }
}

TEST(Agent, StopsOnItsOwnSideOfACrateThatItIsSentTo) {
    for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        Yard yard;
        yard.box({0, 0.5F, 0}, {0.5F, 0.5F, 0.5F});
        yard.move(yard.agent, side * 6);
        EXPECT_TRUE(yard.send({0, 0.5F, 0}) && yard.walk());
        EXPECT_LT(level_distance(yard.position(), side), 0.25F) << side.x << ", " << side.z;
    }
}

TEST(Agent, HasNoPathAndStaysPutIfItsTargetIsUnreachable) {
    Yard yard;
    yard.box({16, -0.5F, 0}, {4, 0.5F, 4});
    yard.pen({5, 0, 5}, 2);
    yard.pen({0, 0, -5}, 0.4F);
    yard.box({5, 2, -5}, {3, 2, 3});
    yard.box({-5, 2, 5}, {0.4F, 2, 0.4F});
    for (const Vec3 target : {Vec3{16, 0, 0},
                              {5, 0, 5},
                              {6.9F, 0, 5},
                              {0, 0, -5},
                              {5, 0, -5},
                              {5, 2, -5},
                              {5, 4, -5},
                              {-5, 4, 5},
                              {-13, 0, 0},
                              {0, 100, 0},
                              {1e5F, 0, 0},
                              {-1e30F, 1e30F, 1e30F}}) {
        EXPECT_FALSE(yard.send(target)) << target.x << ", " << target.y << ", " << target.z;
        yard.step(2);
        EXPECT_EQ(yard.state(), (NavReadState{true, false, false, level_distance({-5, 0, 0}, target)}));
    }
    EXPECT_EQ(yard.walked(), 0);
    EXPECT_THAT(yard.warnings(), IsEmpty());
}

TEST(Agent, DoesNotLeaveAPenThatIsTooSmallToWalkIn) {
    Yard yard;
    yard.pen({-5, 0, 0}, 0.4F);
    EXPECT_FALSE(yard.send({5, 0, 0}));
    yard.step(3);
    EXPECT_EQ(yard.walked(), 0);
    EXPECT_THAT(yard.warnings(), ElementsAre(HasSubstr("`Agent`: its NavAgent has no path, since it is not on")));
}

TEST(Agent, StartsFromBesideAWallWithNoJump) {
    Yard yard;
    yard.wall();
    yard.move(yard.agent, {-0.3F, 0, 0});
    EXPECT_TRUE(yard.send({5, 0, 0}) && yard.walk());
    EXPECT_GT(yard.clearance({}, {0.25F, 1, 4}), 0.04F);
    for (std::size_t at = 1; at < yard.trail.size(); ++at)
        ASSERT_LT(length(yard.trail[at] - yard.trail[at - 1]), 0.085F);
}

TEST(Agent, PlansAgainFromWhereItIsPut) {
    Yard yard;
    yard.wall();
    yard.move(yard.agent, {2, 0.5F, 0});
    yard.send({8, 0, 0});
    yard.step(10);
    yard.move(yard.agent, {-2, 1, 0});
    yard.trail.clear();
    EXPECT_TRUE(yard.walk());
    EXPECT_GT(yard.clearance({}, {0.25F, 1, 4}), 0.35F);
    EXPECT_EQ(yard.position().y, 1);
}

TEST(Agent, WalksInWorldSpaceUnderAParent) {
    Yard yard;
    const Entity parent = yard.scene.spawn({.transform = {{3, 1, 3}, about({0, 1, 0}, 90), {2, 2, 2}}}).value();
    yard.move(yard.agent, {1, 0, -3});
    ASSERT_TRUE(yard.scene.set_parent(yard.agent, parent));
    EXPECT_TRUE(yard.send({7, 0, 1}) && yard.walk());
    EXPECT_NEAR(length(yard.position() - Vec3{6.8F, 1, 1}), 0, 0.01F);
    EXPECT_NEAR(forward_of(yard).x, 1, 1e-4F);

    yard.scene.patch<Transform>(parent, [](Transform& transform) { transform.scale = {}; });
    yard.send({0, 0, 0});
    yard.step(3);
    EXPECT_THAT(yard.warnings(), ElementsAre(HasSubstr("scale is zero")));
}

TEST(Agent, ACrowdCatchesATargetThatIsSetInEveryFrame) {
    Yard yard;
    yard.wall();
    std::vector<Entity> crowd;
    crowd.reserve(40);
    for (int index = 0; index < 40; ++index) {
        crowd.push_back(yard.add_agent({-8, 0, stepped(-8, 0.4F, index)}));
    }
    Vec3 prey{5, 0, -6};
    for (int frame = 0; frame < 120; ++frame) {
        prey.z += 0.1F;
        for (const Entity chaser : crowd) yard.send(chaser, prey);
        yard.step(1, 0.05);
    }
    for (const Entity chaser : crowd) EXPECT_LT(level_distance(yard.scene.transform(chaser)->translation, prey), 0.2F);
}

TEST(Agent, ATargetThatSlipsIntoAPenIsLostInThatFrame) {
    Yard yard;
    yard.pen({7, 0, 0}, 2);
    EXPECT_TRUE(yard.send({4.8F, 0, 0}));
    yard.send({5.4F, 0, 0});
    yard.step();
    EXPECT_FALSE(yard.state().has_path);
}

TEST(Agent, KeepsItsPathWhileItsTargetMovesByLittleOfTheWayThere) {
    Yard yard;
    yard.wall(8);
    yard.pen({3, 0, 0}, 1);
    yard.move(yard.agent, {-1, 0, 0});
    EXPECT_TRUE(yard.send({1.2F, 0, 0}));
    // Half of the straight distance, but under a tenth of the way round the wall.
    EXPECT_TRUE(yard.send({2.6F, 0, 0}));
    yard.step();
    EXPECT_FALSE(yard.state().has_path);
}

TEST(Agent, WaitsInsideADoorThatClosedOnItAndGoesOnWhenItOpens) {
    Yard yard;
    yard.send({5, 0, 0});
    yard.step(60);
    const Entity door = yard.box({0, 1, 0}, {2, 1, 2});
    yard.step(5);
    EXPECT_FALSE(yard.state().has_path);
    EXPECT_NEAR(yard.position().x, 0, 1e-3F);
    yard.scene.despawn(door);
    yard.step();
    EXPECT_TRUE(yard.walk());
}

TEST(Agent, BadNumbersAreWarnedOfOnceByName) {
    Yard yard;
    yard.scene.insert(yard.agent, NavAgent{.speed = -1, .turn_speed = NAN, .stopping_distance = INFINITY});
    yard.scene.insert(yard.floor, NavMesh{.agent_radius = 0, .agent_height = NAN, .max_slope = 91, .step_height = -1});
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(yard.send({5, 0, 0}));
        yard.send({NAN, 0, 0});
        yard.send(yard.floor, {});
        yard.app.dispatch({.name = "nav_set_destination", .target = yard.agent});
        yard.step();
    }
    EXPECT_EQ(yard.walked(), 0);
    yard.move(yard.agent, {NAN, 0, 0});
    yard.step(2);
    EXPECT_EQ(yard.state(), (NavReadState{true, false, false, 10}));
    EXPECT_THAT(yard.warnings(),
                ElementsAre(HasSubstr("`Agent`: its NavAgent's `speed`"), HasSubstr("`turn_speed`"),
                            HasSubstr("`stopping_distance`"), HasSubstr("`Box`: its NavMesh's `agent_radius`"),
                            HasSubstr("`agent_height`"), HasSubstr("`max_slope`"), HasSubstr("`step_height`"),
                            HasSubstr("target has a NaN"), HasSubstr("`Box`: `nav_set_destination` is ignored"),
                            HasSubstr("needs the vector `target`"), HasSubstr("transform has a NaN")));

    yard.move(yard.agent, {});
    yard.scene.insert(yard.agent, NavAgent{});
    yard.step();
    EXPECT_TRUE(yard.walk());
}

TEST(Hosting, ARestoredScenePlaysTheSameAgain) {
    Yard yard;
    yard.wall();
    const Snapshot start = yard.scene.snapshot();
    const auto play = [&] {
        yard.send({5, 0, 1});
        yard.step(100);
        return yard.scene.state_hash();
    };
    const std::uint64_t first = play();
    ASSERT_TRUE(yard.scene.restore(start));
    yard.step();
    EXPECT_EQ(yard.state(), NavReadState{});
    EXPECT_EQ(yard.position(), (Vec3{-5, 0.5F, 0}));
    EXPECT_EQ(play(), first);
}

TEST(Hosting, TheReadStateLeavesWithItsAgentAndAllWithTheModule) {
    Yard yard;
    const Entity other = yard.add_agent({});
    yard.send({5, 0, 0});
    yard.send(other, {5, 0, 5});
    yard.scene.remove<NavAgent>(other);
    yard.step();
    EXPECT_FALSE(yard.scene.has<NavReadState>(other));
    EXPECT_EQ(yard.scene.component_text(yard.agent, "NavReadState"), "()");

    const Vec3 before = yard.position();
    ASSERT_TRUE(yard.app.remove_module("navigation"));
    yard.step();
    EXPECT_EQ(yard.position(), before);
    EXPECT_EQ(yard.scene.components_of(yard.agent).size(), 3U);
}

TEST(Hosting, AgentsWalkInABorrowedRegistry) {
    entt::registry registry;
    const BorrowedRegistry borrowed{registry};
    Yard yard{10, &borrowed};
    yard.wall();
    EXPECT_TRUE(yard.send({5, 0, 0}) && yard.walk());
    EXPECT_GT(yard.walked(), 13);
}

TEST(Manual, TheGuardPatrolsInBothLanguages) {
    const std::string scene = code_blocks("docs/navigation.md", "ron").at(0);
    for (const std::string language : {"rhai", "lua"}) {
        TestGame game;
        game.app.add_module<LuaModule>();
        game.app.add_module<NavigationModule>();
        game.folder.write("guard." + language, code_blocks("docs/navigation.md", language).at(0));
        game.folder.write("main.ron", std::string{scene}.replace(scene.find("rhai"), 4, language));
        ASSERT_TRUE(load_scene(game.app, "main.ron"));
        game.step(360);
        EXPECT_THAT(game.printed(), ElementsAre("to post 1", "to post 2", "to post 1")) << language;
        EXPECT_THAT(game.warnings(), IsEmpty());
    }
}

} // namespace
} // namespace troupe::testing
