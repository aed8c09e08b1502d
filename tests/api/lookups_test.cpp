#include "support/test_game.hpp"
#include "troupe/api/point_tree.hpp"
#include "troupe/world/camera.hpp"
#include "troupe/world/prefab.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(PointTree, AgreesWithAScanHoweverThePointsLie) {
    App app({.threads = 1});
    std::mt19937 random{3};
    const auto coordinate = [&] {
        const float whole = static_cast<float>(random() % 21) - 10;
        return random() % 8 == 0 ? std::ldexp(whole, static_cast<int>(random() % 240) - 120) : whole;
    };
    std::vector<std::pair<Handle, Vec3>> all;
    for (int index = 0; index < 2'000; ++index) {
        Vec3 position = index % 4 == 0 ? Vec3{} : Vec3{coordinate(), coordinate(), coordinate()};
        if (index == 7) position.y = std::numeric_limits<float>::quiet_NaN();
        all.emplace_back(app.scene().handle_of(app.scene().spawn({.transform = {position}}).value()), position);
    }
    api::PointTree tree;
    tree.fill(app.scene());
    for (int search = 0; search < 200; ++search) {
        const Vec3 centre = all[random() % all.size()].second;
        const float radius = coordinate();
        std::vector<Handle> expected;
        for (const auto& [handle, position] : all) {
            if (length(position - centre) <= radius) expected.push_back(handle);
        }
        std::vector<Handle> found;
        tree.search(centre, radius, found);
        std::ranges::sort(found);
        ASSERT_EQ(found, expected) << "search " << search;
    }
}

TEST(PointTree, ASmallSearchTriesFewPointsWhateverWasSearchedBefore) {
    App app({.threads = 1});
    for (int z = 0; z < 200; ++z) {
        for (int x = 0; x < 200; ++x) {
            ASSERT_TRUE(app.scene().spawn({.transform = {{static_cast<float>(x), 0, static_cast<float>(z)}}}));
        }
    }
    api::PointTree tree;
    std::vector<Handle> found;
    tree.fill(app.scene());
    const std::size_t tried = tree.search({50, 0, 50}, 1, found);
    EXPECT_EQ(found.size(), 5);
    EXPECT_LT(tried, 200);
    tree.fill(app.scene());
    tree.search({}, 1'000, found);
    EXPECT_EQ(tree.search({50, 0, 50}, 1, found), tried);
}

TEST(LookUps, WorldSpaceTakesInEachAncestorsTurnAndScale) {
    TestGame game;
    const float half = std::sqrt(0.5F);
    const Entity root = game.scene().spawn({"Root", {{10, 0, 0}, {0, half, 0, half}, {2, 1, 1}}}).value();
    const Entity arm = game.scene().spawn({"Arm", {{1, 0, 0}, {0, 0, 3, 3}}, root}).value();
    const Entity hand = game.spawn_scripted("hand.rhai", R"(
        fn round_all(v) { vec3(round(v.x), round(v.y), round(v.z) + 0.0) }
        print(entities_near(world_position(), 0).map(|e| name_of(e)));
        set_position(0, 1, 0);
        print(round_all(world_position()));
        print(world_position() == world_position(entity()));
        print(round_all(world_position("Arm")));
        print(world_position("Nobody") == ());)");
    ASSERT_TRUE(game.scene().set_parent(hand, arm));
    game.scene().set_transform(hand, {{0.3F, 0.7F, 0.1F}});
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre(R"(["hand"])", "(10.0, 0.0, 0.0)", "true", "(10.0, 0.0, -2.0)", "true"));
}

TEST(LookUps, SeeEachPassAfreshAndTheSameOnAnyThreads) {
    constexpr std::string_view source = R"(
        let seen = 0;
        set_position(entity_index() % 20, 0, entity_index() / 20);
        fn update(dt) {
            let near = entities_near(position(), 1.5);
            seen += near.len() + find_all("health").len();
            translate((get_on(near[0], "Transform.translation") - position()) * 0.3);
            if near.len() > 8 { add_component(near[0], "Health"); }
            if entity_index() % 100 == 0 { spawn_prefab("Pair", position()); }
        })";
    TestGame plain{{.batch = false}};
    TestGame fast{{.threads = 4}};
    for (TestGame* game : {&plain, &fast}) {
        game->app.prefabs().add(Prefab{"Pair"}.with_child(Prefab{"Half"}));
        game->spawn_crowd("a.rhai", source, 400);
        game->step(3);
        EXPECT_THAT(game->warnings(), IsEmpty());
    }
    EXPECT_EQ(plain.state_hash(), fast.state_hash());
    EXPECT_EQ(plain.scene().entities(), fast.scene().entities());
    EXPECT_EQ(plain.scene().size(), 400 + (3 * 4 * 2));
}

