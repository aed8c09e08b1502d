// The viewport of the real editor, worked by pointer and keys.

#include "editor/driver.hpp"
#include "troupe/base/rotation.hpp"
#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/editor/viewport/guides/navmesh_guides.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <format>

namespace troupe::editor::viewport {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// The camera looks at the origin.
constexpr const char* yard_scene = R"((entities: [
    (prefab: "Camera", components: {
        "Transform": (translation: (4.33, 5, 7.5), rotation: (-0.25, 0.25, 0.066987, 0.933013)),
    }),
    (prefab: "Directional Light", components: {"Transform": (translation: (-4, 3, -4))}),
    (name: "Floor", prefab: "Plane", components: {
        "Transform": (scale: (10, 1, 10)),
        "MeshRenderer": (color: (0.4, 0.4, 0.4, 1)),
        "Collider": (shape: Box((0.5, 0.01, 0.5))),
    }),
    (name: "Crate", prefab: "Cube", components: {
        "Transform": (translation: (-2, 0.5, 0.123456)), // by the wall
        "MeshRenderer": (color: (0.8, 0.1, 0.1, 1)),
        "Collider": (),
    }),
    (name: "Ball", prefab: "Sphere", components: {
        "Transform": (translation: (2, 0.5, 0)),
        "Collider": (shape: Sphere(0.8), sensor: true),
        "Script": (source: "scripts/ball.rhai"),
    }),
    (prefab: "Cart", components: {"Transform": (translation: (0, 0.5, -3))}),
    (name: "Lamp", prefab: "Point Light", components: {"Transform": (translation: (0, 0, 2)), "PointLight": (range: 2, intensity: 1)}),
])
)";

constexpr const char* ball_script = R"(
fn on_interact(other) { translate(0, 1, 0); }
fn update(dt) {
    draw_text("Score: 12", 60, 60, 120);
    if is_key_just_pressed("KeyL") { lock_cursor(); }
}
)";

/// At most, around the crate. The pointer moves by whole pixels.
constexpr float metres_in_a_pixel = 0.035F;

PixelPoint beside(PixelPoint point, float right, float down) {
    return {point.x + right, point.y + down};
}

float gap_between(PixelPoint a, PixelPoint b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

class Viewport : public ::testing::Test {
protected:
    PixelPoint at(const std::string& name) const { return user.at("Viewport/" + name).centre(); }
    bool shows(const std::string& name) const { return user.shows("Viewport/" + name); }
    void click(const std::string& name) { user.click(at(name)); }
    void select(std::string_view name) {
        user.workspace().selection().set(user.entity(name));
        user.frames();
    }
    Transform transform_of(std::string_view name) { return *user.scene().transform(user.entity(name)); }

    /// Where a point is while the view is still the camera's.
    PixelPoint seen(Vec3 point, const std::string& tab = "scene view") {
        const auto [min, max] = user.at("Viewport/" + tab);
        const Transform eye = transform_of("Camera");
        const PixelSize size{static_cast<std::uint32_t>(max.x - min.x), static_cast<std::uint32_t>(max.y - min.y)};
        const PixelPoint place = View{eye.translation, unit_length(eye.rotation)}.project(point, size).value();
        return beside(min, place.x, place.y);
    }
    /// Takes hold of a grip, and moves the pointer as far as the entity should go.
    void pull(const std::string& grip, std::string_view name, Vec3 offset) {
        const Vec3 origin = pose_of(user.scene(), user.entity(name))->position;
        const PixelPoint from = at("gizmo/" + grip);
        user.move_to(from);
        user.press("mouse_left");
        user.move_to(beside(from, seen(origin + offset).x - seen(origin).x, seen(origin + offset).y - seen(origin).y));
    }
    void glide() { user.frames(15); }

    /// How many pixels of the tab have a colour that `matches` (red, green, blue).
    int count_pixels(FunctionRef<bool(int, int, int)> matches, const std::string& tab = "scene view") {
        const auto [min, max] = user.at("Viewport/" + tab);
        const ImageData image = user.picture();
        int count = 0;
        // The compass is in the right quarter.
        for (auto y = static_cast<std::size_t>(min.y); y < static_cast<std::size_t>(max.y); ++y) {
            for (auto x = static_cast<std::size_t>(min.x); x < static_cast<std::size_t>((min.x + 3 * max.x) / 4); ++x) {
                const std::uint8_t* pixel = &image.rgba[4 * ((y * image.width) + x)];
                count += matches(pixel[0], pixel[1], pixel[2]) ? 1 : 0;
            }
        }
        return count;
    }

    Input& game_input() { return *user.workspace().app().resource<Input>(); }
    bool game_holds(std::string_view button) { return game_input().state(*InputButton::named(button)).pressed; }

    Driver user{{{"scenes/main.ron", yard_scene},
                 {"scripts/ball.rhai", ball_script},
                 {"prefabs/Cart.ron", R"((prefab: "Cube", children: [
                      (name: "Flag", prefab: "Cube", components: {"Transform": (translation: (0, 1.5, 0))})]))"}},
                {.size = {1200, 700}}};
};

