#include "troupe/base/worker_pool.hpp"
#include "troupe/world/borrowed_registry.hpp"
#include "world/test_world.hpp"

#include <array>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// A host's transform, which holds more than a `Transform` can in one way and less in others.
struct Pose {
    double x = 0;
    int writes = 0;
};

struct Frozen {};

BorrowedRegistry lend(entt::registry& registry) {
    const auto read = [](const Pose& pose) { return at(static_cast<float>(pose.x)); };
    const auto write = [](Pose& pose, const Transform& value) { pose = {value.translation.x, pose.writes + 1}; };
    return BorrowedRegistry(registry).transform<Pose>(read, write).component<Health>().component<Frozen>();
}

struct Borrowing : ::testing::Test {
    [[nodiscard]] entt::entity host_of(Entity entity) const { return to_entt(scene.handle_of(entity)); }

    std::unique_ptr<entt::registry> registry = std::make_unique<entt::registry>();
    BorrowedRegistry borrowed = lend(*registry);
    std::unique_ptr<TestWorld> world = std::make_unique<TestWorld>(&borrowed);
    Scene& scene = world->scene;
};

TEST_F(Borrowing, TheHostsViewsSeeWhatTheSceneMakes) {
    world->app.types().add<Frozen>("Frozen");
    const Prefab orc =
        Prefab{"Orc"}.with("Health", "(max: 4)").with("Frozen").with("Transform", "(translation: (2, 0, 0))");
    const Entity entity = world->prefabs.instantiate(orc).value();
    std::vector<double> seen;
    for (const auto [each, pose, health] : registry->view<Pose, Health, Frozen>().each()) seen = {pose.x, health.max};
    EXPECT_THAT(seen, ElementsAre(2, 4));
    EXPECT_EQ(scene.component_text(entity, "Frozen"), "()");

    const entt::entity host = host_of(entity);
    scene.despawn(entity);
    EXPECT_FALSE(registry->valid(host));
}

TEST_F(Borrowing, OnlyAdoptedEntitiesAreTheScenes) {
    Watch watch = scene.watch<Health>();
    const entt::entity player = registry->create();
    const entt::entity stranger = registry->create();
    registry->emplace<Pose>(player, 5.0);
    registry->emplace<Health>(player);
    registry->emplace<Health>(stranger);
    const Entity entity = scene.adopt(to_handle(player)).value();
    EXPECT_EQ(scene.adopt(to_handle(player)), entity);
    EXPECT_EQ(scene.transform(entity), at(5));
    EXPECT_THAT(scene.entities_with(typeid(Health)), ElementsAre(entity));
    EXPECT_THAT(watch.drain().changed, ElementsAre(to_handle(player)));
    EXPECT_EQ(scene.get<Health>(to_handle(stranger)), nullptr);

    scene.clear();
    EXPECT_EQ(code_of(scene.adopt(to_handle(player))), "DeadEntity");
    EXPECT_EQ(code_of(scene.adopt(Handle::Null)), "DeadEntity");
    EXPECT_TRUE(scene.adopt(to_handle(stranger)));
    EXPECT_TRUE(registry->all_of<Pose>(stranger));
}

TEST_F(Borrowing, TheHostsTransformIsEditedThroughItsConversion) {
    const Entity entity = world->spawn();
    EXPECT_EQ(scene.get<Transform>(entity), nullptr);
    EXPECT_TRUE(scene.merge_component(entity, "Transform", "(translation: (1, 0, 0))"));
    scene.patch<Transform>(entity, [](Transform& transform) { transform.translation.x += 2; });
    EXPECT_EQ(registry->get<Pose>(host_of(entity)).x, 3);

    registry->remove<Pose>(host_of(entity));
    EXPECT_EQ(scene.transform(entity), Transform{});
    scene.set_transform(entity, at(4));
    EXPECT_EQ(registry->get<Pose>(host_of(entity)).x, 4);
}

TEST_F(Borrowing, EachSideHearsOfTheOthersEdits) {
    const Entity entity = world->spawn();
    const entt::entity host = host_of(entity);
    Watch watch = scene.watch<Health>();
    registry->emplace<Health>(host);
    EXPECT_EQ(watch.drain().changed.size(), 1U);
    registry->patch<Health>(host);
    EXPECT_EQ(watch.drain().changed.size(), 1U);

    struct Listener {
        void hear(entt::registry& from, entt::entity edited) { heard.push_back(from.get<Health>(edited).max); }
        std::vector<float> heard;
    } listener;
    registry->on_update<Health>().connect<&Listener::hear>(listener);
    scene.patch<Health>(entity, [](Health& health) { health.max = 1; });
    scene.insert(entity, Health{.max = 2});
    EXPECT_THAT(listener.heard, ElementsAre(1, 2));

    registry->clear<Health>();
    const Changes changes = watch.drain();
    EXPECT_THAT(changes.removed, ElementsAre(Changes::Removal{entity, to_handle(host)}));
    EXPECT_THAT(changes.changed, IsEmpty());
}

