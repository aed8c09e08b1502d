#include "editor/driver.hpp"
#include "troupe/editor/ui/search.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>

namespace troupe::editor {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* small_tree = R"((
    entities: [
        // The first.
        (name: "A", children: [(name: "A1"), (name: "A2")]),
        (name: "B", components: {"Transform": (translation: (5, 0, 0))}),
        (name: "C"),
    ],
)
)";

std::vector<std::string> listed_entities(const Driver& user) {
    std::vector<std::string> names = user.shown_under("Hierarchy/");
    std::erase_if(names, [](const std::string& name) {
        return name.contains('/') || name == "Panel" || name == "Hierarchy" || name == "Add" || name == "Search" ||
               name == "(rest)";
    });
    return names;
}

TEST(HierarchyPanel, TheAddMenuIsTheRegistry) {
    Driver user{{{"prefabs/coin.ron", R"((name: "Coin", prefab: "Sphere", category: "Items"))"}},
                {.add_modules = [](App& app) { app.prefabs().add(Prefab{"Ghost"}.in_category("Actors")); }}};
    user.click("Hierarchy/Add");
    std::vector<std::string> expected{"Search"};
    for (const Prefab* prefab : user.workspace().app().prefabs().list()) expected.push_back(prefab->name);
    EXPECT_THAT(expected, Contains("Ghost"));
    EXPECT_EQ(user.shown_under("Picker/"), expected);

    user.type("item");
    user.keys("Enter");
    EXPECT_THAT(user.selected_names(), ElementsAre("Coin"));
    user.keys("Ctrl+Z");
    EXPECT_THAT(listed_entities(user), IsEmpty());
}

TEST(HierarchyPanel, ClicksAndKeysSelectAndFold) {
    Driver user{{{"scenes/main.ron", small_tree}}};
    EXPECT_THAT(listed_entities(user), ElementsAre("A", "B", "C"));
    user.click("Hierarchy/A/Arrow");
    EXPECT_THAT(user.selected_names(), IsEmpty());
    user.click("Hierarchy/A2");
    user.press("Shift");
    user.click("Hierarchy/C");
    user.release("Shift");
    EXPECT_THAT(user.selected_names(), ElementsAre("A2", "B", "C"));
    user.press("Ctrl");
    user.click("Hierarchy/B");
    user.release("Ctrl");
    EXPECT_THAT(user.selected_names(), ElementsAre("A2", "C"));

    user.click("Hierarchy/A2");
    user.keys("ArrowUp");
    EXPECT_THAT(user.selected_names(), ElementsAre("A1"));
    user.keys("ArrowLeft");
    user.keys("ArrowLeft");
    EXPECT_THAT(user.selected_names(), ElementsAre("A"));
    EXPECT_THAT(listed_entities(user), ElementsAre("A", "B", "C"));
    user.click("Hierarchy/(rest)");
    EXPECT_THAT(user.selected_names(), IsEmpty());
}

TEST(HierarchyPanel, RenamesDuplicatesDeletesAndUndoesThemAll) {
    Driver user{{{"scenes/main.ron", small_tree}}};
    user.click("Hierarchy/C");
    user.keys("F2");
    user.type("100% \"sûr\" ##1");
    user.keys("Enter");
    user.keys("F2");
    user.type("never");
    user.keys("Escape");
    EXPECT_THAT(listed_entities(user), ElementsAre("A", "B", "100% \"sûr\" ##1"));

    user.click("Hierarchy/B", "mouse_right");
    user.click("Hierarchy/Menu/Duplicate");
    EXPECT_THAT(user.selected_names(), ElementsAre("B 2"));
    user.click("Hierarchy/A");
    user.keys("Ctrl+X");
    EXPECT_EQ(user.scene().size(), 3);
    user.keys("Ctrl+V");
    EXPECT_EQ(user.scene().size(), 6);
    user.click("Hierarchy/B/Visible");
    EXPECT_FALSE(user.scene().get<Node>(user.entity("B"))->visible);

    const std::string edited = user.workspace().text();
    for (int step = 0; step < 5; ++step) user.keys("Ctrl+Z");
    EXPECT_EQ(user.workspace().text(), small_tree);
    for (int step = 0; step < 5; ++step) user.keys("Ctrl+Y");
    EXPECT_EQ(user.workspace().text(), edited);
}

TEST(HierarchyPanel, ADragReparentsOrReordersAndNeverMakesACycle) {
    Driver user{{{"scenes/main.ron", small_tree}}};
    user.drag("Hierarchy/C", "Hierarchy/B");
    EXPECT_EQ(user.scene().parent_of(user.entity("C")), user.entity("B"));
    EXPECT_EQ(user.scene().transform(user.entity("C"))->translation.x, -5);

    const std::string nested = user.workspace().text();
    user.drag("Hierarchy/B", "Hierarchy/C");
    EXPECT_EQ(user.workspace().text(), nested);

    const Landmark first = user.at("Hierarchy/A");
    user.drag(user.at("Hierarchy/B").centre(), {first.centre().x, first.min.y + 1});
    EXPECT_THAT(listed_entities(user), ElementsAre("B", "C", "A"));
    user.drag("Hierarchy/C", "Hierarchy/(rest)");
    EXPECT_THAT(listed_entities(user), ElementsAre("B", "A", "C"));
    EXPECT_FALSE(user.scene().parent_of(user.entity("C")));
}

