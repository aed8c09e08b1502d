#include "navigation/yard.hpp"
#include "troupe/base/rotation.hpp"
#include "troupe/colliders/rigid_body.hpp"
#include "troupe/navigation/mesh_preview.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script.hpp"

#include <gtest/gtest.h>

#include <random>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(NavMesh, NothingIsBakedUntilAnAgentHasATarget) {
    Yard yard;
    yard.scene.insert(yard.floor, NavMesh{});
    yard.step(2);
    EXPECT_EQ(yard.mesh(), nullptr);
    EXPECT_EQ(yard.state(), NavReadState{});
}

TEST(NavMesh, ItsSizeDecidesWhatAnAgentFitsThrough) {
    Yard yard;
    // A door 1.6 m wide, with 2.2 m of headroom over its sill.
    for (const float side : {-6.0F, 6.0F}) yard.box({0, 2, side}, {0.25F, 2, 5.2F});
    yard.box({0, 3.5F, 0}, {0.25F, 1, 1});
    yard.box({0, 0.15F, 0}, {0.25F, 0.15F, 1});
    const Entity holder = yard.scene.spawn("Holder").value();
    const auto fits = [&](NavMesh size) {
        yard.scene.insert(holder, size);
        yard.step(1, 0);
        return yard.send({5, 0, 0});
    };
    EXPECT_TRUE(fits({}));
    EXPECT_FALSE(fits({.agent_radius = 0.9F}));
    EXPECT_TRUE(fits({.agent_radius = 0.6F}));
    EXPECT_FALSE(fits({.agent_height = 2.4F}));
    EXPECT_TRUE(fits({.agent_radius = 1e-30F, .agent_height = 1}));
    EXPECT_FALSE(fits({.step_height = 0.1F}));
    EXPECT_FALSE(fits({.agent_radius = 1'000, .agent_height = 1'000}));
}

TEST(NavMesh, TheFirstOfSeveralCounts) {
    Yard yard;
    yard.scene.insert(yard.floor, NavMesh{.agent_radius = 1});
    yard.scene.insert(yard.agent, NavMesh{});
    yard.send({5, 0, 0});
    EXPECT_EQ(yard.mesh()->grid().agent.agent_radius, 1);
    EXPECT_THAT(yard.warnings(), ElementsAre(HasSubstr("`Agent`: its NavMesh is ignored")));
}

TEST(NavMesh, FollowsEveryWayInWhichAWallChanges) {
    Yard yard;
    Scene& scene = yard.scene;
    yard.app.types().add<RigidBody>("RigidBody");
    scene.insert(yard.agent, NavAgent{.speed = 0});
    yard.send({5, 0, 0});
    const auto is_open = [&] {
        yard.step();
        return yard.state().has_path;
    };
    const Entity wall = yard.wall(11);
    const Entity parent = scene.spawn().value();
    EXPECT_FALSE(is_open());

    const auto scale = [&](float z) { scene.get<Transform>(wall)->scale.z = z; };
    const auto draw = [&](Shape shape) {
        scene.set_transform(wall, {.translation = {0, 1, 0}, .scale = {1, 4, 22}});
        scene.insert(wall, Collider{Collider::Mesh{}});
        scene.insert(wall, MeshRenderer{shape});
    };
    // Each in turn opens the way, and closes it.
    const std::vector<std::function<void()>> changes{
        [&] { yard.move(wall, {0, 1, 5}); },
        [&] { yard.move(wall, {0, 1, 0}); },
        [&] { scale(0.5F); },
        [&] { scale(1); },
        [&] { scene.get<Collider>(wall)->sensor = true; },
        [&] { scene.get<Collider>(wall)->sensor = false; },
        [&] { scene.insert(wall, RigidBody{BodyType::Kinematic}); },
        [&] { scene.insert(wall, RigidBody{BodyType::Static}); },
        [&] { scene.insert(wall, Scripts{{Script{"door.rhai"}}}); },
        [&] { scene.remove<Scripts>(wall); },
        [&] { std::ignore = scene.set_parent(wall, yard.agent); },
        [&] { std::ignore = scene.set_parent(wall, parent); },
        [&] { yard.move(parent, {0, 5, 0}); },
        [&] { yard.move(parent, {}); },
        [&] { scene.insert(parent, RigidBody{}); },
        [&] { scene.remove<RigidBody>(parent); },
        [&] { scene.remove<Collider>(wall); },
        [&] { draw(Shape::Cube); },
        [&] { scene.despawn(parent); },
        [&] { scene.despawn(yard.floor); },
    };
    for (std::size_t index = 0; index < changes.size(); ++index) {
        changes[index]();
        EXPECT_EQ(is_open(), index % 2 == 0) << "change " << index;
    }
}

