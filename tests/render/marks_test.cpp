// What is drawn over the scene, for games and for tools.

#include "render/studio.hpp"

#include <array>

namespace troupe::testing {
namespace {

bool is_white(Pixel pixel) {
    return pixel.sum() > 720;
}
bool is_orange(Pixel pixel) {
    return pixel.r > 230 && pixel.g > 120 && pixel.g < 175 && pixel.b < 80;
}

class Lettering : public Studio {
protected:
    Patch written(const Overlay::Text& text) {
        overlay.draw(text);
        overlay.finish_frame(0);
        draw();
        return patch(is_white);
    }

    Overlay& overlay = app.insert_resource<Overlay>();
    Resolution& layout = app.insert_resource<Resolution>(160U, 120U);
};

TEST_F(Lettering, TextIsLaidOutInTheResolutionAndScaledToTheCanvas) {
    const Patch small = written({"HH", 20, 30, 40});
    EXPECT_NEAR(small.left, 23, 2);
    EXPECT_NEAR(small.top, 39, 2);
    EXPECT_NEAR(small.bottom - small.top, 27, 2);
    const Patch two_lines = written({"HH\r\nH", 20, 30, 40});
    EXPECT_EQ(two_lines.right, small.right);
    EXPECT_NEAR(two_lines.bottom, small.bottom + 46, 2);

    canvas->resize({480, 360});
    const Patch large = written({"HH", 20, 30, 40});
    EXPECT_NEAR(large.left, small.left * 3, 4);
    EXPECT_NEAR(large.bottom, small.bottom * 3, 4);
    draw({.game_effects = false});
    EXPECT_EQ(patch(is_white).count, 0);
}

TEST_F(Lettering, TextHasAccentsStaysCrispWhenHugeAndReadsOnWhite) {
    const Patch plain = written({"E", 20, 30, 60});
    const Patch accented = written({"É", 20, 30, 60});
    EXPECT_LT(accented.top, plain.top - 5);
    EXPECT_EQ(accented.right, plain.right);
    EXPECT_NEAR(written({"E\u0301", 20, 30, 60}).top, accented.top, 3);
    for (const char* text : {"Ж", "Ω", "€", "\u4E2D", "\xFF"}) EXPECT_GT(written({text, 20, 30, 60}).count, 50) << text;

    const Patch stem = written({"I", 0, -300, 600});
    EXPECT_LT(at(stem.left - 2, 60).sum(), 200);

    object("return new THREE.Mesh(new THREE.PlaneGeometry(50, 50), new THREE.MeshBasicMaterial())");
    written({"Score", 20, 30, 30});
    EXPECT_GT(patch([](Pixel pixel) { return pixel.sum() < 300; }).count, 150);
}

TEST_F(Studio, ADebugLineIsRedAndHiddenByWhatStandsInFrontEvenIfItPassesTheEye) {
    shape(Shape::Cube, blue, {.translation = {0, 1, 1}});
    auto& overlay = app.insert_resource<Overlay>();
    overlay.draw(Overlay::Line{{-3, 1, 0}, {3, 1, 0}});
    overlay.draw(Overlay::Line{{1, -1, -10}, {1, -1, 1e6F}});
    overlay.finish_frame(0);
    draw();
    EXPECT_PRED1(is_red, at({-2, 1, 0}));
    EXPECT_PRED1(is_blue, at({0, 1, 0}));
    EXPECT_PRED1(is_red, at({1, -1, 2}));
    EXPECT_LT(patch(is_red).count, 500);
}

TEST_F(Studio, WhatStandsInFrontDimsAGuideLineAndHidesATriangle) {
    shape(Shape::Cube, {0, 0, 0}, {.translation = {0, 0, 1}, .scale = {1, 4, 1}});
    const std::array<GuideLine, 2> lines{{{{-3, 1, 0}, {3, 1, 0}, green}, {{not_a_number, 0, 0}, {}, red}}};
    const std::array<GuideTriangle, 1> triangles{{{{{{-3, -2, 0}, {3, -2, 0}, {0, 0, 0}}}, blue}}};
    draw({.lines = lines, .triangles = triangles});
    EXPECT_PRED1(is_green, at({-2, 1, 0}));
    EXPECT_EQ(at({-2, -1.8F, 0}), (Pixel{0, 0, 255}));
    EXPECT_THAT(at({0, 1, 0}).g - at({0, 1, 0}).r, ::testing::AllOf(::testing::Gt(30), ::testing::Lt(100)));
    EXPECT_NEAR(at({0, -1, 0}).b - at({0, -1, 0}).r, 0, 10);
}

TEST_F(Studio, TheGridHasColouredAxesAndLiesWholeOnAFloor) {
    view = {.position = {3, 2, 6}, .rotation = {-0.2F, 0.2F, 0.04F, 1}};
    const auto is_x_axis = [](Pixel pixel) { return pixel.r > pixel.b + 80; };
    draw({.grid = true});
    const int alone = patch(is_x_axis).count;
    EXPECT_GT(alone, 100);
    floor({0.4F, 0.4F, 0.4F});
    draw({.grid = true});
    EXPECT_NEAR(patch(is_x_axis).count, alone, alone * 0.15);
    EXPECT_GT(at({0, 0, 2.5F}).b, at({0, 0, 2.5F}).r + 60);
    EXPECT_GT(at({2, 0, 3.5F}).sum(), at({2.5F, 0, 3.5F}).sum() + 20);

    shape(Shape::Cube, green, {.translation = {1, 0.5F, 1}});
    draw({.grid = true});
    EXPECT_PRED1(is_green, at({0, 0, 0}));
}

TEST_F(Studio, AnOutlineGoesAroundAnEntityAndItsDescendantsAlone) {
    const Entity parent = put();
    shape(Shape::Sphere, blue, {.translation = {-2, 0, 0}}, parent);
    shape(Shape::Sphere, blue, {.translation = {2, 0, 0}});
    draw();
    const ImageData plain = picture;
    const Pixel inside = at({-2, 0, 0});
    draw({.outlined = std::array{parent, Entity{999}}});
    const Patch line = patch(is_orange);
    EXPECT_GT(line.count, 60);
    EXPECT_LT(line.right, 80);
    EXPECT_NEAR(line.bottom - line.top, 24, 2);
    EXPECT_EQ(at({-2, 0, 0}), inside);
    draw();
    EXPECT_TRUE(picture == plain);
}

TEST_F(Studio, ACanvasIsPresentedInTheMiddleOfTheWindowAndHeldToAUsableSize) {
    shape(Shape::Cube, red, {.translation = {0, 25, 0}, .scale = {50, 50, 1}});
    canvas->resize({8, 12});
    draw();
    canvas->present(window->size());
    picture = window->read();
    const Patch shown = patch(is_red);
    EXPECT_EQ((std::array{shown.left, shown.top, shown.right, shown.bottom}), (std::array{4U, 2U, 11U, 7U}));
    EXPECT_EQ(at(1, 8), Pixel{});

    canvas->resize({0, 4'000'000'000});
    EXPECT_EQ(canvas->size().width, 1);
    EXPECT_LE(canvas->size().height, 8192);
}

} // namespace
} // namespace troupe::testing
