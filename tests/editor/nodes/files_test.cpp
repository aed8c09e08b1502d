#include "editor/nodes/graph_user.hpp"

#include <filesystem>

namespace troupe::editor::nodes {
namespace {

std::string only_file_in_trash(GraphUser& user) {
    std::vector<std::string> texts;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{user.root() / ".troupe/trash"}) {
        if (entry.is_regular_file()) texts.push_back(read_file(entry.path(), 1U << 20U).value());
    }
    return texts.size() == 1 ? texts[0] : "not one file";
}

TEST(GraphFiles, OneWithNoPositionsIsLaidOutAndOpeningAndSavingChangesNothing) {
    const std::string text = "\xEF\xBB\xBF" + greeting_graph() + "\r\n";
    GraphUser user{text};
    EXPECT_EQ(user.where("Node/say").x - user.where("Node/start").x, 250);
    user.click(user.part("Node/say"));
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read(graph_path), text);

    user.set("say.message", "ho");
    EXPECT_FALSE(user.saved().find_node("say")->position);
    EXPECT_THAT(user.read(graph_path), ::testing::StartsWith("\xEF\xBB\xBF{\r\n"));
}

TEST(GraphFiles, AnEditOfTheDoorChangesOneLine) {
    std::string text = read_file("examples/door/scripts/door.graph", 1U << 20U).value();
    GraphUser user{text};
    user.keys("Home");
    user.set("wait.seconds", "3");
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read(graph_path), text.replace(text.find("2.0"), 1, "3"));
}

TEST(GraphFiles, SeveralAreOpenAndClosingOrQuittingAsks) {
    const std::string other = "scripts/Tür ##2.GRAPH";
    GraphUser user{greeting_graph(), {{other, graph_text("tick:OnUpdate note:Log tick.out>note.in")}}};
    user.set("say.message", "changed");
    user.open(other);
    EXPECT_THAT(user.all("Node"), UnorderedElementsAre("tick", "note"));
    user.click(user.part("Field/note.message"));
    user.type("too");
    user.click(user.part("Tabs/" + other + "/Close"));
    user.click("Dialog/Cancel");
    user.click(user.part("Tabs/" + other + "/Close"));
    user.click("Dialog/Save");
    EXPECT_THAT(user.read(other), HasSubstr("too"));
    EXPECT_THAT(user.all("Node"), UnorderedElementsAre("start", "say"));

    user.keys("Ctrl+Q");
    EXPECT_FALSE(user.editor().is_closed());
    user.click("Dialog/Don't Save");
    EXPECT_TRUE(user.editor().is_closed());
    EXPECT_EQ(user.read(graph_path), greeting_graph());
}

TEST(GraphFiles, AChangeOnDiskReloadsOrAsks) {
    GraphUser user{greeting_graph()};
    user.write(graph_path, graph_text("tick:OnUpdate say:Log tick.out>say.in"));
    user.until([&] { return user.has("Node/tick"); });
    EXPECT_FALSE(user.is_modified());

    user.set("say.message", "mine");
    user.write(graph_path, greeting_graph("theirs"));
    user.until([&] { return user.shows("Dialog/Reload"); });
    user.click("Dialog/Reload");
    EXPECT_TRUE(user.has("Node/start"));
    user.click(user.part("Undo"));

    user.write(graph_path, greeting_graph("again"));
    user.until([&] { return user.shows("Dialog/Keep Mine"); });
    user.click("Dialog/Keep Mine");
    EXPECT_EQ(user.saved_literal("say", "message"), "mine");
    EXPECT_EQ(only_file_in_trash(user), greeting_graph("again"));
}

TEST(GraphFiles, OneThatDoesNotParseShowsItsErrorAndIsNotSavedOver) {
    const std::string broken = "{\"version\":1,\n\"nodes\":[oops";
    GraphUser user{broken};
    EXPECT_THAT(user.all("Problem"), ElementsAre(HasSubstr("scripts/main.graph:2")));
    EXPECT_FALSE(user.has("Canvas"));
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read(graph_path), broken);

    user.write(graph_path, greeting_graph());
    user.until([&] { return user.has("Node/say"); });
    user.set("say.message", "mine");
    user.write(graph_path, broken);
    user.until([&] { return user.has("Replace It with Mine"); });
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read(graph_path), broken);
    EXPECT_TRUE(user.is_modified());
    user.click(user.part("Replace It with Mine"));
    EXPECT_THAT(user.read(graph_path), HasSubstr("mine"));
    EXPECT_EQ(only_file_in_trash(user), broken);
}

TEST(GraphFiles, ATabFollowsItsFileAndOutlivesIt) {
    GraphUser user{greeting_graph()};
    user.set("say.message", "mine");
    user.workspace().files().move(graph_path, "scripts/moved.graph").value();
    user.until([&] { return user.has("Tabs/scripts/moved.graph/Modified"); });
    user.workspace().files().remove("scripts/moved.graph").value();
    user.until([&] { return user.has("Save It Again"); });
    user.click(user.part("Save It Again"));
    EXPECT_THAT(user.read("scripts/moved.graph"), HasSubstr("mine"));
    EXPECT_FALSE(exists(user.root() / graph_path));
}

TEST(GraphFiles, EditsThatAnEditorLeftUnsavedAreOfferedByTheNext) {
    GraphUser user{greeting_graph()};
    user.set("say.message", "mine");
    user.workspace().keep_for_recovery();
    user.restart();
    user.click("Dialog/Recover");
    EXPECT_EQ(user.saved_literal("say", "message"), "mine");
    EXPECT_EQ(only_file_in_trash(user), greeting_graph());
    user.restart();
    EXPECT_FALSE(user.shows("Dialog/Recover"));
}

} // namespace
} // namespace troupe::editor::nodes