// The camera

TEST_F(Viewport, OpensFromTheActiveCameraOrElseOverTheScene) {
    EXPECT_LT(gap_between(at("marker/Lamp"), seen({0, 0, 2})), 1.5F);

    user.write("scenes/far.ron", R"((entities: [
        (prefab: "Cube", components: {"Transform": (translation: (5000, 0, 0), scale: (300, 300, 300))})]))");
    ASSERT_TRUE(user.workspace().open_scene("scenes/far.ron"));
    user.frames();
    click("scene view");
    EXPECT_THAT(user.selected_names(), ElementsAre("Cube"));
}

TEST_F(Viewport, OrbitsAndPansWithTheMiddleButtonOrWithAlt) {
    select("Floor");
    const PixelPoint middle = at("scene view");
    const PixelPoint start = beside(middle, -150, 100);
    const PixelPoint lamp = at("marker/Lamp");
    user.drag(start, beside(start, 90, 0), "mouse_middle");
    EXPECT_LT(gap_between(at("gizmo/centre"), middle), 2);
    EXPECT_GT(at("marker/Lamp").x, lamp.x + 20);

    user.press("Alt");
    user.drag(start, beside(start, -90, 0));
    EXPECT_LT(gap_between(at("marker/Lamp"), lamp), 2);
    user.press("Shift");
    user.drag(start, beside(start, 40, -30));
    EXPECT_LT(gap_between(at("gizmo/centre"), beside(middle, 40, -30)), 2);
    user.release("Alt");
    user.drag(start, beside(start, -40, 30), "mouse_middle");
    EXPECT_LT(gap_between(at("gizmo/centre"), middle), 2);
    EXPECT_THAT(user.selected_names(), ElementsAre("Floor"));
}

TEST_F(Viewport, TheWheelZoomsOnlyWhileThePointerIsOverIt) {
    const PixelPoint middle = at("scene view");
    const float before = gap_between(at("marker/Lamp"), middle);
    user.move_to(user.at("Inspector/Panel").centre());
    user.scroll(2);
    EXPECT_EQ(gap_between(at("marker/Lamp"), middle), before);
    user.move_to(middle);
    user.scroll(2);
    EXPECT_GT(gap_between(at("marker/Lamp"), middle), before * 1.3F);
}

TEST_F(Viewport, FliesByThePlacesOfKeysWhichAreThenNoShortcuts) {
    select("Floor");
    const PixelPoint middle = at("scene view");
    user.move_to(middle);
    user.press("mouse_right");
    user.press("E");
    user.release("E");
    EXPECT_GT(at("gizmo/centre").y, middle.y + 10);
    EXPECT_TRUE(shows("gizmo/xz"));

    // On a French keyboard.
    const auto left_key = [](bool down) { return window_event::Button{*InputButton::named("KeyA"), down, U'q'}; };
    user.send({left_key(true)});
    user.send({left_key(false)});
    const PixelPoint origin = at("gizmo/centre");
    EXPECT_GT(origin.x, middle.x + 10);

    user.send({window_event::PointerMoved{middle.x, middle.y, 60, 0}});
    EXPECT_LT(at("gizmo/centre").x, origin.x - 40);
    user.release("mouse_right");
    user.keys("E");
    EXPECT_FALSE(shows("gizmo/xz"));
}

TEST_F(Viewport, GlidesToFrameTheSelection) {
    select("Crate");
    user.keys("F");
    EXPECT_GT(gap_between(at("gizmo/centre"), at("scene view")), 5);
    glide();
    EXPECT_LT(gap_between(at("gizmo/centre"), at("scene view")), 2);
    const auto [red, green, blue] = user.color_at(beside(at("scene view"), -60, 60));
    EXPECT_GT(red, 2 * green);
}