TEST_F(Borrowing, AnEntityThatTheHostDestroysIsGoneAndItsChildrenAreRoots) {
    const Entity root = world->spawn("root");
    const Entity middle = world->prefabs.spawn_child("Cube", root).value();
    const Entity leaf = world->spawn("leaf", middle);
    Watch watch = scene.watch<MeshRenderer>();
    EXPECT_EQ(watch.drain().changed.size(), 1U);

    registry->destroy(host_of(middle));
    const Entity heir = scene.adopt(to_handle(registry->create())).value();
    EXPECT_THAT(scene.entities(), ElementsAre(root, leaf, heir));
    EXPECT_THAT(scene.children_of(root), IsEmpty());
    EXPECT_FALSE(scene.parent_of(leaf));
    EXPECT_FALSE(scene.has<MeshRenderer>(heir));
    EXPECT_EQ(watch.drain().removed.at(0).entity, middle);
}

TEST_F(Borrowing, TheHostMayClearTheRegistryMidGame) {
    Entity last;
    for (int count = 0; count < 50; ++count) {
        last = world->prefabs.instantiate(Prefab{}.based_on("Cube").with("Health"), last).value();
    }
    Watch watch = scene.watch<Health>();
    EXPECT_EQ(watch.drain().changed.size(), 50U);
    registry->clear();
    registry->ctx().clear();
    EXPECT_EQ(scene.size(), 0U);
    EXPECT_EQ(watch.drain().removed.size(), 50U);
    world->spawn("again");
    EXPECT_THAT(world->names(), ElementsAre("again"));
    EXPECT_FALSE(scene.is_alive(last));
}

TEST_F(Borrowing, AHostsListenersMayCallBackIntoTheScene) {
    struct Host {
        void adopt(entt::registry& /*from*/, entt::entity made) const { EXPECT_TRUE(scene.adopt(to_handle(made))); }
        void take_along(entt::registry& /*from*/, entt::entity /*dying*/) const { scene.despawn(scene.find("friend")); }
        Scene& scene;
    } host{scene};
    registry->on_construct<entt::entity>().connect<&Host::adopt>(host);
    registry->on_destroy<Health>().connect<&Host::take_along>(host);
    const Entity root = world->spawn("root");
    world->spawn("friend", root);
    scene.insert<Health>(world->spawn("hero", root));
    EXPECT_THAT(world->names(), ElementsAre("root", "friend", "hero"));
    scene.despawn(root);
    EXPECT_THAT(world->names(), IsEmpty());
}

TEST_F(Borrowing, TheRegistryMayGoFirst) {
    const Entity entity = world->prefabs.instantiate(Prefab{}.based_on("Cube").with("Health")).value();
    const std::array handles{scene.handle_of(entity)};
    const Snapshot snapshot = scene.snapshot();
    Watch watch = scene.watch<Health>();
    EXPECT_EQ(watch.drain().changed.size(), 1U);
    registry.reset();

    EXPECT_FALSE(scene.is_alive(entity));
    EXPECT_EQ(watch.drain().removed.size(), 1U);
    EXPECT_EQ(code_of(scene.spawn()), "RegistryGone");
    EXPECT_EQ(code_of(scene.restore(snapshot)), "RegistryGone");
    EXPECT_EQ(scene.get<Health>(handles[0]), nullptr);
    EXPECT_EQ(scene.transform_address(handles[0]), nullptr);
    Transform scratch = at(1);
    EXPECT_EQ(*scene.load_transforms(handles, &scratch), Transform{});
    scene.store_transforms(handles, &scratch);
    scene.reserve(10);
    EXPECT_EQ(scene.state_hash(), TestWorld().scene.state_hash());
}

TEST_F(Borrowing, TheSceneMayGoFirstAndLeavesItsEntities) {
    const Entity entity = world->spawn();
    scene.insert(entity, Health{.max = 3});
    const entt::entity host = host_of(entity);
    world.reset();
    EXPECT_EQ(registry->patch<Health>(host).max, 3);
    registry->clear();
}

TEST_F(Borrowing, TheSceneFollowsARegistryThatMoves) {
    const Entity before = world->spawn();
    registry = std::make_unique<entt::registry>(std::move(*registry));
    EXPECT_TRUE(registry->valid(host_of(world->spawn("after"))));
    registry->destroy(host_of(before));
    EXPECT_THAT(world->names(), ElementsAre("after"));
}