TEST(HierarchyPanel, ASelectionIsSavedAsAPrefabThatTheAddMenuThenLists) {
    Driver user{{{"scenes/main.ron", small_tree}}};
    user.click("Hierarchy/A", "mouse_right");
    user.click("Hierarchy/Menu/Save as Prefab…");
    user.type("Pair");
    user.keys("Enter");
    EXPECT_THAT(user.read("prefabs/Pair.ron"), HasSubstr("A2"));
    EXPECT_THAT(user.workspace().text(), HasSubstr(R"(prefab: "Pair")"));
    user.click("Hierarchy/Add");
    user.click("Picker/Pair");
    EXPECT_EQ(user.scene().size(), 8);
}

TEST(HierarchyPanel, ALargeSceneShowsOnlyWhatIsInSightAndIsSearchedWhole) {
    constexpr int count = 20'000;
    std::string text = "(entities: [\n";
    for (int index = 0; index < count; ++index) text += std::format("(name: \"Gull {}\"),\n", index);
    Driver user{{{"scenes/main.ron", text + R"((name: "Nest", children: [(name: "Œuf")])]))"}}};
    EXPECT_LT(listed_entities(user).size(), 40);

    user.keys("Ctrl+F");
    user.type("œUF");
    EXPECT_THAT(listed_entities(user), ElementsAre("Œuf"));
    user.click("Hierarchy/Œuf");
    user.fill("Hierarchy/Search", "");
    user.workspace().selection().set(user.entity("Œuf"));
    user.frames(3);
    EXPECT_THAT(listed_entities(user), Contains("Œuf"));
    EXPECT_THAT(listed_entities(user), Contains("Gull 19999"));
}

TEST(SearchQuery, WantsEveryWordInAnyOrderAndCase) {
    EXPECT_TRUE(SearchQuery{" light POINT"}.matches("Point Light"));
    EXPECT_FALSE(SearchQuery{"light spot"}.matches("Point Light"));
    EXPECT_TRUE(SearchQuery{"  "}.empty());
    EXPECT_LT(SearchQuery{"script"}.rank("Script"), SearchQuery{"script"}.rank("Script Object"));
}

TEST(AssetsPanel, AFileThatIsMovedKeepsItsReferences) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "A")]))"},
                 {"scripts/a.rhai", "fn update(dt) { set_position(7, 0, 0); }"},
                 {"scripts/old/readme.txt", ""}}};
    user.drag("Assets/scripts/a.rhai", "Hierarchy/A");
    user.drag("Assets/scripts/a.rhai", "Assets/scripts/old");
    user.click("Assets/scripts/old/a.rhai");
    user.keys("F2");
    user.type("b");
    user.keys("Enter");
    EXPECT_THAT(user.read("scripts/old/b.rhai"), HasSubstr("set_position"));
    user.click("Step");
    EXPECT_EQ(user.scene().transform(user.entity("A"))->translation.x, 7);
}

TEST(AssetsPanel, MakesAndDeletesFilesAndFollowsTheDisk) {
    Driver user{{{"scenes/main.ron", R"((entities: [(name: "A")]))"}}};
    user.click("Hierarchy/A");
    user.click("Assets/New");
    user.click("Assets/New/Lua Script…");
    user.type("door");
    user.keys("Enter");
    user.click("Assets/scripts/door.lua");
    user.keys("Delete");
    user.keys("Enter");
    EXPECT_FALSE(exists(user.root() / "scripts/door.lua"));
    EXPECT_TRUE(user.shows("Hierarchy/A"));

    user.write("scenes/other.ron", R"((entities: [(name: "Other")]))");
    user.until([&] { return user.shows("Assets/scenes/other.ron"); });
    user.double_click("Assets/scenes/other.ron");
    EXPECT_TRUE(user.shows("Hierarchy/Other"));
}

TEST(PanelLayout, IsDraggedAndRemembered) {
    Driver user;
    const PixelPoint handle = user.at("Splitter/Left").centre();
    user.drag(handle, {handle.x + 50, handle.y});
    EXPECT_NEAR(user.at("Splitter/Left").centre().x, handle.x + 50, 1);

    const std::filesystem::path file = user.root() / "editor.ron";
    ASSERT_TRUE(save_preferences(file, user.preferences()));
    EXPECT_EQ(load_preferences(file), user.preferences());
    EXPECT_NE(user.preferences().layout, Layout{});

    user.write("editor.ron", "(zoom: NaN, window_width: 0, layout: (left_width: -3, right_width: 300), odd: 1)");
    EXPECT_EQ(load_preferences(file), Preferences{.layout = {.right_width = 300}});
}

TEST(PanelLayout, EveryPanelFitsASmallWindowAndGrowsWithTheScale) {
    Driver user{{}, {.size = {500, 360}}};
    const float row = user.at("Hierarchy/Add").max.y - user.at("Hierarchy/Add").min.y;
    for (const float zoom : {1.0F, 2.0F}) {
        user.preferences().zoom = zoom;
        user.frames(2);
        EXPECT_EQ(user.at("Hierarchy/Hierarchy").max.y - user.at("Hierarchy/Hierarchy").min.y, row * zoom);
        for (const std::string panel : {"Hierarchy", "Assets", "Viewport", "Tools", "Inspector"}) {
            const Landmark area = user.at(panel + "/Panel");
            EXPECT_GT(area.max.x - area.min.x, 20) << panel;
            EXPECT_GT(area.max.y - area.min.y, 20) << panel;
        }
    }
}

} // namespace
} // namespace troupe::editor
