#include "render/studio.hpp"

#include <array>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr PixelSize wide_picture{1600, 900};

bool is_at(Vec3 a, Vec3 b) {
    return length(a - b) < 1e-3F;
}

Ray down_z(float x, float y) {
    return {{x, y, 10}, {0, 0, -1}};
}

TEST(Views, ProjectingUndoesARayInEitherKindOfLens) {
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed)
    const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
    for (int round = 0; round < 200; ++round) {
        const View view{{between(-9, 9), between(-9, 9), between(-9, 9)},
                        {between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)},
                        {.fov = between(20, 100), .orthographic = round % 2 == 0}};
        const PixelPoint point{between(0, 1600), between(0, 900)};
        const Ray ray = view.ray_through(point, wide_picture);
        EXPECT_NEAR(length(ray.direction), 1, 1e-5);
        const PixelPoint back = view.project(ray.origin + (ray.direction * 7), wide_picture).value();
        EXPECT_NEAR(back.x, point.x, 0.05);
        EXPECT_NEAR(back.y, point.y, 0.05);
        EXPECT_FALSE(view.project(ray.origin - ray.direction, wide_picture));
    }
    const PixelPoint corner = View{.lens = {.fov = 90}}.project({1, 1, -1}, {100, 100}).value();
    EXPECT_NEAR(corner.x, 100, 1e-3);
    EXPECT_NEAR(corner.y, 0, 1e-3);
}

TEST_F(Stage, PickMeetsTrianglesNotBounds) {
    const Entity wall = shape(Shape::Cube, red, {.translation = {0, 0, -3}, .scale = {9, 9, 1}});
    const Entity ball = shape(Shape::Sphere, red);
    const Entity ring = shape(Shape::Torus, red, {.translation = {2, 0, 0}, .rotation = looking_down});
    EXPECT_EQ(pick(app, down_z(0, 0))->entity, ball);
    EXPECT_PRED2(is_at, pick(app, down_z(0, 0))->point, (Vec3{0, 0, 0.5F}));
    EXPECT_EQ(pick(app, down_z(0.45F, 0.45F))->entity, wall);
    EXPECT_EQ(pick(app, down_z(2, 0))->entity, wall);
    EXPECT_EQ(pick(app, down_z(2.4F, 0))->entity, ring);
    EXPECT_FALSE(pick(app, down_z(20, 0)));
    EXPECT_FALSE(pick(app, {{0, 0, 10}, {0, 0, 1}}));
    EXPECT_FALSE(pick(app, {{not_a_number, 0, 10}}));
}

TEST_F(Stage, PickFindsOnlyWhatIsDrawn) {
    const Entity parent = put({.translation = {3, 0, 0}, .scale = {-2, 2, 2}});
    const Entity child = shape(Shape::Cube, red, {}, parent);
    EXPECT_PRED2(is_at, pick(app, down_z(3, 0))->point, (Vec3{3, 0, 1}));
    EXPECT_FALSE(pick(app, {{3, 0, 0}})) << "the inside of a cube is not drawn";
    scene.get<Node>(parent)->visible = false;
    EXPECT_FALSE(pick(app, down_z(3, 0)));
    scene.get<Node>(parent)->visible = true;
    scene.despawn(child);
    put({}, parent);
    EXPECT_FALSE(pick(app, down_z(3, 0))) << "a newcomer to the slot has no mesh";

    const Entity ground = floor();
    EXPECT_EQ(pick(app, {{0, -1, 0}, {0, 1, 0}})->entity, ground);
    const Entity thing = object(R"(
        const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 2);
        boxes.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 0, 0));
        const line = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3(0, 2, 0), new THREE.Vector3(4, 2, 0)]);
        return new THREE.Group().add(boxes, new THREE.Line(line));)",
                                {.translation = {0, 5, 0}});
    EXPECT_EQ(pick(app, down_z(4, 5))->entity, thing);
    EXPECT_EQ(pick(app, down_z(2, 7.01F))->entity, thing);
    EXPECT_FALSE(pick(app, down_z(2, 5)));
}

TEST_F(Stage, BoundsCoverDescendantsAndTheOriginOfWhatDrawsNothing) {
    const Entity parent = put({.translation = {10, 0, 0}});
    const Entity child = shape(Shape::Capsule, red, {.translation = {2, 0, 0}}, parent);
    shape(Shape::Cube, red, {.translation = {-50, 0, 0}});
    const WorldBox box = bounds_of(app, std::array{parent}).value();
    EXPECT_PRED2(is_at, box.min, (Vec3{10, -1, -0.5F}));
    EXPECT_PRED2(is_at, box.max, (Vec3{12.5F, 1, 0.5F}));
    EXPECT_PRED2(is_at, bounds_of(app, std::array{child})->min, (Vec3{11.5F, -1, -0.5F}));
    scene.despawn(parent);
    EXPECT_FALSE(bounds_of(app, std::array{parent, child}));
}

TEST_F(Stage, ASceneWithNoCameraIsSeenWholeAndFromOnePlace) {
    EXPECT_TRUE(game_view(app).project({}, wide_picture));
    const std::array<Vec3, 3> places{{{-3000, 0, 40}, {500, 900, -2000}, {7, -8, 9}}};
    for (const Vec3 place : places) shape(Shape::Cube, red, {.translation = place});
    const View first = game_view(app);
    for (const Vec3 place : places) {
        const PixelPoint point = first.project(place, {100, 100}).value();
        EXPECT_TRUE(point.x > 0 && point.x < 100 && point.y > 0 && point.y < 100);
        EXPECT_LT(length(place - first.position), first.lens.far);
    }
    shape(Shape::Cube, red, {.translation = {9000, 0, 0}});
    EXPECT_EQ(game_view(app), first);
    EXPECT_NE(overview(app), first);

    scene.clear();
    shape(Shape::Cube, red);
    EXPECT_LT(length(game_view(app).position), 5);
}

TEST_F(Stage, TheGameIsSeenFromItsActiveCameraWhichShakesByTheClock) {
    put(Camera{.active = false});
    put(Camera{.fov = 40}, {.translation = {0, 0, 2}}, put({.translation = {1, 0, 0}, .rotation = looking_down}));
    const View still = game_view(app);
    EXPECT_PRED2(is_at, still.position, (Vec3{1, 2, 0}));
    EXPECT_EQ(still.lens.fov, 40);

    app.resource<ViewEffects>()->shake = {.intensity = 0.5F, .seconds = 1};
    float most = 0;
    for (int frame = 0; frame < 61; ++frame) {
        app.step(1.0 / 60);
        const float moved = length(game_view(app).position - still.position);
        EXPECT_LE(moved, app.resource<ViewEffects>()->shake.amplitude(app.time().elapsed) + 1e-5F);
        EXPECT_EQ(game_view(app), game_view(app));
        most = std::max(most, moved);
    }
    EXPECT_GT(most, 0.2F);
    EXPECT_EQ(game_view(app), still);
}

TEST_F(Stage, ABrokenCameraStillGivesAViewAndIsReportedOnce) {
    const Entity camera = put(Camera{.fov = not_a_number, .near = -1, .far = -2}, {.translation = {endless, 1, 0}});
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(game_view(app).lens.fov, 60);
    const View mended = game_view(app);
    EXPECT_TRUE(is_finite(mended.position) && mended.lens.near > 0 && mended.lens.far > 100);
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("`0`: its Camera or transform has a value that is not finite")));
    EXPECT_TRUE(std::isnan(scene.get<Camera>(camera)->fov));
}

} // namespace
} // namespace troupe::testing
