// The program itself, in a real window, worked through the X server.

#ifdef TROUPE_PROGRAM

#include "editor/driver.hpp"
#include "support/markdown.hpp"
#include "support/xvfb.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace troupe::editor {
namespace {

using ::testing::HasSubstr;
using troupe::testing::eventually;
using troupe::testing::Process;
using troupe::testing::TempFolder;
using troupe::testing::Xvfb;

constexpr const char* first_behaviour = R"(fn init() { print("first"); } fn update(dt) { translate(1, 0, 0); })";

/// Where a control is, and how it looks once it is there to be clicked.
struct RehearsedClick {
    int x = 0;
    int y = 0;
    std::array<int, 3> color{};
};

/// The same editor with no display tells where its controls will be, and what the file should come to.
std::pair<std::vector<RehearsedClick>, std::string> rehearse(std::initializer_list<std::string_view> names) {
    const Preferences usual;
    Driver user{{{"scripts/move.rhai", first_behaviour}}, {.size = {usual.window_width, usual.window_height}}};
    std::vector<RehearsedClick> clicks;
    for (const std::string_view name : names) {
        const PixelPoint point{user.at(name).max.x - 4, user.at(name).centre().y};
        user.move_to(point);
        user.move_to({point.x - 1, point.y});
        clicks.push_back({static_cast<int>(point.x), static_cast<int>(point.y), user.color_at(point)});
        user.click(point);
    }
    return {clicks, user.workspace().text()};
}

TEST(EditorWindow, ACubeIsScriptedPlayedReloadedSavedAndClosed) {
    TROUPE_NEEDS_XVFB();
    const auto [clicks, rehearsed] = rehearse({"Hierarchy/Add", "Picker/Cube", "Inspector/Add Component",
                                               "Picker/Script", "Inspector/Script/source", "Picker/scripts/move.rhai"});
    const TempFolder project;
    project.write("project.ron", R"((name: "Smoke"))");
    project.write("scenes/main.ron", "(\n    entities: [],\n)\n");
    project.write("scripts/move.rhai", first_behaviour);
    const Xvfb screen{1920, 1200};
    Process program{"env", screen.showing({TROUPE_PROGRAM, "edit"}), project.path()};
    const std::string window = screen.await_window("^main.ron - Smoke");

    for (const RehearsedClick& click : clicks) {
        int nudge = 0;
        ASSERT_TRUE(eventually([&] {
            screen.xdotool(
                {"mousemove", "--window", window, std::to_string(click.x - (++nudge % 2)), std::to_string(click.y)});
            return std::ranges::equal(screen.pixel(window, click.x, click.y), click.color);
        })) << click.x
            << ", " << click.y << '\n'
            << program.err();
        screen.xdotool({"click", "1"});
    }
    ASSERT_TRUE(eventually([&] { return exists(project.path() / "scripts/move.rhai.meta"); }));
    screen.xdotool({"key", "F5"});
    ASSERT_TRUE(program.await("first")) << program.err();
    project.write("scripts/move.rhai", R"(fn init() { print("second"); })");
    ASSERT_TRUE(program.await("second")) << program.err();
    screen.xdotool({"key", "F8"});
    const auto text = [&] { return troupe::testing::text_of(project.path() / "scenes/main.ron"); };
    // Until the game has stopped, Ctrl and S are its keys.
    ASSERT_TRUE(eventually([&] {
        screen.xdotool({"key", "ctrl+s"});
        return text().contains("scripts/move.rhai");
    }));
    static_cast<void>(screen.await_window("^main.ron - Smoke"));
    screen.close(window);

    EXPECT_EQ(program.finish().status, 0);
    const std::string saved = text();
    EXPECT_EQ(saved.substr(0, saved.find("uid")), rehearsed.substr(0, rehearsed.find("uid")));
}

TEST(EditorWindow, AScreenshotNeedsNoDisplayAndAWindowSaysThatItDoes) {
    const TempFolder project;
    project.write("scenes/main.ron", R"((entities: [(prefab: "Cube")]))");
    const auto edit = [&](troupe::testing::Arguments flags) {
        flags.insert(flags.begin(), "edit");
        return Process{TROUPE_PROGRAM, flags, project.path()}.finish();
    };
    EXPECT_EQ(edit({"--screenshot", "a.png", "--select", "Cube", "--play"}).status, 0);
    EXPECT_TRUE(is_from_write_png(project.path() / "a.png"));
    EXPECT_EQ(edit({"--screenshot", "scenes/main.ron"}).status, 2);
    EXPECT_THAT(edit({"--screenshot", "b.png", "--select", "Cub"}).err, HasSubstr("no entity is named `Cub`"));
    EXPECT_THAT(edit({"nowhere"}).err, HasSubstr("cannot open `nowhere`"));
    const troupe::testing::Outcome blind = edit({});
    EXPECT_EQ(blind.status, 2);
    EXPECT_THAT(blind.err, HasSubstr("display"));
}

TEST(EditorWindow, TheManualsCommandsDrawANewProject) {
    const TempFolder folder;
    const std::string commands = "PATH=\"$0:$PATH\"\n" + troupe::testing::code_blocks("docs/editor.md", "sh").at(0);
    const std::string programs = std::filesystem::path{TROUPE_PROGRAM}.parent_path();
    const troupe::testing::Outcome outcome = Process{"sh", {"-ec", commands, programs}, folder.path()}.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(is_from_write_png(folder.path() / "editor.png"));
}

} // namespace
} // namespace troupe::editor

#endif
