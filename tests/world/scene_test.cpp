#include "world/test_world.hpp"

#include <map>
#include <random>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Enough that recursion would overflow the stack, and that quadratic work would not end.
constexpr std::size_t crowd = 150'000;

TEST(Entities, EachHasANodeATransformAndALayerThatCannotBeRemoved) {
    TestWorld world;
    const Entity door = world.scene.spawn({.name = "Door", .transform = at(2)}).value();
    EXPECT_FALSE(world.scene.remove<Node>(door));
    EXPECT_FALSE(world.scene.remove<Transform>(door));
    EXPECT_EQ(code_of(world.scene.remove_component(door, "Layer")), "RequiredComponent");

    EXPECT_EQ(*world.scene.get<Node>(door), (Node{"Door", true}));
    EXPECT_EQ(*world.scene.get<Transform>(door), at(2));
    EXPECT_EQ(*world.scene.get<Layer>(door), Layer{});
    EXPECT_EQ(world.scene.find("Door"), door);
    EXPECT_EQ(world.scene.entity_of(world.scene.handle_of(door)), door);
}

TEST(Entities, ADeadOneStaysDeadHoweverOftenItsSlotIsReused) {
    TestWorld world;
    const Entity first = world.spawn("first");
    world.scene.insert(first, Health{});
    world.scene.get<Layer>(first)->index = 3;
    EXPECT_TRUE(world.scene.despawn(first));
    for (int turn = 0; turn < 5'000; ++turn) {
        const Entity next = world.spawn();
        ASSERT_FALSE(world.scene.is_alive(first));
        ASSERT_FALSE(world.scene.despawn(first));
        ASSERT_FALSE(world.scene.has<Health>(next));
        ASSERT_EQ(world.scene.get<Layer>(next)->index, 0U);
        ASSERT_EQ(slot_of(world.scene.handle_of(next)), 0U);
        ASSERT_TRUE(world.scene.despawn(next));
    }
    EXPECT_EQ(world.scene.size(), 0U);
}

TEST(Entities, EveryQueryTakesADeadOne) {
    TestWorld world;
    const Entity gone = world.spawn("gone");
    const Handle handle = world.scene.handle_of(gone);
    world.scene.despawn(gone);
    for (const Entity entity : {gone, Entity{}}) {
        EXPECT_EQ(world.scene.handle_of(entity), Handle::Null);
        EXPECT_EQ(world.scene.creation_number(entity), std::nullopt);
        EXPECT_EQ(world.scene.name_of(entity), "");
        EXPECT_EQ(world.scene.get<Node>(entity), nullptr);
        EXPECT_EQ(world.scene.transform(entity), std::nullopt);
        EXPECT_FALSE(world.scene.set_transform(entity, at(1)));
        EXPECT_FALSE(world.scene.insert(entity, Health{}));
        EXPECT_FALSE(world.scene.parent_of(entity));
        EXPECT_THAT(world.scene.subtree_of(entity), IsEmpty());
        EXPECT_THAT(world.scene.components_of(entity), IsEmpty());
        EXPECT_EQ(code_of(world.scene.add_component(entity, "Health")), "DeadEntity");
        EXPECT_EQ(code_of(world.scene.set_parent(entity, {})), "DeadEntity");
    }
    EXPECT_FALSE(world.scene.entity_of(handle));
    EXPECT_EQ(code_of(world.scene.spawn({.parent = gone})), "DeadEntity");
}

TEST(Entities, AChosenIdNeedsTheTopBitAndMustBeFree) {
    TestWorld world;
    const Entity chosen{chosen_id_bit | 7};
    EXPECT_EQ(world.scene.spawn({.id = chosen}), chosen);
    EXPECT_EQ(code_of(world.scene.spawn({.id = chosen})), "BadEntityId");
    EXPECT_EQ(code_of(world.scene.spawn({.id = {7}})), "BadEntityId");
    EXPECT_EQ(world.scene.creation_number(world.spawn()), 1U);
}

