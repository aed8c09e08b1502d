#include "world/test_world.hpp"

#include <algorithm>
#include <random>
#include <tuple>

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

Entity first_below(const Scene& scene, Entity root, std::string_view name) {
    std::vector<Entity> queue = scene.children_of(root);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        if (scene.name_of(queue[next]) == name) return queue[next];
        queue.append_range(scene.children_of(queue[next]));
    }
    return {};
}

TEST(Names, FindUnderAgreesWithABreadthFirstWalkAsTheTreeChanges) {
    TestWorld world;
    Scene& scene = world.scene;
    std::mt19937 random{11};
    // Some names are common and some rare, since each is searched for in its own way.
    const auto any_name = [&] { return std::to_string(random() % 2 == 0 ? random() % 4 : random() % 100); };
    std::vector<Entity> all{world.spawn()};
    const auto any = [&] { return all[random() % all.size()]; };
    for (int turn = 0; turn < 600; ++turn) {
        switch (random() % 4) {
        case 0: scene.insert(any(), Node{any_name()}); break;
        case 1: std::ignore = scene.set_parent(any(), any()); break;
        default: all.push_back(world.spawn(any_name(), any()));
        }
        const Entity root = random() % 4 == 0 ? any() : all.front();
        for (const std::string& name : {any_name(), any_name(), any_name()}) {
            ASSERT_EQ(scene.find_under(root, name), first_below(scene, root, name)) << "turn " << turn;
        }
    }
}

TEST(Names, ManySearchesUnderOneWideRootAreNotQuadratic) {
    TestWorld world;
    const Entity root = world.spawn();
    Entity first_wheel;
    for (int index = 0; index < 50'000; ++index) {
        const Entity car = world.spawn(std::to_string(index), root);
        ASSERT_EQ(world.scene.find_under(root, std::to_string(index)), car);
        const Entity wheel = world.spawn("Wheel", car);
        if (index == 0) first_wheel = wheel;
    }
    for (int search = 0; search < 50'000; ++search) ASSERT_EQ(world.scene.find_under(root, "Wheel"), first_wheel);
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