TEST(NavMesh, AStaticBodyThatIsLeftOutForItsScriptIsWarnedOfOnce) {
    Yard yard;
    yard.app.types().add<RigidBody>("RigidBody");
    const Entity wall = yard.wall();
    yard.scene.insert(wall, RigidBody{BodyType::Static});
    yard.scene.insert(wall, Scripts{{Script{"door.rhai"}}});
    EXPECT_TRUE(yard.send({5, 0, 0}) && yard.walk());
    EXPECT_THAT(yard.warnings(), ::testing::ElementsAre(::testing::HasSubstr("since it has a script"),
                                                        ::testing::HasSubstr("no file named `door.rhai`")));
}

TEST(NavMesh, AnAgentGoesRoundANewWallAndTakesANewShortcut) {
    Yard yard;
    yard.scene.insert(yard.agent, Collider{Collider::Box{}});
    yard.send({5, 0, 0});
    yard.step(20);
    const Entity wall = yard.wall(8);
    yard.step(20);
    EXPECT_GT(std::abs(yard.position().z), 1);
    yard.scene.despawn(wall);
    EXPECT_TRUE(yard.walk());
    EXPECT_LT(yard.walked(), 11.2F);
}

TEST(NavMesh, ACrowdPlansInTurnForAFarWallAndAtOnceForANearOne) {
    Yard yard{40};
    std::vector<Entity> crowd(100);
    for (Entity& walker : crowd) {
        walker = yard.add_agent({-30, 0, 0});
        yard.send(walker, {30, 0, 0});
    }
    const auto with_a_path = [&] {
        return std::ranges::count_if(
            crowd, [&](Entity walker) { return yard.scene.get<const NavReadState>(walker)->has_path; });
    };
    yard.wall(41);
    yard.step();
    EXPECT_EQ(with_a_path(), 100 - 16);
    // Long enough to walk through the wall.
    yard.step(1, 8);
    EXPECT_EQ(with_a_path(), 0);
    for (const Entity walker : crowd) ASSERT_LT(yard.scene.transform(walker)->translation.x, -29);
}

TEST(NavMesh, AChangeBakesOnlyTheTilesThatItTouches) {
    Yard yard{100};
    const Entity crate = yard.box({1, 1, 2}, {0.5F, 1, 0.5F});
    yard.move(yard.agent, {-90, 0, 0});
    yard.send({90, 0, 0});
    const std::uint64_t before = yard.mesh()->bakes();
    yard.step(3);
    EXPECT_EQ(yard.mesh()->bakes(), before);
    yard.move(crate, {1, 1, 0});
    yard.step(3);
    const std::uint64_t blocked = yard.mesh()->bakes();
    yard.move(crate, {1.5F, 1, 0});
    yard.step(3);
    EXPECT_EQ(yard.mesh()->bakes(), blocked + 1);
}

TEST(NavMesh, RoundShapesAndPlanesAreBaked) {
    for (const Collider& collider : {Collider{Collider::Sphere{2}}, Collider{Collider::Capsule{2, 9}}}) {
        Yard yard;
        yard.scene.set_transform(yard.floor, {.scale = {-20, 1, 20}});
        yard.scene.insert(yard.floor, MeshRenderer{Shape::Plane});
        yard.scene.insert(yard.floor, Collider{Collider::Mesh{}});
        yard.scene.insert(yard.box({0, 1, 0}, {}), collider);
        EXPECT_TRUE(yard.send({5, 0, 0}) && yard.walk());
        EXPECT_GT(yard.clearance({}, {}), 2.25F);
    }
}

