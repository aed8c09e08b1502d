// The camera and the gizmos, with no window.

#include "troupe/base/rotation.hpp"
#include "troupe/editor/viewport/camera/scene_camera.hpp"
#include "troupe/editor/viewport/gizmo/dragged_entity.hpp"
#include "troupe/editor/viewport/guides/nearest.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/lights.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/world_space.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

namespace troupe::editor::viewport {
namespace {

constexpr Grip x_grip{Grip::Kind::Axis, 0};
constexpr Grip y_grip{Grip::Kind::Axis, 1};
constexpr Grip z_grip{Grip::Kind::Axis, 2};
constexpr Grip ground_grip{Grip::Kind::Plane, 1};

MATCHER_P2(IsWithin, slack, wanted, std::format("is near ({}, {}, {})", wanted.x, wanted.y, wanted.z)) {
    *result_listener << std::format("which is ({}, {}, {})", arg.x, arg.y, arg.z);
    return length(arg - wanted) <= slack;
}

Picture picture_from(const SceneCamera& camera) {
    return {camera.view(), {100, 50}, {800, 600}};
}

/// In perspective and orthographic.
class GizmoMaths : public ::testing::TestWithParam<bool> {
protected:
    GizmoMaths() { camera.orthographic = GetParam(); }

    Entity spawn(const Transform& transform, Entity parent = {}) {
        return app.scene().spawn({.transform = transform, .parent = parent}).value();
    }
    Gizmo gizmo_of(std::vector<Entity> entities, Tool tool, bool local = false) {
        return Gizmo::place(picture_from(camera), frame_for(app.scene(), entities, local).value(), tool, 100).value();
    }
    Transform after(Entity entity, const GizmoDrag& drag) {
        return DraggedEntity{app.scene(), entity}.after(drag, *app.scene().transform(entity));
    }
    Space space_after(Entity entity, const GizmoDrag& drag) {
        return parent_frame(app.scene(), entity).space.child(after(entity, drag));
    }
    void look_from(Vec3 side) {
        camera.look_from(side);
        camera.advance(1);
    }

    /// By as far as the gizmo's origin would go on screen, if it moved by `offset`.
    static GizmoDrag moved(const Gizmo& gizmo, Grip grip, Vec3 offset, std::optional<float> step = {}) {
        const ImVec2 start = gizmo.centre() + ImVec2{20, 10};
        GizmoDrag drag{gizmo, grip, start};
        drag.follow(start + *gizmo.picture().project(gizmo.frame().origin + offset) - gizmo.centre(), step);
        return drag;
    }
    static GizmoDrag turned(const Gizmo& gizmo, Grip grip, float degrees, std::optional<float> step = {}) {
        const Vec3 normal = gizmo.normal_of(grip);
        const std::vector<ImVec2> way = gizmo.arc(normal, across(normal)[0], degrees * degree, 20);
        GizmoDrag drag{gizmo, grip, way.front()};
        for (const ImVec2 pointer : way) drag.follow(pointer, step);
        return drag;
    }
    static GizmoDrag stretched(const Gizmo& gizmo, Grip grip, float factor, std::optional<float> step = {}) {
        const Vec3 along = gizmo.frame().axes[grip.axis];
        GizmoDrag drag{gizmo, grip, gizmo.at(along)};
        drag.follow(gizmo.at(along * factor), step);
        return drag;
    }

