#include "render/studio.hpp"

#include <array>
#include <random>

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr View from_above{.position = {0, 10, 0}, .rotation = looking_down};

TEST_F(Studio, ARedCubeIsRedWhereItStandsAndCastsAShadow) {
    view = from_above;
    floor();
    put(Sun{.azimuth = 90, .elevation = 45});
    const Entity cube = shape(Shape::Cube, red, {.translation = {1, 2, -2}});
    const std::uint64_t hash = scene.state_hash();
    draw();
    EXPECT_PRED1(is_red, at({1, 2.5F, -2}));
    EXPECT_GT(at({1, 2.5F, -2}).r, 220);
    const Pixel sunny = at({-1, 0, 2});
    EXPECT_GT(sunny.sum(), 660);
    EXPECT_LT(at({-1, 0, -2}).sum(), sunny.sum() - 150);
    EXPECT_GT(at({-1, 0, -2}).sum(), 300) << "the sky lights the shade";
    EXPECT_PRED2(is_close, at({3, 0, -2}), sunny);
    EXPECT_EQ(scene.state_hash(), hash);

    scene.set_transform(cube, {.translation = {20, 20, 0}, .scale = {2, 2, 2}});
    EXPECT_EQ(draw().culled, 1);
    EXPECT_LT(middle().sum(), sunny.sum() - 150) << "what is out of sight still casts";
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Studio, ShadowsFallAtAnyDistanceAndInEitherLensAndAFloorDoesNotShadeItself) {
    const Entity ground = floor();
    const Entity sun = put(Sun{});
    const Entity cube = shape(Shape::Cube, red);
    for (const bool orthographic : {false, true}) {
        for (const float size : {0.05F, 1.0F, 5.0F, 300.0F}) {
            SCOPED_TRACE(std::format("{} m, orthographic {}", size, orthographic));
            // Far from the origin, where floats are coarse.
            const Vec3 here{5000 * size, 0, 0};
            view = {here + Vec3{0, 10 * size, 0},
                    looking_down,
                    {.orthographic = orthographic, .orthographic_height = 12 * size, .far = 1e4F}};
            scene.set_transform(ground, {.translation = here, .scale = {100 * size, 1, 100 * size}});
            scene.set_transform(cube, {.translation = here + Vec3{2 * size, 2 * size, 0}, .scale = {size, size, size}});
            scene.insert(sun, Sun{.azimuth = 90, .elevation = 45});
            draw();
            EXPECT_LT(middle().sum(), at(10, 10).sum() - 150);

            scene.insert(sun, Sun{.azimuth = 200, .elevation = 8});
            draw();
            for (std::uint32_t x = 1; x < 60; ++x) ASSERT_PRED2(is_close, at(x, 30), at(x - 1, 30));
        }
    }
}

TEST_F(Studio, EveryShapeShowsWithNoCameraOrLightHoweverItIsMirrored) {
    for (const Shape kind :
         {Shape::Cube, Shape::Sphere, Shape::Plane, Shape::Capsule, Shape::Cylinder, Shape::Cone, Shape::Torus}) {
        SCOPED_TRACE(static_cast<int>(kind));
        scene.clear();
        const Entity entity = shape(kind, green);
        view = game_view(app);
        draw();
        const int count = patch(is_green).count;
        const Pixel shade = middle();
        EXPECT_GT(count, 150);
        scene.set_transform(entity, {.scale = {-1, 1, 1}});
        draw();
        EXPECT_NEAR(patch(is_green).count, count, count / 40.0);
        EXPECT_NEAR(middle().g, shade.g, 3);
    }
    scene.clear();
    floor(green);
    view = {.position = {0, -1, 0}};
    draw();
    EXPECT_GT(at(80, 10).g, 3 * at(80, 10).r) << "a plane shows from below";
}

TEST_F(Studio, HidingAnEntityHidesItsDescendantsAndChangesShowAtOnce) {
    const Entity parent = put({.translation = {2, 0, 0}});
    const Entity child = shape(Shape::Cube, red, {.translation = {0, 1, 0}}, put({}, parent));
    const Snapshot before = scene.snapshot();
    draw();
    EXPECT_PRED1(is_red, at({2, 1, 0.5F}));
    scene.get<MeshRenderer>(child)->color = blue;
    draw();
    EXPECT_PRED1(is_blue, at({2, 1, 0.5F}));
    scene.get<Node>(parent)->visible = false;
    EXPECT_EQ(draw().instances, 0);
    scene.clear();
    ASSERT_TRUE(scene.restore(before));
    draw();
    EXPECT_PRED1(is_red, at({2, 1, 0.5F}));
    scene.remove<MeshRenderer>(child);
    EXPECT_EQ(draw().instances, 0);
}

