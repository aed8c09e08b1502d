// Graphs with the real modules, where those are built.

#include "backends/graph/graph_game.hpp"
#include "troupe/assets/scene_files.hpp"

#if TROUPE_HAS_ANIMATION
#include "troupe/animation/animation_module.hpp"
#endif
#if TROUPE_HAS_PHYSICS
#include "troupe/physics/physics_module.hpp"
#endif

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace troupe::testing {
namespace {

#if TROUPE_HAS_ANIMATION
TEST(GraphModules, PlayAnimationStartsAClipAndWarnsOfAMissingOne) {
    GraphGame game;
    game.app.add_module<AnimationModule>();
    game.folder.write("rise.anim.ron", R"((tracks: [(field: "Transform.translation.y", keys: [(0, 0), (1, 4)])]))");
    const Entity entity = game.spawn_graph(R"(start:OnStart wrong:PlayAnimation{"animation":"fall"}
        right:PlayAnimation{"animation":"rise"} start.out>wrong.in wrong.out>right.in)");
    ASSERT_TRUE(game.scene().merge_component(entity, "Animator", R"((clips: {"rise": "rise.anim.ron"}))"));
    game.step(2, 0.25);
    EXPECT_FLOAT_EQ(game.position(entity).y, 2);
    EXPECT_THAT(game.warnings(), ::testing::ElementsAre(::testing::HasSubstr("fall")));
}
#endif

#if TROUPE_HAS_PHYSICS
TEST(GraphModules, AFallingBodyEntersLeavesAndCollidesInTheFramesThatRhaiSees) {
    GraphGame game;
    game.app.add_module<PhysicsModule>();
    game.folder.write("ball.graph", graph_text(R"(a:OnEnter b:OnExit c:OnCollision x:Log{"message":"enter"}
        y:Log{"message":"exit"} z:Log{"message":"hit"} a.out>x.in b.out>y.in c.out>z.in)"));
    game.folder.write("ball.rhai", R"(fn on_enter(other) { print("enter"); } fn on_exit(other) { print("exit"); }
                                      fn on_collision(other) { print("hit"); })");
    game.folder.write("main.ron", R"((entities: [
        (name: "Floor", components: {"Collider": (shape: Box((5, 0.5, 5)))}),
        (name: "Gate", components: {"Transform": (translation: (0, 3, 0)), "Collider": (sensor: true)}),
        (name: "Ball", components: {"Transform": (translation: (0, 5, 0)), "Collider": (), "RigidBody": (),
                                    "Script": (source: "ball.graph"), "Scripts": [(source: "ball.rhai")]}),
    ]))");
    ASSERT_TRUE(load_scene(game.app, "main.ron"));
    const std::vector<std::string> lines = game.printed_in(70);
    using ::testing::StartsWith;
    ASSERT_THAT(lines, ::testing::SizeIs(6));
    EXPECT_THAT(lines, ::testing::ElementsAre(StartsWith("enter"), lines[0], StartsWith("exit"), lines[2],
                                              StartsWith("hit"), lines[4]));
}
#endif

} // namespace
} // namespace troupe::testing