    App app{{.threads = 1}};
    SceneCamera camera;
};

INSTANTIATE_TEST_SUITE_P(Projections, GizmoMaths, ::testing::Bool());

TEST_P(GizmoMaths, AMoveAlongAnAxisFollowsThePointerAndChangesOneNumberTidily) {
    const Entity entity = spawn({.translation = {0.1F, 0.123456F, -0.7654321F}});
    const Gizmo gizmo = gizmo_of({entity}, Tool::Move);
    EXPECT_EQ(after(entity, moved(gizmo, x_grip, {2.3712F, 0, 0})).translation, (Vec3{2.47F, 0.123456F, -0.7654321F}));
    EXPECT_EQ(after(entity, moved(gizmo, x_grip, {2.3712F, 0, 0}, 0.5F)).translation.x, 2.6F);
    EXPECT_EQ(after(entity, moved(gizmo, x_grip, {-0.31F, 0, 0}, 0.1F)).translation.x, -0.2F);
    EXPECT_FALSE(std::signbit(after(entity, moved(gizmo, x_grip, {-0.1F, 0, 0})).translation.x));
    EXPECT_EQ(moved(gizmo, z_grip, {0, 0, -4}).read_out(), "Z  -4 m");
}

TEST_P(GizmoMaths, AMoveInAPlaneStaysInIt) {
    const Entity entity = spawn({.translation = {0, 0.333333F, 0}});
    const GizmoDrag drag = moved(gizmo_of({entity}, Tool::Move), ground_grip, {1.5F, 0, -2});
    EXPECT_EQ(after(entity, drag).translation, (Vec3{1.5F, 0.333333F, -2}));
    EXPECT_EQ(drag.read_out(), "X  1.5 m    Z  -2 m");
}

TEST_P(GizmoMaths, AChildOfATurnedAndStretchedParentMovesAsTheGizmoDoes) {
    const Entity parent = spawn({{1, 0, 0}, turn_about(normalize({1, 2, 3}), 0.8F), {2, 0.5F, -3}});
    const Entity child = spawn({.translation = {0.2F, 0.4F, 0.123456F}}, parent);
    const Gizmo world = gizmo_of({child}, Tool::Move);
    EXPECT_THAT(space_after(child, moved(world, y_grip, {0, 2, 0})).origin(),
                IsWithin(1e-3F, (world.frame().origin + Vec3{0, 2, 0})));

    const Gizmo local = gizmo_of({child}, Tool::Move, true);
    EXPECT_EQ(after(child, moved(local, x_grip, local.frame().axes[0])).translation, (Vec3{0.7F, 0.4F, 0.123456F}));
}

TEST_P(GizmoMaths, ARingTurnsByTheAngleSweptAndCountsWholeTurns) {
    const Entity entity = spawn({.translation = {0.123456F, 0, 0}});
    const Gizmo gizmo = gizmo_of({entity}, Tool::Rotate);
    EXPECT_EQ(after(entity, turned(gizmo, y_grip, 86, 15)),
              (Transform{.translation = {0.123456F, 0, 0}, .rotation = {0, 0.707107F, 0, 0.707107F}}));
    EXPECT_EQ(turned(gizmo, x_grip, -32.52F).read_out(), "X  -32.5°");
    EXPECT_EQ(turned(gizmo, z_grip, 400).change().degrees, 400);
    EXPECT_EQ(after(entity, turned(gizmo, z_grip, 360)).rotation, Quat{});
}

TEST_P(GizmoMaths, ATurnGoesTheSameWayInTheWorldUnderAnyParent) {
    for (const Vec3 scale : {Vec3{2, 2, 2}, Vec3{-2, 2, 2}, Vec3{2, -2, -2}}) {
        const Entity parent = spawn({{}, turn_about(normalize({3, 1, 2}), 1.1F), scale});
        const Entity child = spawn({.rotation = turn_about({0, 0, 1}, 0.4F)}, parent);
        const Gizmo gizmo = gizmo_of({child}, Tool::Rotate);
        const Vec3 before = space_after(child, turned(gizmo, y_grip, 0)).to_world({1, 1, 0});
        EXPECT_THAT(space_after(child, turned(gizmo, y_grip, 40)).to_world({1, 1, 0}),
                    IsWithin(1e-3F, rotated(turn_about({0, 1, 0}, 40 * degree), before)));
    }
}

TEST_P(GizmoMaths, ALocalRingKeepsItsOwnAxisUnderAnUnevenParent) {
    const Quat tilt = turn_about({0, 0, 1}, 0.5F);
    const Entity child = spawn({.rotation = tilt}, spawn({.scale = {3, 1, 1}}));
    const Quat turn = after(child, turned(gizmo_of({child}, Tool::Rotate, true), y_grip, 60)).rotation;
    EXPECT_THAT(rotated(turn, {0, 1, 0}), IsWithin(1e-4F, rotated(tilt, {0, 1, 0})));
    EXPECT_NEAR(dot(rotated(turn, {1, 0, 0}), rotated(tilt, {1, 0, 0})), 0.5F, 1e-3F);
}

TEST_P(GizmoMaths, ARingSeenEdgeOnRollsWithThePointer) {
    look_from({0, 0, 1});
    const Gizmo gizmo = gizmo_of({spawn({})}, Tool::Rotate);
    const ImVec2 start = gizmo.centre() + ImVec2{30, 0};
    ASSERT_EQ(gizmo.grip_at(start), y_grip);
    GizmoDrag drag{gizmo, y_grip, start};
    drag.follow(start + ImVec2{100 * Gizmo::ring_radius, 7}, {});
    EXPECT_NEAR(drag.change().degrees, 1 / degree, 0.1F);
}

TEST_P(GizmoMaths, SeveralEntitiesTurnAndScaleAboutTheirMiddle) {
    const Entity left = spawn({.translation = {-1, 0, 0}, .rotation = turn_about({0, 1, 0}, half_turn / 2)});
    const Entity right = spawn({.translation = {3, 0, 0}});
    const GizmoDrag turn = turned(gizmo_of({left, right}, Tool::Rotate), y_grip, 90);
    EXPECT_EQ(after(left, turn).translation, (Vec3{1, 0, 2}));
    EXPECT_EQ(after(right, turn).translation, (Vec3{1, 0, -2}));

    const GizmoDrag stretch = stretched(gizmo_of({left, right}, Tool::Scale, true), x_grip, 1.5F);
    EXPECT_EQ(after(right, stretch), (Transform{.translation = {4, 0, 0}, .scale = {1.5F, 1, 1}}));
    EXPECT_EQ(after(left, stretch).scale, (Vec3{1, 1, 1.5F}));
}

TEST_P(GizmoMaths, AScaleIsTidyAndNeverReachesZero) {
    const Entity entity = spawn({.scale = {0.3F, 0.123456F, 2}});
    const Gizmo gizmo = gizmo_of({entity}, Tool::Scale, true);
    EXPECT_EQ(after(entity, stretched(gizmo, x_grip, 1.372F)).scale, (Vec3{0.411F, 0.123456F, 2}));
    EXPECT_EQ(after(entity, stretched(gizmo, z_grip, 1.372F, 0.25F)).scale.z, 2.5F);
    EXPECT_EQ(after(entity, stretched(gizmo, z_grip, -3)).scale.z, 0.02F);
    EXPECT_EQ(after(entity, stretched(gizmo, z_grip, -3, 0.1F)).scale.z, 0.2F);
    EXPECT_EQ(after(entity, stretched(gizmo, z_grip, -3, 2)).scale.z, 2);
}

TEST_P(GizmoMaths, WhatIsSeenEndOnCannotBeHeld) {
    look_from({0, 0, 1});
    const Gizmo gizmo = gizmo_of({spawn({})}, Tool::Move);
    std::vector<Grip> grips;
    for (const Gizmo::Part& part : gizmo.parts()) grips.push_back(part.grip);
    EXPECT_THAT(grips, ::testing::UnorderedElementsAre(x_grip, y_grip, Grip{Grip::Kind::Plane, 2}, Grip{}));
    EXPECT_EQ(gizmo.grip_at(gizmo.centre()), Grip{});
    EXPECT_EQ(gizmo.grip_at(gizmo.centre() + ImVec2{70, 4}), x_grip);
    EXPECT_EQ(gizmo.grip_at(gizmo.centre() + ImVec2{-70, 4}), std::nullopt);
}

TEST_P(GizmoMaths, NoDragFromAnySideLeapsOrGivesANaN) {
    std::mt19937 random{8};
    const auto any = [&](float most) { return std::uniform_real_distribution{-most, most}(random); };
    for (int round = 0; round < 150; ++round) {
        look_from(round % 3 == 0 ? world_axes[round / 3 % 3] : normalize({any(1), any(1), any(1)}));
        const Vec3 scale{round % 10 == 0 ? 0 : any(2), any(2), any(2)};
        const Entity parent = spawn({{}, unit_length({any(1), any(1), any(1), any(1)}), scale});
        const Entity child = spawn({.translation = {any(0.5F), any(0.5F), any(0.5F)}}, parent);
        for (const Tool tool : {Tool::Move, Tool::Rotate, Tool::Scale}) {
            const Gizmo gizmo = gizmo_of({child}, tool, round % 2 == 0);
            for (const Gizmo::Part& part : gizmo.parts()) {
                GizmoDrag drag{gizmo, part.grip, part.points.back()};
                drag.follow(part.points.back(), {});
                ASSERT_EQ(after(child, drag), app.scene().transform(child)) << round;
                drag.follow(part.points.back() + ImVec2{1, 1}, {});
                ASSERT_LT(length(drag.change().offset), 0.5F) << round;
                drag.follow({any(5'000), any(5'000)}, {});
                const auto [offset, degrees, factors] = drag.change();
                ASSERT_TRUE(is_finite(offset) && std::isfinite(degrees) && is_finite(factors)) << round;
                ASSERT_LT(length(offset), 10'000) << round;
            }
        }
    }
}

TEST_P(GizmoMaths, AnEntityWithNoFinitePlaceHasNoGizmo) {
    const Entity lost = spawn({.translation = {std::numeric_limits<float>::quiet_NaN(), 0, 0}});
    EXPECT_FALSE(frame_for(app.scene(), std::array{lost}, true));
    EXPECT_EQ(frame_for(app.scene(), std::array{spawn({{1, 2, 3}}), lost}, true)->origin, (Vec3{1, 2, 3}));
}

TEST(SceneCamera, FramesAnythingFromADieToACountryBetweenItsClippingPlanes) {
    for (const float size : {0.002F, 1.0F, 300'000.0F}) {
        for (const bool orthographic : {false, true}) {
            SceneCamera camera;
            camera.orthographic = orthographic;
            const WorldBox box{Vec3{3, 1, -5} * size, Vec3{5, 2, -4} * size};
            camera.frame(box, 4.0F / 3);
            camera.advance(1);
            const Picture picture = picture_from(camera);
            for (const Vec3 corner : {Vec3{3, 2, -4} * size, Vec3{5, 1, -5} * size}) {
                const ImVec2 place = picture.project(corner).value();
                EXPECT_TRUE(picture.contains(place)) << size;
                EXPECT_GT(size_of(place - picture.centre()), 100) << size;
                EXPECT_LT(picture.depth_of(corner), picture.view.lens.far) << size;
            }
        }
    }
}

TEST(SceneCamera, OrbitsItsPivotAndLooksAboutItsEye) {
    SceneCamera camera;
    camera.orbit(2, 0.3F);
    EXPECT_EQ(camera.pivot(), Vec3{});
    const Vec3 eye = camera.view().position;
    camera.look(1, -10);
    camera.reach(0.5F);
    EXPECT_THAT(camera.view().position, IsWithin(1e-4F, eye));
    EXPECT_THAT(picture_from(camera).forward(), IsWithin(1e-4F, (Vec3{0, -1, 0})));
}

TEST(SceneCamera, AdoptsAViewStraightDownWithoutTurningIt) {
    const View down{{1, 20, 3}, turn_about({0, 1, 0}, 1) * turn_about({1, 0, 0}, -half_turn / 2)};
    SceneCamera camera;
    camera.adopt(down, 20);
    EXPECT_THAT(camera.view().position, IsWithin(1e-3F, down.position));
    EXPECT_THAT(rotated(camera.view().rotation, {0, 1, 0}), IsWithin(1e-3F, rotated(down.rotation, {0, 1, 0})));
}

TEST(SceneCamera, IgnoresWhatIsNotFiniteAndStopsShortOfItsPivot) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    SceneCamera camera;
    const View before = camera.view();
    camera.frame({{}, {endless, 0, 0}}, 1);
    camera.advance(1);
    camera.zoom(endless);
    EXPECT_EQ(camera.view(), before);
    camera.zoom(0);
    EXPECT_TRUE(picture_from(camera).project(camera.pivot()));
}

TEST(NearestEntities, AreAllOfAFewAndTheClosestOfACrowd) {
    App app{{.threads = 1}};
    const Picture picture = picture_from(SceneCamera{});
    std::vector<Entity> lights;
    const auto add_lights = [&](int count) {
        for (; count > 0; --count) {
            lights.push_back(*app.scene().spawn({.transform = {{static_cast<float>(lights.size()), 0, 0}}}));
            app.scene().insert<PointLight>(lights.back());
        }
    };
    Nearest nearest{typeid(PointLight), 3};
    add_lights(2);
    EXPECT_THAT(nearest.update(app.scene(), picture, {}), ::testing::ElementsAreArray(lights));

    add_lights(5'000);
    EXPECT_EQ(nearest.update(app.scene(), picture, {4'500, 0, 0}).size(), 2);
    EXPECT_THAT(nearest.update(app.scene(), picture, {4'500, 0, 0}),
                ::testing::UnorderedElementsAre(lights[4'499], lights[4'500], lights[4'501]));
}

} // namespace
} // namespace troupe::editor::viewport
