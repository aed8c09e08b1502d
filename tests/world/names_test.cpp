#include "world/test_world.hpp"

#include <algorithm>
#include <random>

namespace troupe::testing {
namespace {

TEST(Names, FindAgreesWithAScanThroughSpawnsDespawnsRenamesAndRestores) {
    TestWorld world;
    Scene& scene = world.scene;
    std::mt19937 random{7};
    const auto any_name = [&] { return std::string(random() % 5, 'a'); };
    Snapshot saved = scene.snapshot();
    for (int turn = 0; turn < 5'000; ++turn) {
        const std::vector<Entity> before = scene.entities();
        const Entity chosen = before.empty() ? world.spawn() : before[random() % before.size()];
        switch (random() % 9) {
        case 0: scene.despawn(chosen); break;
        case 1: scene.get<Node>(chosen)->name = any_name(); break;
        case 2: scene.insert(chosen, Node{any_name()}); break;
        case 3: ASSERT_TRUE(scene.set_component(chosen, "Node", R"((name: "aa"))")); break;
        case 4: saved = scene.snapshot(); break;
        case 5: ASSERT_TRUE(scene.restore(saved)); break;
        case 6: world.spawn(any_name(), chosen); break;
        default: world.spawn(any_name());
        }
        // Changes pile up between searches.
        if (random() % 3 != 0) continue;
        const std::string name = any_name();
        const std::vector<Entity> all = scene.entities();
        const auto first = std::ranges::find(all, name, [&](Entity entity) { return scene.name_of(entity); });
        ASSERT_EQ(scene.find(name), first != all.end() ? *first : Entity{}) << "turn " << turn;
    }
}

TEST(Names, APatchMaySearchBeforeItRenames) {
    TestWorld world;
    const Entity entity = world.spawn("old");
    world.scene.patch<Node>(entity, [&](Node& node) {
        if (!world.scene.find("new")) node.name = "new";
    });
    EXPECT_EQ(world.scene.find("new"), entity);
    EXPECT_FALSE(world.scene.find("old"));
}

TEST(Names, ACrowdOfOneNameIsFoundOldestFirst) {
    // Enough that quadratic work would not end.
    std::vector<Entity> crowd(300'000);
    TestWorld world;
    for (Entity& entity : crowd) entity = world.spawn("Ant");
    for (const Entity entity : crowd) {
        ASSERT_FALSE(world.scene.find("Bee"));
        ASSERT_EQ(world.scene.find("Ant"), entity);
        world.scene.despawn(entity);
    }
    EXPECT_FALSE(world.scene.find("Ant"));
}

} // namespace
} // namespace troupe::testing