TEST(NavMesh, AVastFloorCostsOnlyWhatIsWalked) {
    Yard yard{50'000};
    yard.wall();
    yard.pen({20, 0, 20}, 2);
    EXPECT_TRUE(yard.send({5, 0, 0}) && yard.walk());
    EXPECT_FALSE(yard.send({20, 0, 20}));
    EXPECT_LT(yard.mesh()->bakes(), 100U);

    yard.trail.clear();
    EXPECT_TRUE(yard.send({-3'000, 0, 1'000}) && yard.walk(1));
    EXPECT_NEAR(yard.walked(), 3'168, 15);
    yard.move(yard.agent, {40'000, 0, 40'000});
    yard.box({40'005, 1, 40'000}, {0.25F, 1, 4});
    EXPECT_TRUE(yard.send({40'010, 0, 40'000}) && yard.walk());
    EXPECT_GT(yard.clearance({40'005, 1, 40'000}, {0.25F, 1, 4}), 0.3F);
    EXPECT_THAT(yard.warnings(), IsEmpty());
}

TEST(NavMesh, MakesRoomForNewTilesAndRefusesASearchThatNeedsTooMany) {
    Yard yard{100'000};
    EXPECT_TRUE(yard.send({90'000, 0, 0}));
    EXPECT_TRUE(yard.send({-90'000, 0, 0}));
    yard.step();
    EXPECT_FALSE(yard.send({90'000, 0, 70'000}));
    const std::uint64_t bakes = yard.mesh()->bakes();
    yard.step(3);
    EXPECT_EQ(yard.mesh()->bakes(), bakes);
    EXPECT_THAT(yard.warnings(), ElementsAre(HasSubstr("more than 8192 tiles")));
    EXPECT_TRUE(yard.send({5, 0, 0}));
}

TEST(NavMesh, ACrowdMakesOneHopelessSearchAndNotOneEach) {
    Yard yard{100'000};
    const Entity other = yard.add_agent({});
    yard.pen({100, 0, 0}, 2);
    yard.box({0, 1, 50}, {200, 1, 1});
    yard.send(other, {90'000, 0, -70'000});
    // The way round that wall takes a long search, which must wait; a short one need not.
    EXPECT_TRUE(yard.send({110, 0, 0}));
    EXPECT_FALSE(yard.send({0, 0, 60}));
    yard.step(299, 0);
    EXPECT_FALSE(yard.state().has_path);
    yard.step(1, 0);
    EXPECT_TRUE(yard.state().has_path);
    EXPECT_EQ(yard.warnings().size(), 1U);
}

TEST(NavMesh, ASearchThatNeedsMuchBakingGoesOnInTheNextFrame) {
    Yard yard;
    yard.scene.despawn(yard.floor);
    yard.scene.insert(yard.box({0, -0.1F, 0}, {2'000, 0.1F, 0.2F}), NavMesh{.agent_radius = 0.1F});
    EXPECT_FALSE(yard.send({800, 0, 0}));
    yard.step();
    EXPECT_TRUE(yard.state().has_path);
    EXPECT_THAT(yard.warnings(), IsEmpty());
}

TEST(NavMesh, ATileThatIsTooIntricateIsWarnedOf) {
    Yard yard;
    yard.scene.insert(yard.floor, NavMesh{.agent_height = 0.5F});
    for (int index = 0; index < 25; ++index) {
        yard.box({stepped(-4, 2, index % 5), 10, stepped(-4, 2, index / 5)}, {0.1F, 10, 0.1F});
        yard.box({0, stepped(0.8F, 0.8F, index), 0}, {6, 0.05F, 6});
    }
    EXPECT_FALSE(yard.send({5, 0, 0}));
    EXPECT_THAT(yard.warnings(), ::testing::Contains(HasSubstr("more than 512 polygons")));
}

TEST(NavMesh, ALongWindingWayIsWalkedToItsEnd) {
    Yard yard{30};
    for (int row = 0; row < 19; ++row) yard.box({stepped(-27, 3, row), 1, row % 2 == 0 ? 2.0F : -2.0F}, {0.2F, 1, 29});
    yard.move(yard.agent, {-28.5F, 0, 0});
    EXPECT_TRUE(yard.send({28.5F, 0, 0}) && yard.walk(0.1));
    EXPECT_NEAR(yard.walked(), 1'075, 15);
}

TEST(NavMesh, GivesItsTrianglesWithNoneInsideASolid) {
    Yard yard;
    yard.box({0, 3, 0}, {3, 3, 3});
    navigation::TiledMesh mesh{yard.app, {}};
    mesh.refresh();
    float on_floor = 0;
    float on_top = 0;
    for (const navigation::Triangle& triangle : mesh.triangles({{-10, 0, -10}, {10, 0, 10}})) {
        (triangle[0].y < 1 ? on_floor : on_top) += navigation::normal_of(triangle).y / 2;
    }
    EXPECT_NEAR(on_floor, (19 * 19) - (7 * 7), 6);
    EXPECT_NEAR(on_top, 5 * 5, 2);
}

TEST(NavMesh, APreviewFollowsTheSceneWithNoFrameRunAndLeavesTheAgentsMeshAlone) {
    Yard yard;
    navigation::MeshPreview preview{yard.app};
    const auto area_around = [&](Vec3 centre) {
        std::span<const navigation::Triangle> triangles = preview.update(centre);
        for (int call = 0; call < 100 && !preview.is_complete(); ++call) triangles = preview.update(centre);
        float area = 0;
        for (const navigation::Triangle& triangle : triangles) area += navigation::normal_of(triangle).y / 2;
        return area;
    };
    EXPECT_NEAR(area_around({}), 19 * 19, 6);
    yard.box({0, 3, 0}, {3, 3, 3});
    EXPECT_NEAR(area_around({}), (19 * 19) - (7 * 7) + (5 * 5), 8);
    yard.scene.insert(yard.floor, NavMesh{.agent_radius = 1});
    EXPECT_NEAR(area_around({}), (18 * 18) - (8 * 8) + (4 * 4), 12);
    EXPECT_EQ(area_around({5'000, 0, 0}), 0);
    EXPECT_EQ(yard.mesh(), nullptr);
}

struct Block {
    Vec3 centre;
    Vec3 half;
    Quat rotation;

    [[nodiscard]] float distance_to(Vec3 point) const {
        const Vec3 local = rotated(conjugate(rotation), point - centre);
        return std::hypot(std::max(std::abs(local.x) - half.x, 0.0F), std::max(std::abs(local.z) - half.z, 0.0F));
    }
};

/// Whether a flood from (-9, 0) reaches (9, 0) while it keeps that far from every block and edge.
bool floods_across(const std::vector<Block>& blocks, float radius) {
    constexpr int side = 101;
    std::vector<bool> seen(std::size_t{side} * side);
    std::vector<int> open{(50 * side) + 5};
    while (!open.empty()) {
        const int at = open.back();
        open.pop_back();
        const Vec3 point{stepped(-10, 0.2F, at % side), 0, stepped(-10, 0.2F, at / side)};
        if (seen[at] || std::max(std::abs(point.x), std::abs(point.z)) > 10 - radius) continue;
        seen[at] = true;
        if (std::ranges::any_of(blocks, [&](const Block& block) { return block.distance_to(point) < radius; }))
            continue;
        if (at == (50 * side) + 95) return true;
        open.append_range(std::array{at - side, at + side, at - 1, at + 1});
    }
    return false;
}

TEST(NavMesh, AmongRandomWallsItFindsTheWaysThatAFloodFindsAndTouchesNoWall) {
    std::mt19937 random{5};
    const auto between = [&](float low, float high) {
        return stepped(low, (high - low) / 1'000, static_cast<int>(random() % 1'000));
    };
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 16; ++round) {
        Yard yard;
        std::vector<Block> blocks(10);
        for (Block& block : blocks) {
            block = {{between(-3, 3), 1, between(-9, 9)},
                     {between(0.02F, 0.6F), 1, between(1, 4.5F)},
                     about({0, 1, 0}, between(0, 180))};
            yard.box(block.centre, block.half, block.rotation);
        }
        yard.move(yard.agent, {-9, 0, 0});
        const bool has_path = yard.send({9, 0, 0});
        ++outcomes.at(has_path ? 1 : 0);
        EXPECT_EQ(floods_across(blocks, has_path ? 0.25F : 0.75F), has_path) << "round " << round;
        EXPECT_EQ(yard.walk(), has_path);
        for (const Vec3 point : yard.trail) {
            for (const Block& block : blocks) ASSERT_GT(block.distance_to(point), 0.3F) << "round " << round;
        }
    }
    EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(1)));
}

} // namespace
} // namespace troupe::testing