TEST_F(Borrowing, RestoringKeepsWhatOnlyTheHostKnows) {
    const Entity entity = world->spawn();
    const entt::entity host = host_of(entity);
    registry->emplace<Frozen>(host);
    registry->get<Pose>(host).x = 0.1;
    const Snapshot snapshot = scene.snapshot();
    registry->emplace<Health>(host);
    ASSERT_TRUE(scene.restore(snapshot));
    EXPECT_EQ(host_of(entity), host);
    EXPECT_TRUE(registry->all_of<Frozen>(host));
    EXPECT_FALSE(registry->all_of<Health>(host));
    EXPECT_EQ(registry->get<Pose>(host).x, 0.1);
}

std::vector<Handle> spawn_row(Scene& scene, int count) {
    std::vector<Handle> handles;
    handles.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        handles.push_back(scene.handle_of(scene.spawn({.transform = at(static_cast<float>(index))}).value()));
    }
    return handles;
}

TEST_F(Borrowing, OnlyRowsThatChangedAreConvertedBack) {
    const std::vector<Handle> handles = spawn_row(scene, 2);
    registry->replace<Pose>(to_entt(handles[0]), 0.1);
    std::array<Transform, 2> scratch;
    Transform* rows = scene.load_transforms(handles, scratch.data());
    rows[1].translation.x += 1;
    scene.store_transforms(handles, rows);
    EXPECT_EQ(registry->get<Pose>(to_entt(handles[0])).x, 0.1);
    EXPECT_EQ(registry->get<Pose>(to_entt(handles[0])).writes, 0);
    EXPECT_EQ(registry->get<Pose>(to_entt(handles[1])).x, 2);
}

struct TransformRows : ::testing::Test {
    /// Moves each entity by 1 in y, and says whether that was done in place.
    bool raise(std::span<const Handle> block) {
        std::array<Transform, 128> scratch;
        Transform* rows = world.scene.load_transforms(block, scratch.data());
        for (std::size_t row = 0; row < block.size(); ++row) rows[row].translation.y += 1;
        world.scene.store_transforms(block, rows);
        return rows != scratch.data();
    }

    [[nodiscard]] Vec3 place_of(std::size_t index) const {
        return world.scene.get<Transform>(handles[index])->translation;
    }
    [[nodiscard]] std::span<const Handle> block_at(std::size_t first) const {
        return std::span(handles).subspan(first, 128);
    }

    entt::registry registry;
    BorrowedRegistry borrowed{registry};
    TestWorld world{&borrowed};
    std::vector<Handle> handles = spawn_row(world.scene, 1'280);
};

TEST_F(TransformRows, AreTheStorageItselfWhereTheyLieTogetherInOnePage) {
    EXPECT_TRUE(raise(block_at(896)));
    EXPECT_FALSE(raise(block_at(897)));
    EXPECT_TRUE(raise(block_at(1'152)));
    EXPECT_FALSE(raise({}));
    EXPECT_EQ(place_of(896), (Vec3{896, 1, 0}));
    EXPECT_EQ(place_of(1'023), (Vec3{1'023, 2, 0}));
    EXPECT_EQ(place_of(1'024), (Vec3{1'024, 1, 0}));
    EXPECT_EQ(world.scene.transform_address(handles[128]), world.scene.get<Transform>(handles[128]));
}

TEST_F(TransformRows, HolesGoNowhere) {
    registry.destroy(to_entt(handles[1]));
    const Entity heir = world.spawn();
    handles[0] = Handle::Null;
    EXPECT_FALSE(raise(block_at(0)));
    EXPECT_FALSE(raise(block_at(1'152)));
    EXPECT_EQ(place_of(2), (Vec3{2, 1, 0}));
    EXPECT_EQ(place_of(1'279), (Vec3{1'279, 1, 0}));
    EXPECT_EQ(world.scene.transform(heir), Transform{});
}

TEST_F(TransformRows, SortingTheStorageChangesNothingThatCanBeSeen) {
    const std::uint64_t hash = world.scene.state_hash();
    registry.sort<Transform>([](const Transform& a, const Transform& b) { return a.translation.x < b.translation.x; });
    EXPECT_EQ(world.scene.state_hash(), hash);
    EXPECT_FALSE(raise(block_at(0)));
    EXPECT_EQ(place_of(127), (Vec3{127, 1, 0}));
}

TEST_F(TransformRows, ThreadsMayWorkOnDifferentBlocksAtOnce) {
    std::swap(handles[5], handles[700]);
    WorkerPool workers(4);
    workers.run(handles.size() / 128, [&](std::size_t block, unsigned /*worker*/) { raise(block_at(block * 128)); });
    for (std::size_t index = 0; index < handles.size(); ++index) ASSERT_EQ(place_of(index).y, 1);
}

} // namespace
} // namespace troupe::testing
