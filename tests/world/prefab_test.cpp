#include "troupe/ron/parse.hpp"
#include "world/test_world.hpp"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Prefabs, TheShapesAreBuiltInAndListedForMenus) {
    TestWorld world;
    world.prefabs.add(Prefab{"Crate"}.in_category("Props"));
    std::vector<std::string> listed;
    for (const Prefab* prefab : world.prefabs.list()) listed.push_back(prefab->name);
    EXPECT_THAT(listed, ElementsAre("Empty", "Camera", "Directional Light", "Point Light", "Crate", "Capsule", "Cube",
                                    "Cylinder", "Plane", "Sphere"));

    EXPECT_EQ(world.scene.get<MeshRenderer>(world.prefabs.spawn("Sphere").value())->shape, Shape::Sphere);
    EXPECT_FALSE(world.scene.has<MeshRenderer>(world.prefabs.spawn("Empty").value()));
    EXPECT_THAT(world.names(), ElementsAre("Sphere", "Empty"));
}

TEST(Prefabs, SpecsComeFromTextOrValuesAndATransformPlacesTheEntity) {
    TestWorld world;
    world.prefabs.add(Prefab{"Hero"}
                          .with(ComponentSpec::from_value(world.app.types(), Health{1, 2, {"leg"}}))
                          .with("Transform", "(translation: (3, 0, 0))")
                          .with("Node", "(visible: false)")
                          .with("Layer", "(index: 2)"));
    const Entity parent = world.spawn();
    const Entity id{chosen_id_bit | 1};
    EXPECT_EQ(world.prefabs.spawn_child("Hero", parent, id), id);
    EXPECT_EQ(*world.scene.get<Health>(id), (Health{1, 2, {"leg"}}));
    EXPECT_EQ(*world.scene.get<Node>(id), (Node{"Hero", false}));
    EXPECT_EQ(world.scene.get<Layer>(id)->index, 2U);
    EXPECT_EQ(world.scene.transform(id), at(3));
    EXPECT_EQ(world.scene.parent_of(id), parent);
}

TEST(Prefabs, ComponentsMergeIntoTheBasesFieldByFieldAndNoneRemovesOne) {
    TestWorld world;
    world.prefabs.add(Prefab{"Orc"}.based_on("Capsule").with("Health", "(max: 30)").with_child(Prefab{"Axe"}));
    const Prefab ghost = Prefab{}
                             .based_on("Orc")
                             .with("Health", "(current: 1)")
                             .without("MeshRenderer")
                             .with_child(Prefab{}.based_on("Sphere").with_child(Prefab{"Glow"}));
    const Entity made = world.prefabs.instantiate(ghost).value();
    EXPECT_EQ(*world.scene.get<Health>(made), (Health{1, 30}));
    EXPECT_FALSE(world.scene.has<MeshRenderer>(made));
    EXPECT_THAT(world.names_of(world.scene.subtree_of(made)), ElementsAre("Orc", "Axe", "Sphere", "Glow"));
    EXPECT_EQ(*world.scene.get<Health>(world.prefabs.spawn("Orc").value()), (Health{10, 30}));
}

TEST(Prefabs, AnUnknownOneGivesNoEntity) {
    TestWorld world;
    EXPECT_EQ(world.prefabs.spawn("Cueb").error().hint, "did you mean `Cube`?");
    EXPECT_EQ(code_of(world.prefabs.instantiate(Prefab{"a"}.based_on("Nothing"))), "UnknownPrefab");
    EXPECT_EQ(code_of(world.prefabs.spawn_child("Cube", Entity{99})), "DeadEntity");
    EXPECT_THAT(world.names(), IsEmpty());

    EXPECT_TRUE(world.prefabs.instantiate(Prefab{"a"}.with_child(Prefab{"b"}.based_on("X")).with_child(Prefab{"c"})));
    EXPECT_THAT(world.names(), ElementsAre("a", "c"));
    EXPECT_THAT(world.lines, ElementsAre(HasSubstr("no prefab named `X`")));
}

TEST(Prefabs, ABadSpecIsLoggedOnceAndSkippedAndTheEntityIsStillMade) {
    TestWorld world;
    world.prefabs.add(Prefab{"Odd"}
                          .with("Helth")
                          .with("Layer", "(index: ")
                          .with("Health", "(current: 1, max: true)")
                          .without("Transform")
                          .with("MeshRenderer", "(shape: Cone, colour: 1)"));
    EXPECT_EQ(world.prefabs.check(Prefab{}.based_on("Odd")).size(), 5U);
    EXPECT_THAT(world.lines, IsEmpty());

    EXPECT_TRUE(world.prefabs.spawn("Odd"));
    const Entity odd = world.prefabs.spawn("Odd").value();
    EXPECT_FALSE(world.scene.has<Health>(odd));
    EXPECT_EQ(world.scene.get<MeshRenderer>(odd)->shape, Shape::Cone);
    EXPECT_THAT(world.lines,
                ElementsAre(HasSubstr("did you mean `Health`?"), HasSubstr("`Layer`"), HasSubstr("in `Health`"),
                            HasSubstr("cannot be removed"), HasSubstr("did you mean `color`?")));
}