TEST(Entities, PassingTheLimitIsAnErrorThatNamesIt) {
    TestWorld world;
    world.app.limits().entities = 2;
    const Entity first = world.spawn();
    world.spawn();
    EXPECT_THAT(world.scene.spawn().error().message, HasSubstr("the limit is 2 (`limits.entities`)"));
    world.scene.despawn(first);
    EXPECT_TRUE(world.scene.spawn());

    world.app.limits().entities = UINT64_MAX;
    EXPECT_TRUE(world.scene.check_room(1'048'573));
    EXPECT_EQ(code_of(world.scene.check_room(1'048'574)), "EntityLimit");
    EXPECT_EQ(code_of(world.scene.check_room(UINT64_MAX)), "EntityLimit");
}

TEST(Entities, KeepTheirOrderIdsAndComponentsThroughAnyChurn) {
    TestWorld world;
    std::mt19937_64 random(1);
    std::vector<Entity> alive;
    std::map<Entity, std::uint64_t> numbers;
    for (std::uint64_t number = 0; number < 6'000; ++number) {
        const Entity id = random() % 2 == 0 ? Entity{random() | chosen_id_bit} : Entity{};
        alive.push_back(world.scene.spawn({.id = id}).value());
        numbers[alive.back()] = number;
        world.scene.insert(alive.back(), Health{.current = static_cast<float>(number)});
        while (!alive.empty() && random() % 100 < 45) {
            const auto victim = alive.begin() + static_cast<std::ptrdiff_t>(random() % alive.size());
            ASSERT_TRUE(world.scene.despawn(*victim));
            alive.erase(victim);
        }
    }
    EXPECT_EQ(world.scene.entities(), alive);
    EXPECT_THAT(world.scene.entities(2), ElementsAre(alive[0], alive[1]));
    std::vector<Entity> visited;
    world.scene.each<const Health>([&](Entity entity, const Health& health) {
        visited.push_back(entity);
        EXPECT_EQ(world.scene.creation_number(entity), numbers[entity]);
        EXPECT_EQ(health.current, static_cast<float>(numbers[entity]));
    });
    EXPECT_EQ(visited, alive);
}

TEST(Tree, ChildrenKeepTheOrderInWhichTheyCame) {
    TestWorld world;
    const Entity root = world.spawn("root");
    const Entity a = world.spawn("a", root);
    const Entity b = world.spawn("b", root);
    world.spawn("c", root);
    world.spawn("under a", a);
    EXPECT_TRUE(world.scene.set_parent(a, root));
    EXPECT_THAT(world.names_of(world.scene.subtree_of(root)), ElementsAre("root", "b", "c", "a", "under a"));

    EXPECT_TRUE(world.scene.set_parent(b, {}));
    EXPECT_FALSE(world.scene.parent_of(b));
    EXPECT_THAT(world.names_of(world.scene.children_of(root)), ElementsAre("c", "a"));
}

TEST(Tree, DespawningTakesTheSubtreeAndNothingElse) {
    TestWorld world;
    const Entity root = world.spawn("root");
    const Entity a = world.spawn("a", root);
    world.spawn("under a", a);
    const Entity b = world.spawn("b", root);
    world.scene.despawn(a);
    EXPECT_THAT(world.names(), ElementsAre("root", "b"));
    EXPECT_THAT(world.scene.children_of(root), ElementsAre(b));
}

TEST(Tree, ExactlyTheMovesThatWouldMakeACycleAreRefused) {
    TestWorld world;
    std::mt19937 random(2);
    std::vector<Entity> entities(30);
    for (Entity& entity : entities) entity = world.spawn();
    std::map<Entity, Entity> parents;
    for (int turn = 0; turn < 2'000; ++turn) {
        const Entity child = entities[random() % entities.size()];
        const Entity parent = entities[random() % entities.size()];
        Entity ancestor = parent;
        while (ancestor && ancestor != child) ancestor = parents[ancestor];
        ASSERT_EQ(code_of(world.scene.set_parent(child, parent)), ancestor ? "ParentCycle" : "ok");
        if (!ancestor) parents[child] = parent;
        ASSERT_EQ(world.scene.parent_of(child), parents[child]);
    }
}