TEST_F(Studio, TranslucentColoursBlendFromBackToFrontAndThePictureStaysOpaque) {
    const Entity front = shape(Shape::Cube, {1, 0, 0, 0.7F}, {.translation = {0, 0, 1}});
    shape(Shape::Sphere, {0, 1, 0, 0.7F});
    shape(Shape::Cube, {0, 0, 0}, {.translation = {0, 0, -4}, .scale = {9, 9, 1}});
    draw();
    EXPECT_GT(middle().r, 2 * middle().g);
    EXPECT_GT(middle().g, middle().b + 12);
    scene.set_transform(front, {.translation = {0, 0, -2}});
    draw();
    EXPECT_GT(middle().g, 2 * middle().r);
    for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) ASSERT_EQ(picture.rgba[alpha], 255);
}

TEST_F(Studio, LampsLightWhatIsInTheirRangeAndConeByNightAndByDay) {
    view = from_above;
    floor({0.6F, 0.6F, 0.6F});
    const Entity bulb = put(PointLight{.range = 4, .color = red}, {.translation = {-4, 2, 0}});
    put(SpotLight{.color = green}, {.translation = {4, 2, 0}, .rotation = looking_down});
    draw();
    const Pixel dark = at({0, 0, 4});
    EXPECT_TRUE(dark.sum() > 60 && dark.sum() < 200) << dark;
    EXPECT_PRED1(is_red, at({-4, 0, 0}));
    EXPECT_PRED1(is_green, at({4, 0, 0}));
    EXPECT_PRED2(is_close, at({4, 0, 2.4F}), dark);
    EXPECT_PRED2(is_close, at({-4, 0, 3.8F}), dark);

    put(Sun{});
    draw();
    EXPECT_GT(at({-4, 0, 0}).r, at({0, 0, 4}).r + 40);
    scene.get<Node>(bulb)->visible = false;
    draw();
    EXPECT_PRED2(is_close, at({-4, 0, 0}), at({0, 0, 4}));
}

TEST_F(Studio, OfManyLampsTheNearestAreKept) {
    view = from_above;
    floor();
    for (int index = 0; index < 200; ++index) {
        put(PointLight{.intensity = index == 150 ? 800.0F : 1.0F, .color = red},
            {.translation = {index == 150 ? 0.0F : 6.0F, 2, 0}});
    }
    draw();
    EXPECT_PRED1(is_red, middle());
}

TEST_F(Studio, TheSkyFollowsTheSun) {
    const Entity sun = put(Sun{.azimuth = 180, .elevation = 60});
    draw();
    const Pixel noon = at(20, 5);
    EXPECT_GT(noon.b, noon.r + 50);
    scene.get<Sun>(sun)->elevation = 2;
    draw();
    EXPECT_GT(at(60, 56).r, at(60, 56).b + 50);
    scene.get<Sun>(sun)->elevation = -30;
    draw();
    EXPECT_LT(at(20, 5).sum(), noon.sum() / 4);
}

TEST_F(Studio, FogThickensBetweenItsDistancesUntilOnlyTheSkyIsLeft) {
    app.resource<ViewEffects>()->fog = {.enabled = true, .start = 6, .end = 20};
    draw();
    const Pixel sky = middle();
    const Entity cube = shape(Shape::Cube, red);
    const auto seen_at = [&](float z, bool game_effects) {
        scene.set_transform(cube, {.translation = {0, 0, z}, .scale = {3, 3, 1}});
        draw({.game_effects = game_effects});
        return middle();
    };
    EXPECT_EQ(seen_at(0, true), seen_at(0, false));
    EXPECT_THAT(seen_at(-8, true).g, ::testing::AllOf(::testing::Gt(100), ::testing::Lt(sky.g - 20)));
    EXPECT_PRED2(is_close, seen_at(-20, true), sky);
    EXPECT_PRED1(is_red, seen_at(-20, false));
}