TEST(Prefabs, AProblemInAFileIsReportedAtItsPlace) {
    TestWorld world;
    const auto file = std::make_shared<const SourceFile>("orc.ron", "{\n\"Helth\": (),\n\"Health\": (max: \"x\"),\n}");
    const ron::Value components = ron::parse(*file).value();
    Prefab orc{"Orc"};
    for (const ron::Entry& entry : components.entries()) {
        orc.with(ComponentSpec{std::string(entry.key.text()), entry.value, {file, entry.key.span()}});
    }
    EXPECT_TRUE(world.prefabs.instantiate(orc));
    ASSERT_EQ(world.problems.size(), 2U);
    EXPECT_THAT(render(world.problems[0]), HasSubstr("orc.ron:2:1: error: no component named `Helth`"));
    EXPECT_THAT(render(world.problems[1]), HasSubstr("orc.ron:3:17: error"));
}

TEST(Prefabs, LaterChangesToTypesAndBasesTakeEffect) {
    struct Mana {};
    TestWorld world;
    world.prefabs.add(Prefab{"Mage"}.based_on("Cube").with_child(Prefab{"Staff"}.with("Mana")));
    EXPECT_THAT(world.prefabs.unknown_specs(), ElementsAre(UnknownSpec{"Mage", "Mana"}));
    EXPECT_TRUE(world.prefabs.spawn("Mage"));

    world.app.types().add<Mana>("Mana");
    EXPECT_THAT(world.prefabs.unknown_specs(), IsEmpty());
    EXPECT_TRUE(world.scene.has<Mana>(world.scene.children_of(world.prefabs.spawn("Mage").value()).at(0)));

    world.prefabs.add(Prefab{"Cube"}.with("Health"));
    EXPECT_TRUE(world.scene.has<Health>(world.prefabs.spawn("Mage").value()));
    EXPECT_TRUE(world.prefabs.remove("Cube"));
    EXPECT_EQ(code_of(world.prefabs.spawn("Mage")), "UnknownPrefab");
}

TEST(Prefabs, ACycleIsRefusedWithItsChain) {
    TestWorld world;
    world.prefabs.add(Prefab{"A"}.based_on("B"));
    world.prefabs.add(Prefab{"B"}.with_child(Prefab{"child"}.based_on("A")));
    world.prefabs.add(Prefab{"Outer"}.based_on("A"));
    EXPECT_EQ(world.prefabs.spawn("Outer").error().message, "prefab `A` contains itself: A -> B -> A");
    EXPECT_THAT(world.names(), IsEmpty());
}

TEST(Prefabs, OneThatDoublesAtEachLevelIsRefusedBeforeAnythingIsMade) {
    TestWorld world;
    world.prefabs.add(Prefab{"0"});
    for (int level = 1; level <= 100; ++level) {
        const Prefab half = Prefab{}.based_on(std::to_string(level - 1));
        world.prefabs.add(Prefab{std::to_string(level)}.with_child(half).with_child(half));
    }
    EXPECT_EQ(code_of(world.prefabs.spawn("100")), "EntityLimit");
    world.app.limits().entities = 20;
    EXPECT_TRUE(world.prefabs.spawn("3"));
    EXPECT_EQ(code_of(world.prefabs.spawn("2")), "EntityLimit");
    EXPECT_EQ(world.scene.size(), 15U);
}

TEST(Prefabs, BasesNestAsDeepAsTheLimitAndNoDeeper) {
    TestWorld world;
    world.prefabs.add(Prefab{"1"});
    for (int level = 2; level <= 5'000; ++level) {
        world.prefabs.add(Prefab{std::to_string(level)}.based_on(std::to_string(level - 1)));
    }
    EXPECT_THAT(world.prefabs.spawn("257").error().message, HasSubstr("256 (`limits.nesting`)"));
    EXPECT_TRUE(world.prefabs.spawn("256"));
    EXPECT_EQ(code_of(world.prefabs.spawn("257")), "NestingLimit");
    world.app.limits().nesting = UINT64_MAX;
    EXPECT_EQ(code_of(world.prefabs.spawn("5000")), "NestingLimit");
}

} // namespace
} // namespace troupe::testing
