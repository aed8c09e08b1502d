#include "world/test_world.hpp"

#include <bit>
#include <set>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;

struct Snapshots : ::testing::Test {
    Snapshots() {
        world.scene.despawn(world.spawn("early"));
        root = world.spawn("root");
        a = world.scene.spawn({.name = "a", .transform = at(1), .id = {chosen_id_bit | 5}}).value();
        b = world.spawn("b", root);
        EXPECT_TRUE(world.scene.set_parent(a, root));
        world.scene.insert(a, Health{.wounds = {"a wound with a long name"}});
    }

    TestWorld world;
    Entity root;
    Entity a;
    Entity b;
};

TEST_F(Snapshots, RestoringUndoesEveryChange) {
    const std::uint64_t hash = world.scene.state_hash();
    const Snapshot snapshot = world.scene.snapshot();
    for (int play = 0; play < 2; ++play) {
        const Entity newcomer = world.spawn("newcomer");
        EXPECT_EQ(world.scene.creation_number(newcomer), 4U);
        EXPECT_TRUE(world.scene.set_parent(root, newcomer));
        world.scene.despawn(a);
        world.scene.insert<Health>(b);
        world.scene.set_transform(b, at(9));
        world.scene.get<Node>(root)->name = "renamed";

        ASSERT_TRUE(world.scene.restore(snapshot));
        EXPECT_THAT(world.scene.entities(), ElementsAre(root, a, b));
        EXPECT_THAT(world.scene.children_of(root), ElementsAre(b, a));
        EXPECT_THAT(world.scene.get<Health>(a)->wounds, ElementsAre("a wound with a long name"));
        EXPECT_FALSE(world.scene.has<Health>(b));
        EXPECT_EQ(world.scene.state_hash(), hash);
    }
}

TEST_F(Snapshots, AnIdHandedOutSinceIsNotHandedOutAgain) {
    const Snapshot snapshot = world.scene.snapshot();
    const Entity newcomer = world.spawn();
    ASSERT_TRUE(world.scene.restore(snapshot));
    world.spawn();
    EXPECT_FALSE(world.scene.is_alive(newcomer));
}

TEST_F(Snapshots, WatchersSeeEverythingGoAndComeBack) {
    Watch watch = world.scene.watch<Health>();
    const Handle handle = watch.drain().changed.at(0);
    ASSERT_TRUE(world.scene.restore(world.scene.snapshot()));
    const Changes changes = watch.drain();
    EXPECT_THAT(changes.removed, ElementsAre(Changes::Removal{a, handle}));
    EXPECT_THAT(changes.changed, ElementsAre(handle));
}

TEST_F(Snapshots, OneOutlivesItsAppAndFillsAnother) {
    auto middle = std::make_unique<TestWorld>();
    ASSERT_TRUE(middle->scene.restore(world.scene.snapshot()));
    const Snapshot snapshot = middle->scene.snapshot();
    middle.reset();

    TestWorld copy;
    ASSERT_TRUE(copy.scene.restore(snapshot));
    EXPECT_EQ(copy.scene.state_hash(), world.scene.state_hash());
    EXPECT_GT(copy.spawn(), b);

    App without_health({.threads = 1});
    ASSERT_TRUE(without_health.scene().restore(snapshot));
    EXPECT_EQ(without_health.scene().transform(a), at(1));
    EXPECT_FALSE(without_health.scene().has<Health>(a));
}

TEST_F(Snapshots, ARefusedRestoreChangesNothing) {
    TestWorld small;
    small.app.limits().entities = 2;
    small.spawn("mine");
    EXPECT_EQ(code_of(small.scene.restore(world.scene.snapshot())), "EntityLimit");
    EXPECT_THAT(small.names(), ElementsAre("mine"));
}

using StateHash = Snapshots;

TEST_F(StateHash, EveryKindOfChangeChangesIt) {
    Scene& scene = world.scene;
    std::set<std::uint64_t> seen{scene.state_hash()};
    const auto is_new = [&] { return seen.insert(scene.state_hash()).second; };
    EXPECT_FALSE(is_new());
    scene.get<Transform>(b)->translation.x = -0.0F;
    EXPECT_TRUE(is_new());
    scene.get<Health>(a)->wounds = {"ab", "c"};
    EXPECT_TRUE(is_new());
    scene.get<Health>(a)->wounds = {"a", "bc"};
    EXPECT_TRUE(is_new());
    scene.get<Node>(a)->name = std::string(10'000, 'x');
    EXPECT_TRUE(is_new());
    scene.get<Node>(a)->name.back() = 'y';
    EXPECT_TRUE(is_new());
    scene.insert<MeshRenderer>(b);
    EXPECT_TRUE(is_new());
    EXPECT_TRUE(scene.set_parent(b, root));
    EXPECT_TRUE(is_new());
    EXPECT_TRUE(scene.set_parent(b, a));
    EXPECT_TRUE(is_new());
}

TEST_F(StateHash, AllNansAreAlike) {
    world.scene.set_transform(a, at(std::bit_cast<float>(0x7FC0'0000U)));
    const std::uint64_t hash = world.scene.state_hash();
    world.scene.set_transform(a, at(std::bit_cast<float>(0xFFC0'1234U)));
    EXPECT_EQ(world.scene.state_hash(), hash);
}

TEST_F(StateHash, NeitherStorageNorDeclarationOrderShows) {
    world.scene.insert<Health>(b);
    world.scene.insert<MeshRenderer>(a);
    const std::uint64_t hash = world.scene.state_hash();

    const Health health = *world.scene.get<Health>(a);
    world.scene.remove<Health>(a);
    world.scene.insert(a, health);
    declare_components(world.app.types());
    EXPECT_EQ(world.scene.state_hash(), hash);
}

} // namespace
} // namespace troupe::testing