TEST(LookUps, AreChargedForWhatTheyFind) {
    for (const std::string_view call : {R"(find_all("Node"))", "entities_near(0, 0, 0, 1)"}) {
        TestGame game{{.limits = {.operations = 2'000}}};
        for (int index = 0; index < 4'000; ++index) ASSERT_TRUE(game.scene().spawn());
        const Entity asker = game.spawn_scripted("a.rhai", std::format("for i in 0..10 {{ {}; }}", call));
        game.step();
        EXPECT_EQ(game.error_code(asker), "OperationLimit") << call;
    }
}

TEST(LookUps, TheCameraYawIsThatOfTheFirstActiveCameraInTheWorld) {
    TestGame game;
    const Quat eighth{0, std::sin(0.25F), 0, std::cos(0.25F)};
    const Entity rig = game.scene().spawn({.transform = {.rotation = eighth}}).value();
    game.scene().insert(rig, Camera{.active = false});
    game.spawn_scripted("a.rhai", "fn update(dt) { print(round(camera_yaw * 100.0)); }");
    game.step();
    game.scene().insert<Camera>(game.scene().spawn({.transform = {.rotation = eighth}, .parent = rig}).value());
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("0.0", "100.0"));
}

TEST(DespawnByPrefix, FollowsSpawnsAndRenamesAndIsNotQuadratic) {
    TestGame game;
    game.spawn_scripted("a.rhai", R"(
        for i in 0..30000 { spawn_entity(`tree ${i};`); }
        for i in 2..30000 { despawn_by_prefix(`tree ${i};`); }
        set_on("tree 0;", "Node.name", "stump");
        set_on(spawn_entity("seed"), "Node.name", "treeling");
        despawn_by_prefix("tree");)");
    game.step();
    EXPECT_THAT(game.warnings(), IsEmpty());
    EXPECT_EQ(game.scene().size(), 2);
    EXPECT_TRUE(game.scene().find("stump"));
}

TEST(QueuedEdits, ThatCannotApplyAreSkippedWithTheReason) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"parent_set_position(nan, 0, 0)", "NaN"},
        {"parent_set_rotation(1e300, 0, 0)", "NaN"},
        {"child_translate(`Knob`, 0, nan, 0)", "NaN"},
        {"set_child_position(`a`, 0, 0, 0)", "no descendant named `a`"},
        {"set_parent(`Wall`, `Knob`)", "its own ancestor"},
        {"set_parent(`Knob`, `Nobody`)", "`Nobody`"},
        {"spawn_primitive(`b`, `cueb`, 0, 0, 0)", "did you mean `cube`"},
        {"spawn_primitive(`b`, `stairs`, 0, 0, 0)", "torus"},
        {"spawn_primitive(`b`, `cube`, nan, 0, 0)", "NaN"},
        {"if spawn_prefab(`Cueb`) != () { throw 1; }", "did you mean `Cube`"},
        {"spawn_prefab(`Cube`, 0, 0, nan)", "NaN"},
        {"set_material_color(1, 0, 0)", "no `MeshRenderer`"},
        {"set_light_intensity(1)", "no `PointLight`"},
        {"set_fov(50)", "no `Camera`"},
        {"goto_camera_preset(`tpo`)", "did you mean `top`"},
        {"set_fog(true, 0, nan)", "NaN"},
        {"screen_shake(nan, 1)", "NaN"},
    };
    for (const auto& [call, reason] : cases) {
        TestGame game;
        const Entity door = game.spawn_scripted("a.rhai", std::format("let nan = 0.0 / 0.0;\n{};", call));
        ASSERT_TRUE(game.scene().set_parent(door, game.scene().spawn("Wall").value()));
        ASSERT_TRUE(game.scene().spawn({.name = "Knob", .parent = door}));
        game.scene().insert(door, CameraPresets{{{.name = "top"}}});
        const std::uint64_t before = game.scene().state_hash();
        game.step();
        EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr("skipped: a.rhai:2"), HasSubstr(reason)))) << call;
        EXPECT_EQ(game.scene().state_hash(), before) << call;
    }
}

} // namespace
} // namespace troupe::testing
