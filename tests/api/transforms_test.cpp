#include "support/test_game.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Each case runs on a group and a bit, on the interpreter and in lanes, which must agree on every bit.
class BothExecutors : public ::testing::Test {
protected:
    Transform after(std::string_view body, const Transform& start = {}, int frames = 1) {
        const std::string source = std::format("fn update(dt) {{ {} }}", body);
        TestGame plain{{.batch = false}};
        TestGame fast;
        Entity last;
        for (TestGame* game : {&plain, &fast}) {
            for (const Entity entity : game->spawn_crowd("a.rhai", source, 131)) {
                game->scene().set_transform(entity, start);
                last = entity;
            }
            game->step(frames, 0.25);
            EXPECT_THAT(game->warnings(), ::testing::IsEmpty());
        }
        EXPECT_EQ(plain.state_hash(), fast.state_hash()) << body;
        stats = fast.host().stats().at(0);
        return fast.transform(last);
    }

    Transform in_lanes(std::string_view body, const Transform& start = {}, int frames = 1) {
        const Transform result = after(body, start, frames);
        EXPECT_TRUE(stats.batched) << body << ": " << stats.why_not;
        return result;
    }

    Vec3 vector(std::string_view expression) {
        return in_lanes(std::format("let v = position(); set_position({});", expression), {{3, 0, 4}}).translation;
    }

    float number(std::string_view expression) { return vector(std::format("{}, 0, 0", expression)).x; }

    ScriptStats stats;
};

void expect_near(Quat actual, Quat expected, float tolerance = 1e-6F) {
    EXPECT_NEAR(actual.x, expected.x, tolerance);
    EXPECT_NEAR(actual.y, expected.y, tolerance);
    EXPECT_NEAR(actual.z, expected.z, tolerance);
    EXPECT_NEAR(actual.w, expected.w, tolerance);
}

Quat turn(Vec3 axis, double angle) {
    const Vec3 part = axis * static_cast<float>(std::sin(angle / 2));
    return {part.x, part.y, part.z, static_cast<float>(std::cos(angle / 2))};
}

TEST_F(BothExecutors, AVectorIsThreeNumbersAVec3OrAMap) {
    EXPECT_EQ(in_lanes("set_position(1, 2.5, 3);").translation, (Vec3{1, 2.5, 3}));
    EXPECT_EQ(in_lanes("set_position(vec3(1, 2.5, 3));").translation, (Vec3{1, 2.5, 3}));
    EXPECT_EQ(after("set_position(#{x: 1, y: 2.5, z: 3});").translation, (Vec3{1, 2.5, 3}));
}

TEST_F(BothExecutors, TranslationsAddUpAlongTheParentsAxes) {
    const Transform start{{1, 1, 1}, turn({0, 1, 0}, 1)};
    const Transform end = in_lanes("translate(1, 0, 0.5); translate(vec3(0, 2, 0));", start, 2);
    EXPECT_EQ(end, (Transform{{3, 5, 2}, start.rotation}));
}

TEST_F(BothExecutors, AScriptSeesItsOwnEditsAndEachPartLeavesTheOthersAlone) {
    const Transform end =
        in_lanes("set_scale(2, 3, 4); rotate_x(1); set_position(scale()); set_scale(position() * 2);");
    EXPECT_EQ(end.translation, (Vec3{2, 3, 4}));
    EXPECT_EQ(end.scale, (Vec3{4, 6, 8}));
    expect_near(end.rotation, turn({1, 0, 0}, 1));
}

TEST_F(BothExecutors, AnEditUnderABranchReachesOnlyThoseWhoTakeIt) {
    constexpr std::string_view body = "if entity_index() % 2 == 1 { translate(1, 0, 0); } else { set_scale(2, 2, 2); }";
    EXPECT_EQ(in_lanes(body), (Transform{.scale = {2, 2, 2}}));
}

TEST_F(BothExecutors, RotationsAreInRadiansAboutTheParentsAxes) {
    const Quat start = turn(normalize({1, 2, 3}), 0.7);
    expect_near(in_lanes("rotate_x(0.5);", {.rotation = start}).rotation, turn({1, 0, 0}, 0.5) * start);
    expect_near(in_lanes("rotate_y(-2);", {.rotation = start}).rotation, turn({0, 1, 0}, -2) * start);
    expect_near(in_lanes("rotate_z(4.0);", {.rotation = start}).rotation, turn({0, 0, 1}, 4) * start);
}

TEST_F(BothExecutors, ARotationStaysOfUnitLength) {
    const Quat q = in_lanes("for i in 0..50 { rotate_x(0.3); rotate_y(0.7); }", {}, 10).rotation;
    EXPECT_NEAR((q.x * q.x) + (q.y * q.y) + (q.z * q.z) + (q.w * q.w), 1, 1e-6);
}

TEST_F(BothExecutors, HugeAnglesAndRotationsFarFromUnitLengthStillTurn) {
    expect_near(after("rotate_y(1e7);").rotation, turn({0, 1, 0}, 1e7));
    expect_near(after("rotate_y(1);", {.rotation = {0, 0, 0, 1e30F}}).rotation, turn({0, 1, 0}, 1));
    expect_near(after("rotate_y(1);", {.rotation = {0, 0, 0, 0}}).rotation, turn({0, 1, 0}, 1));
}

void expect_near(Vec3 actual, Vec3 expected, float tolerance = 1e-6F) {
    expect_near({actual.x, actual.y, actual.z, 0}, Quat{expected.x, expected.y, expected.z, 0}, tolerance);
}

Quat euler(double pitch, double yaw, double roll) {
    constexpr double to_radians = std::numbers::pi / 180;
    return turn({0, 1, 0}, yaw * to_radians) * turn({1, 0, 0}, pitch * to_radians) * turn({0, 0, 1}, roll * to_radians);
}