TEST(Tree, AVeryLongChainCanBeBuiltFromEitherEndAndDespawned) {
    TestWorld world;
    Entity top = world.spawn();
    Entity bottom = top;
    for (std::size_t link = 0; link < crowd / 2; ++link) {
        const Entity below = world.spawn();
        const Entity above = world.spawn();
        ASSERT_TRUE(world.scene.set_parent(below, std::exchange(bottom, below)));
        ASSERT_TRUE(world.scene.set_parent(std::exchange(top, above), above));
    }
    EXPECT_EQ(code_of(world.scene.set_parent(top, bottom)), "ParentCycle");
    world.scene.despawn(top);
    EXPECT_EQ(world.scene.size(), 0U);
}

TEST(Tree, VeryManyChildrenCanLeaveOneByOne) {
    TestWorld world;
    const Entity root = world.spawn();
    for (std::size_t child = 0; child < crowd; ++child) world.spawn({}, root);
    for (const Entity child : world.scene.children_of(root)) world.scene.despawn(child);
    EXPECT_THAT(world.scene.entities(), ElementsAre(root));
}

TEST(Components, OneDeclarationServesByTypeAndByName) {
    TestWorld world;
    Scene& scene = world.scene;
    const Entity hero = world.spawn("hero");
    EXPECT_EQ(code_of(scene.component_text(hero, "Health")), "MissingComponent");
    EXPECT_TRUE(scene.set_component(hero, "Health", "(max: 20)"));
    EXPECT_TRUE(scene.merge_component(hero, "Health", R"((wounds: ["arm"]))"));
    EXPECT_TRUE(scene.add_component(hero, "Health"));
    EXPECT_EQ(*scene.get<Health>(hero), (Health{10, 20, {"arm"}}));

    EXPECT_TRUE(scene.set_component(hero, "Health", "(current: 1)"));
    EXPECT_EQ(scene.component_text(hero, "Health"), "(current: 1.0, max: 10.0, wounds: [])");
    EXPECT_EQ(scene.components_of(hero).back()->name, "Health");

    EXPECT_TRUE(scene.remove_component(hero, "Health"));
    EXPECT_FALSE(scene.has<Health>(hero));
    EXPECT_TRUE(scene.remove_component(hero, "Health"));
}

TEST(Components, ABadEditByNameSaysWhyAndChangesNothing) {
    TestWorld world;
    const Entity hero = world.spawn();
    world.scene.insert(hero, Health{.current = 3});
    EXPECT_EQ(world.scene.add_component(hero, "Helth").error().hint, "did you mean `Health`?");
    EXPECT_EQ(code_of(world.scene.set_component(hero, "Health", "(current: ")), "RonSyntax");
    EXPECT_EQ(code_of(world.scene.merge_component(hero, "Health", "(current: 1, max: true)")), "BadValue");
    EXPECT_EQ(world.scene.set_component(hero, "Health", "(curent: 1)").error().hint, "did you mean `current`?");
    EXPECT_EQ(*world.scene.get<Health>(hero), Health{.current = 3});
}

TEST(Components, AMeshRendererIsReadAsFilesWriteIt) {
    TestWorld world;
    const Entity ring = world.spawn();
    EXPECT_TRUE(world.scene.set_component(ring, "MeshRenderer", R"((shape: Torus, mesh: None, color: (1, 0, 0, 1)))"));
    EXPECT_EQ(*world.scene.get<MeshRenderer>(ring), (MeshRenderer{Shape::Torus, {}, {1, 0, 0, 1}}));
}

TEST(Components, AnUndeclaredTypeIsNeverThereAndCannotBeInserted) {
    TestWorld world;
    const Entity entity = world.spawn();
    EXPECT_EQ(world.scene.get<Color>(entity), nullptr);
    EXPECT_THROW(world.scene.insert(entity, Color{}), std::logic_error);
}