TEST_F(Viewport, TheCompassLooksAlongAnAxisAndTurnsPerspectiveOff) {
    click("compass/+y");
    click("compass/projection");
    glide();
    const PixelPoint middle = at("scene view");
    const float metre = (at("marker/Lamp").y - middle.y) / 2;
    EXPECT_NEAR(at("marker/Lamp").x, middle.x, 1);
    EXPECT_LT(gap_between(at("marker/Directional Light"), beside(middle, -4 * metre, -4 * metre)), 4);

    select("Crate");
    EXPECT_FALSE(shows("gizmo/y"));
    user.drag(at("gizmo/z"), beside(at("gizmo/z"), 9, metre));
    EXPECT_NEAR(transform_of("Crate").translation.z, 1.12F, 0.04F);
    EXPECT_EQ(transform_of("Crate").translation.x, -2);
}

// Selecting

TEST_F(Viewport, AClickPicksAndTheSkyClears) {
    const auto is_outline = [](int red, int green, int blue) {
        return red > 220 && green < 190 && green > 110 && blue < 80;
    };
    EXPECT_EQ(count_pixels(is_outline), 0);
    user.click(seen({-2, 0.5F, 0}));
    EXPECT_THAT(user.selected_names(), ElementsAre("Crate"));
    EXPECT_GT(count_pixels(is_outline), 80);

    user.press("Ctrl");
    user.click(seen({0, 2, -3}));
    click("marker/Lamp");
    EXPECT_THAT(user.selected_names(), ElementsAre("Crate", "Cart", "Lamp"));
    click("marker/Lamp");
    EXPECT_THAT(user.selected_names(), ElementsAre("Crate", "Cart"));
    user.release("Ctrl");
    user.click(beside(user.at("Viewport/scene view").min, 10, 10));
    EXPECT_THAT(user.selected_names(), IsEmpty());
}

TEST_F(Viewport, ABoxSelectsWhatIsInItButNotTheFloorBeneath) {
    const PixelPoint from = beside(seen({-2, 0.5F, 0}), -20, -10);
    const PixelPoint to{seen({2, 0.5F, 0}).x + 20, at("marker/Lamp").y + 20};
    user.drag(from, to);
    EXPECT_THAT(user.selected_names(), UnorderedElementsAre("Crate", "Ball", "Lamp"));

    user.press("Shift");
    user.drag(beside(seen({0, 2, -3}), -25, -25), beside(seen({0, 2, -3}), 25, 20));
    EXPECT_THAT(user.selected_names(), UnorderedElementsAre("Crate", "Ball", "Lamp", "Cart"));
}

TEST_F(Viewport, ADroppedPrefabStandsOnTheSurfaceUnderThePointer) {
    const std::string before = user.workspace().text();
    if (!user.shows("Assets/prefabs/Cart.ron")) user.click("Assets/prefabs");
    user.drag(user.at("Assets/prefabs/Cart.ron").centre(), seen({-2, 1, 0}));
    const Vec3 place = user.scene().transform(user.workspace().selection().primary()).value().translation;
    EXPECT_EQ(place.y, 1.5F);
    EXPECT_LT(length(place - Vec3{-2, 1.5F, 0}), 0.1F);
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), before);
}

// Gizmos

TEST_F(Viewport, AMoveChangesOneNumberOfTheFileInOneStep) {
    select("Crate");
    pull("x", "Crate", {1.37F, 0, 0});
    user.release("mouse_left");
    const float x = transform_of("Crate").translation.x;
    EXPECT_NEAR(x, -0.63F, metres_in_a_pixel);
    std::string wanted = yard_scene;
    EXPECT_EQ(user.workspace().text(), wanted.replace(wanted.find("(-2,"), 4, std::format("({:.2g},", x)));
    EXPECT_EQ(user.workspace().edits().undo_label(), "Move Crate");
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), yard_scene);
}

TEST_F(Viewport, SnapsByTheStepsOfItsMenuAndCtrlInvertsThat) {
    select("Crate");
    user.press("Ctrl");
    pull("xz", "Crate", {1.37F, 0, 0.9F});
    user.release("Ctrl");
    user.release("mouse_left");
    EXPECT_EQ(transform_of("Crate").translation, (Vec3{-0.5F, 0.5F, 1.1235F}));

    click("Snap steps");
    user.fill("Viewport/Move/step", "0.25");
    user.keys("Escape");
    click("Snap");
    pull("y", "Crate", {0, 0.71F, 0});
    EXPECT_EQ(transform_of("Crate").translation.y, 1.25F);
    user.press("Ctrl");
    EXPECT_NEAR(transform_of("Crate").translation.y, 1.21F, metres_in_a_pixel);
}