TEST_F(BothExecutors, EulerAnglesAreDegreesOfYawThenPitchThenRoll) {
    const Quat start = turn(normalize({1, 2, 3}), 0.7);
    expect_near(in_lanes("set_rotation(20, 130, -70);", {.rotation = start}).rotation, euler(20, 130, -70));
    expect_near(in_lanes("rotate(vec3(20, 130, -70));", {.rotation = start}).rotation, start * euler(20, 130, -70));
    expect_near(after("set_rotation(0, 720.0 * 1048576.0, 90);").rotation, euler(0, 0, 90));
    expect_near(after("rotate(0, 90, 0);", {.rotation = {0, 0, 0, 7}}).rotation, euler(0, 90, 0));
}

TEST_F(BothExecutors, RotationGivesTheAnglesBack) {
    const auto round_trip = [&](Vec3 given) {
        return after(std::format("set_rotation({}, {}, {}); set_position(rotation());", given.x, given.y, given.z));
    };
    for (const Vec3 angles : {Vec3{20, 130, -70}, Vec3{0, 180, 0}, Vec3{-89, -10, 170}, Vec3{90, 40, 0}}) {
        expect_near(round_trip(angles).translation, angles, 1e-3F);
    }
    expect_near(round_trip({-90, 40, 10}).translation, {-90, 50, 0}, 1e-3F);
}

TEST_F(BothExecutors, LookAtPointsForwardAtTheTargetWithNoRoll) {
    for (const Vec3 way : {Vec3{1, 2, 3}, Vec3{-3, -1, -2}, Vec3{0, 0, 5}, Vec3{0, 4, 0}, Vec3{0, -4, 0}}) {
        const Transform result = in_lanes(std::format(
            "translate(1, 1, 1); look_at({}, {}, {}); set_position(forward());", way.x + 1, way.y + 1, way.z + 1));
        expect_near(result.translation, normalize(way));
        const auto [x, y, z, w] = result.rotation;
        EXPECT_NEAR((x * y) + (w * z), 0, 1e-6) << "the X axis stays level";
        EXPECT_GE(1 - (2 * ((x * x) + (z * z))), -1e-6) << "the Y axis is not upside down";
    }
    const Transform start{{1, 2, 3}, euler(10, 20, 30)};
    EXPECT_EQ(in_lanes("look_at(position());", start), start);
}

TEST_F(BothExecutors, TheGlobalsShowTheTransformAsTheHookFoundIt) {
    const Transform start{{1, 2, 3}, euler(10, 20, 30), {4, 5, 6}};
    const Transform result = after(R"(
        translate(9, 9, 9); set_scale_uniform(9); set_rotation(0, 0, 0);
        set_position(position_x + scale_x, position_y + scale_y, position_z + scale_z + scale().z);
        set_scale(rotation_x, rotation_y, rotation_z);)",
                                   start);
    EXPECT_EQ(result.translation, (Vec3{5, 7, 18}));
    expect_near(result.scale, {10, 20, 30}, 1e-4F);
    EXPECT_EQ(in_lanes("set_scale_uniform(2);").scale, (Vec3{2, 2, 2}));
}

TEST_F(BothExecutors, NanMayPassThroughATransformIfItDoesNotStay) {
    EXPECT_EQ(after("translate(0.0 / 0.0, 0, 0); set_position(1, 2, 3);").translation, (Vec3{1, 2, 3}));
}

TEST_F(BothExecutors, VectorsHaveTheirFunctions) {
    EXPECT_EQ(vector("v * vec3()"), Vec3{});
    EXPECT_EQ(number("v.length()"), 5);
    EXPECT_EQ(vector("v.normalize()"), (Vec3{0.6F, 0, 0.8F}));
    EXPECT_EQ(vector("(v - v).normalize()"), Vec3{});
    EXPECT_EQ(number("v.dot(vec3(1, 5, 2))"), 11);
    EXPECT_EQ(vector("cross(v, vec3(0, 1, 0))"), (Vec3{-4, 0, 3}));
    EXPECT_EQ(number("v.distance(vec3(3, 2, 4))"), 2);
}

TEST_F(BothExecutors, LerpIsNotClampedAndClampIs) {
    EXPECT_EQ(number("lerp(v.x, 5, 2)"), 7);
    EXPECT_EQ(vector("clamp(v.x, 0, 1), clamp(v.x, 4, 9.5), clamp(v.x, 0, 9)"), (Vec3{1, 4, 3}));
}

TEST_F(BothExecutors, AScriptKnowsItsEntityAndTheFramesLength) {
    EXPECT_EQ(number("dt()"), 0.25);
    EXPECT_EQ(number("entity_index()"), 130);
    EXPECT_EQ(number("if entity() == entity() { 1 } else { 0 }"), 1);
}

TEST(Arguments, AWrongOneIsNamedWithItsType) {
    TestGame game;
    const Entity text = game.spawn_scripted("a.rhai", "fn update(dt) {\n  translate(1, \"up\", 0.5);\n}");
    const Entity flat = game.spawn_scripted("b.rhai", "translate(#{x: 1, y: 2});");
    game.step();
    ASSERT_TRUE(game.host().error_of(text));
    EXPECT_THAT(game.host().error_of(text)->message(),
                AllOf(HasSubstr("a.rhai:2:3"), HasSubstr("`y`"), HasSubstr("string")));
    ASSERT_TRUE(game.host().error_of(flat));
    EXPECT_THAT(game.host().error_of(flat)->message(), AllOf(HasSubstr("`v`"), HasSubstr("`z`")));
}

} // namespace
} // namespace troupe::testing