TEST(Components, TagsAndOveralignedTypesAreKept) {
    struct Tag {};
    struct alignas(128) Wide {
        int value = 4;
    };
    TestWorld world;
    world.app.types().add<Tag>("Tag");
    world.app.types().add<Wide>("Wide");
    const Entity entity = world.spawn();
    world.scene.insert<Tag>(entity);
    EXPECT_TRUE(world.scene.add_component(entity, "Wide"));
    EXPECT_TRUE(world.scene.has<Tag>(entity));
    EXPECT_EQ(world.scene.get<Wide>(entity)->value, 4);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.scene.get<Wide>(entity)) % alignof(Wide), 0U);
}

TEST(Components, AVisitMaySpawnAndDespawn) {
    TestWorld world;
    for (const char* name : {"a", "b", "c"}) world.scene.insert<Health>(world.spawn(name));
    std::vector<std::string> visited;
    world.scene.each<Health>([&](Entity entity, Health& /*health*/) {
        visited.emplace_back(world.scene.name_of(entity));
        world.scene.despawn(world.scene.find("b"));
        world.scene.despawn(entity);
        world.scene.insert<Health>(world.spawn("new"));
    });
    EXPECT_THAT(visited, ElementsAre("a", "c"));
}

TEST(Watching, EveryWayToEditIsReportedOnceInCreationOrder) {
    TestWorld world;
    Scene& scene = world.scene;
    std::vector<Entity> all(6);
    std::vector<Handle> handles;
    for (Entity& entity : all) {
        entity = world.spawn();
        scene.insert<Health>(entity);
        handles.push_back(scene.handle_of(entity));
    }
    Watch watch = scene.watch<Health>();
    EXPECT_EQ(watch.drain().changed, handles);

    EXPECT_TRUE(scene.merge_component(all[3], "Health", "(max: 1)"));
    scene.get<Health>(all[2])->current = 0;
    scene.patch<Health>(all[1], [](Health& health) { health.max = 2; });
    scene.insert<Health>(all[0]);
    scene.insert<Health>(all[0]);
    EXPECT_NE(scene.get<const Health>(all[4]), nullptr);
    EXPECT_NE(std::as_const(scene).get<Health>(all[5]), nullptr);
    EXPECT_THAT(watch.drain().changed, ElementsAre(handles[0], handles[1], handles[2], handles[3]));
    EXPECT_THAT(watch.drain().changed, IsEmpty());
}

TEST(Watching, ARemovalIsReportedOnlyForWhatTheWatcherKnew) {
    TestWorld world;
    Watch watch = world.scene.watch<Health>();
    const Entity known = world.spawn();
    const Handle handle = world.scene.handle_of(known);
    world.scene.insert<Health>(known);
    EXPECT_THAT(watch.drain().changed, ElementsAre(handle));

    world.scene.despawn(known);
    const Entity fleeting = world.spawn();
    world.scene.insert<Health>(fleeting);
    world.scene.despawn(fleeting);
    const Entity heir = world.spawn();
    world.scene.insert<Health>(heir);
    Changes changes = watch.drain();
    EXPECT_THAT(changes.removed, ElementsAre(Changes::Removal{known, handle}));
    EXPECT_THAT(changes.changed, ElementsAre(world.scene.handle_of(heir)));

    world.scene.remove<Health>(heir);
    world.scene.insert<Health>(heir);
    changes = watch.drain();
    EXPECT_EQ(changes.removed.size(), 1U);
    EXPECT_EQ(changes.changed.size(), 1U);
}

TEST(Watching, AWatchMayOutliveItsScene) {
    auto world = std::make_unique<TestWorld>();
    Watch watch = world->scene.watch<Node>();
    world->spawn();
    world.reset();
    EXPECT_THAT(watch.drain().changed, IsEmpty());
}

} // namespace
} // namespace troupe::testing