TEST_F(Viewport, RotatesFreelyOrInSteps) {
    select("Crate");
    user.keys("E");
    const PixelPoint middle = seen(transform_of("Crate").translation);
    user.drag(at("gizmo/y"), beside(middle, -70, 20));
    const Quat free = transform_of("Crate").rotation;
    EXPECT_TRUE(free.x == 0 && free.y < -0.2F && free.z == 0) << user.workspace().text();
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), yard_scene);

    user.preferences().viewport.rotate_step = 90;
    user.press("Ctrl");
    user.move_to(at("gizmo/y"));
    user.press("mouse_left");
    user.move_to(beside(middle, -70, 20));
    EXPECT_EQ(transform_of("Crate").rotation, (Quat{0, -0.707107F, 0, 0.707107F}));
}

TEST_F(Viewport, ScalesAlongAnAxisOrEvenly) {
    select("Crate");
    user.keys("R");
    user.drag(at("gizmo/y"), beside(at("gizmo/y"), 0, -40));
    const Vec3 scale = transform_of("Crate").scale;
    EXPECT_TRUE(scale.x == 1 && scale.y > 1.3F && scale.y < 1.6F && scale.z == 1) << user.workspace().text();
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), yard_scene);

    user.press("Ctrl");
    user.move_to(at("gizmo/centre"));
    user.press("mouse_left");
    user.move_to(beside(seen(transform_of("Crate").translation), 50, 0));
    EXPECT_EQ(transform_of("Crate").scale, (Vec3{1.5F, 1.5F, 1.5F}));
}

TEST_F(Viewport, EscapeTakesADragBackAndKeepsTheSelection) {
    select("Crate");
    pull("z", "Crate", {0, 0, 2});
    user.keys("Delete");
    user.keys("Escape");
    user.move_to(at("scene view"));
    user.release("mouse_left");
    EXPECT_EQ(user.workspace().text(), yard_scene);
    EXPECT_EQ(user.workspace().edits().undo_label(), std::nullopt);
    EXPECT_THAT(user.selected_names(), ElementsAre("Crate"));
}

TEST_F(Viewport, MovesEachSelectedEntityOnceAndNoPrefabsChild) {
    select("Flag");
    EXPECT_FALSE(shows("gizmo/y"));
    user.workspace().selection().set(std::array{user.entity("Cart"), user.entity("Ball"), user.entity("Flag")});
    user.preferences().viewport.snap = true;
    user.frames();
    pull("y", "Ball", {0, 0.9F, 0});
    user.release("mouse_left");
    EXPECT_EQ(transform_of("Ball").translation, (Vec3{2, 1.5F, 0}));
    EXPECT_EQ(transform_of("Cart").translation, (Vec3{0, 1.5F, -3}));
    EXPECT_EQ(transform_of("Flag").translation, (Vec3{0, 1.5F, 0}));
    EXPECT_EQ(user.workspace().edits().undo_label(), "Move 2 entities");
}

TEST_F(Viewport, ADragDuringPlayLastsUntilStopEvenOneThatStopCutsShort) {
    user.keys("F5");
    click("Scene");
    select("Crate");
    pull("y", "Crate", {0, 2, 0});
    EXPECT_NEAR(transform_of("Crate").translation.y, 2.5F, metres_in_a_pixel);
    user.keys("F8");
    user.move_to(at("scene view"));
    user.release("mouse_left");
    EXPECT_EQ(user.workspace().text(), yard_scene);
}

TEST_F(Viewport, PlayEndsADragAsOneStep) {
    select("Crate");
    pull("y", "Crate", {0, 2, 0});
    user.keys("F5");
    user.release("mouse_left");
    user.keys("F8");
    EXPECT_NEAR(transform_of("Crate").translation.y, 2.5F, metres_in_a_pixel);
    user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), yard_scene);
}

TEST_F(Viewport, ItsKeysAreNotTakenFromATextField) {
    select("Crate");
    user.click("Hierarchy/Search");
    user.keys("R");
    EXPECT_TRUE(shows("gizmo/xz"));
}

// Guides

TEST_F(Viewport, ShowsCollidersForTheSelectionAndOnRequest) {
    const auto is_solid = [](int red, int green, int blue) { return green > red + 50 && green > blue + 40; };
    const auto is_sensor = [](int red, int green, int blue) { return red > green + 35 && blue > green + 45; };
    click("Grid");
    EXPECT_EQ(count_pixels(is_solid) + count_pixels(is_sensor), 0);
    select("Ball");
    EXPECT_GT(count_pixels(is_sensor), 100);

    user.workspace().selection().clear();
    click("Colliders");
    EXPECT_GT(count_pixels(is_solid), 300);
    user.keys("F5");
    click("Scene");
    EXPECT_GT(count_pixels(is_solid), 300);
    EXPECT_GT(count_pixels(is_sensor), 100);
}