TEST_F(Studio, ACrowdIsAFewDrawCallsAndWhatIsOutOfSightIsCulled) {
    view.position.z = 60;
    const auto add_crowd = [&](float z, float alpha) {
        for (int index = 0; index < 1600; ++index) {
            const auto [row, column] = std::div(index, 40);
            const Vec3 place{static_cast<float>(column - 20), static_cast<float>(row - 20),
                             z + (static_cast<float>(index) / 1e3F)};
            shape(index % 2 == 0 ? Shape::Cube : Shape::Sphere, {1, 0, static_cast<float>(row) / 200, alpha},
                  {.translation = place});
        }
    };
    add_crowd(0, 1);
    add_crowd(500, 1);
    const DrawStats stats = draw();
    EXPECT_EQ(stats.instances, 1600);
    EXPECT_EQ(stats.culled, 1600);
    EXPECT_LE(stats.draw_calls, 8);
    EXPECT_LT(stats.triangles, 1600 * 30) << "small spheres are coarse";
    EXPECT_GT(patch(is_red).count, 3000);
    EXPECT_EQ(draw().uploads, 0);

    add_crowd(3, 0.5F);
    EXPECT_LT(draw().draw_calls, 160);
}

TEST_F(Studio, NumbersThatCannotBeDrawnAreLeftOutOrMendedAndReportedOnce) {
    shape(Shape::Cube, red);
    draw();
    const ImageData clean = picture;
    shape(Shape::Cube, green, {}, shape(Shape::Cube, green, {.translation = {not_a_number, 0, 0}}));
    shape(Shape::Cube, green, {.scale = {1e30F, 1, 1}});
    shape(Shape::Cube, {not_a_number, endless, 0}, {.translation = {0, -500, 0}});
    put(Sun{.azimuth = not_a_number, .elevation = endless, .illuminance = not_a_number});
    put(PointLight{.intensity = -endless, .range = not_a_number}, {.translation = {0, 0, 500}});
    auto& overlay = app.insert_resource<Overlay>();
    overlay.draw(Overlay::Line{{}, {endless, 0, 0}});
    overlay.draw(Overlay::Text{"lost", not_a_number});
    overlay.finish_frame(0);
    for (int frame = 0; frame < 3; ++frame) draw();
    EXPECT_TRUE(picture == clean);
    EXPECT_THAT(warnings(),
                UnorderedElementsAre(HasSubstr("`1`: its transform is not finite"), HasSubstr("`3`: its transform"),
                                     HasSubstr("`4`: its MeshRenderer's `color`"), HasSubstr("`5`: its Sun"),
                                     HasSubstr("`6`: its light"), HasSubstr("a line is not drawn"),
                                     HasSubstr("some text is not drawn")));
}

/// The frame's uniforms, as the shaders were given them.
std::vector<float> uniforms_in_use() {
    GLint buffer = 0;
    GLint bytes = 0;
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, buffer);
    glGetBufferParameteriv(GL_UNIFORM_BUFFER, GL_BUFFER_SIZE, &bytes);
    std::vector<float> values(bytes / sizeof(float));
    glGetBufferSubData(GL_UNIFORM_BUFFER, 0, bytes, values.data());
    return values;
}

TEST_F(Studio, NoMixOfWildValuesPutsANumberThatIsNotFiniteBeforeTheShaders) {
    canvas->resize({24, 16});
    std::mt19937 random{2}; // NOLINT(bugprone-random-generator-seed)
    constexpr std::array wild{not_a_number, endless, -endless, 0.0F, -1.0F, 1e-30F, 1e8F, -1e8F, 3e38F, 180.0F};
    const auto or_wild = [&](float usual) { return random() % 5 == 0 ? wild.at(random() % wild.size()) : usual; };
    const auto vector = [&](float usual) { return Vec3{or_wild(usual), or_wild(usual), or_wild(usual)}; };
    const auto transform = [&] { return Transform{vector(0), {or_wild(0), 0, or_wild(0), or_wild(1)}, vector(1)}; };
    for (int round = 0; round < 120; ++round) {
        scene.clear();
        floor();
        shape(Shape::Sphere, {or_wild(1), 0, 0, or_wild(1)}, transform());
        put(Sun{or_wild(30), or_wild(50), vector(1), or_wild(1e4F)});
        put(SpotLight{or_wild(800), or_wild(20), {or_wild(1)}, or_wild(30), or_wild(45)}, transform());
        app.resource<ViewEffects>()->fog = {true, or_wild(10), or_wild(100)};
        view = {
            vector(1), transform().rotation, {or_wild(60), round % 2 == 0, or_wild(10), or_wild(0.1F), or_wild(1000)}};
        draw({.grid = true});
        const std::vector<float> uniforms = uniforms_in_use();
        ASSERT_GT(uniforms.size(), 100);
        ASSERT_TRUE(std::ranges::all_of(uniforms, [](float value) { return std::isfinite(value); }))
            << "round " << round;
    }
}

} // namespace
} // namespace troupe::testing