TEST_F(Viewport, ShowsTheNavmeshAroundObstaclesAsTheyMove) {
    if (!can_show_navmesh()) GTEST_SKIP() << "built without navigation";
    const auto is_walkable = [&](Vec3 point) {
        const auto [red, green, blue] = user.color_at(seen(point));
        return blue > red + 45;
    };
    click("Grid");
    EXPECT_FALSE(is_walkable({0, 0, 0.7F}));
    click("Navmesh");
    EXPECT_TRUE(is_walkable({0, 0, 0.7F}));
    EXPECT_FALSE(is_walkable({-2, 0, 0.85F}));

    ASSERT_TRUE(user.workspace().edits().set_transform(user.entity("Crate"), {{0, 0.5F, 0}}));
    for (const bool plays : {false, true}) {
        if (plays) user.keys("F7");
        click("Scene");
        EXPECT_FALSE(is_walkable({0, 0, 0.7F}));
        EXPECT_TRUE(is_walkable({-2, 0, 0.85F}));
    }
}

TEST_F(Viewport, ShowsTheReachOfASelectedLight) {
    const auto is_light = [](int red, int green, int blue) { return red > 190 && green > 160 && blue < green - 40; };
    const int before = count_pixels(is_light);
    click("marker/Lamp");
    EXPECT_GT(count_pixels(is_light), before + 200);
}

// The game

TEST_F(Viewport, PlayShowsTheGameInItsOwnShapeAndStopGoesBack) {
    user.keys("F5");
    const auto [min, max] = user.at("Viewport/game view");
    EXPECT_NEAR((max.x - min.x) / (max.y - min.y), 16.0F / 9, 0.01F);
    const auto [red, green, blue] = user.color_at(seen({-2, 0.5F, 0}, "game view"));
    EXPECT_GT(red, 2 * green);
    user.keys("F8");
    EXPECT_TRUE(shows("scene view"));
}

TEST_F(Viewport, AClickInTheGameInteractsAndSelectsNothing) {
    user.keys("F5");
    user.click(seen({2, 0.5F, 0}, "game view"));
    EXPECT_EQ(transform_of("Ball").translation.y, 1.5F);
    EXPECT_THAT(user.selected_names(), IsEmpty());
}

TEST_F(Viewport, TheGameHasTheInputUntilShiftEscapeOrAClickOutside) {
    select("Crate");
    user.send({window_event::PadPlugged{.pad = 1}});
    user.keys("F5");
    EXPECT_TRUE(game_input().is_connected(1));
    user.press("Delete");
    user.send({window_event::PadAxis{GamepadAxis::LeftX, 0.5, 1}});
    EXPECT_TRUE(game_holds("Delete") && user.scene().find("Crate"));
    EXPECT_EQ(game_input().axis(GamepadAxis::LeftX, 1), 0.5);

    user.keys("Shift+Escape");
    EXPECT_FALSE(game_holds("Delete") || game_holds("ShiftLeft"));
    EXPECT_EQ(game_input().axis(GamepadAxis::LeftX, 1), 0);
    EXPECT_THAT(user.selected_names(), ElementsAre("Crate"));
    user.release("Delete");

    click("game view");
    user.press("Space");
    EXPECT_TRUE(game_holds("Space"));
    user.click("Hierarchy/Ball");
    EXPECT_FALSE(game_holds("Space") || game_holds("mouse_left"));
    user.keys("Delete");
    EXPECT_FALSE(user.scene().find("Ball"));
}

TEST_F(Viewport, NoKeySticksInTheEditorWhenTheGameTakesTheFocus) {
    user.press("Q");
    user.keys("Ctrl+P");
    user.release("Q");
    EXPECT_FALSE(ImGui::IsKeyDown(ImGuiKey_Q) || ImGui::IsKeyDown(ImGuiKey_P) || ImGui::GetIO().KeyCtrl);
    user.keys("Ctrl+P");
    EXPECT_EQ(user.workspace().play_state(), PlayState::Stopped);
}

TEST_F(Viewport, ALockedCursorKeepsEveryClickUntilThePause) {
    user.keys("F5");
    user.keys("L");
    user.click("Hierarchy/Ball");
    user.press("mouse_left");
    EXPECT_TRUE(game_holds("mouse_left"));
    EXPECT_THAT(user.selected_names(), IsEmpty());

    user.keys("F6");
    EXPECT_FALSE(game_holds("mouse_left"));
    user.release("mouse_left");
    user.click("Hierarchy/Ball");
    EXPECT_THAT(user.selected_names(), ElementsAre("Ball"));
}

} // namespace
} // namespace troupe::editor::viewport
