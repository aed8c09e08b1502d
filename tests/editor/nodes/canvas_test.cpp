#include "editor/nodes/graph_user.hpp"
#include "troupe/graph/layout.hpp"

#include <imgui.h>

#include <format>
#include <random>

namespace troupe::editor::nodes {
namespace {

std::string graph_of_sums() {
    return graph_text(R"(tick:OnUpdate pick:Branch say:Log sum:Add big:Greater move:SetPosition
        tick.out>pick.in pick.true>say.in pick.false>move.in sum.result>big.a big.result>pick.condition)");
}

TEST(GraphCanvas, PansWithThreeButtonsAndZoomsAboutThePointer) {
    GraphUser user{greeting_graph()};
    const PixelPoint start = user.where("Node/say");
    user.drag(user.spot(50, 50), user.spot(80, 70), "mouse_middle");
    user.drag(user.spot(50, 50), user.spot(80, 70), "mouse_right");
    user.press("Alt");
    user.drag(user.spot(50, 50), user.spot(80, 70));
    user.release("Alt");
    EXPECT_NEAR(user.where("Node/say").x, start.x + 90, 1);
    EXPECT_NEAR(user.where("Node/say").y, start.y + 60, 1);
    EXPECT_FALSE(user.shows("Picker/Search"));

    const PixelPoint port = user.where("Port/say.in");
    user.move_to(port);
    user.scroll(-3);
    EXPECT_TRUE(user.has("Status/66%"));
    EXPECT_NEAR(user.where("Port/say.in").x, port.x, 1.5);
    EXPECT_NEAR(user.where("Port/say.in").y, port.y, 1.5);
    user.keys("Home");
    EXPECT_NEAR(user.where("Node/say").x, start.x, 1);
    EXPECT_FALSE(user.is_modified());
}

TEST(GraphCanvas, ThePaletteHasEveryKindByCategoryAndEveryFunction) {
    GraphUser user{greeting_graph()};
    user.click(user.spot(50, 50), "mouse_right");
    EXPECT_THAT(user.shown_under("Picker/"), ::testing::IsSupersetOf({"OnStart", "OnCollision", "Branch"}));
    user.type("condition");
    EXPECT_THAT(user.shown_under("Picker/"), ::testing::IsSupersetOf({"Equal", "Less", "And", "Not"}));
    EXPECT_FALSE(user.shows("Picker/OnStart"));
    user.keys("Ctrl+A");
    user.choose("distance");
    user.set("distance.arg_1.y", "4");
    EXPECT_TRUE(user.has("Port/distance.result"));
    EXPECT_FALSE(user.has("Port/distance.arg_2"));
    EXPECT_EQ(user.saved_literal("distance", "function"), "distance");
    EXPECT_EQ(user.saved_literal("distance", "arg_1"), "(0.0, 4.0, 0.0)");
}

TEST(GraphCanvas, AWireDroppedOnNothingOffersWhatFitsAndJoinsIt) {
    GraphUser user{graph_of_sums()};
    user.drag(user.where("Port/move.out"), user.beside("Port/move.out", 40, 4));
    EXPECT_TRUE(user.shows("Picker/Branch"));
    EXPECT_FALSE(user.shows("Picker/OnStart"));
    user.type("multiply");
    EXPECT_FALSE(user.shows("Picker/Multiply"));
    user.keys("Ctrl+A");
    user.choose("delay");

    user.keys("Home");
    user.drag(user.where("Port/sum.a"), user.beside("Port/sum.a", 0, 120));
    user.type("greater");
    EXPECT_FALSE(user.shows("Picker/Greater"));
    user.keys("Ctrl+A");
    user.choose("random range");
    EXPECT_THAT(user.saved_wires(), ::testing::IsSupersetOf({"move.out>delay.in", "random_range.result>sum.a"}));
    EXPECT_EQ(user.where("Node/delay").y, user.where("Node/move").y);
}

TEST(GraphCanvas, PortsHaveTheColourOfTheirType) {
    GraphUser user{graph_of_sums()};
    const auto color = [&](const std::string& port) { return user.color_at(user.where("Port/" + port)); };
    // An Add of two Floats gives a Float.
    const auto of_float = color("sum.result");
    const auto of_bool = color("big.result");
    EXPECT_EQ(color("big.a"), of_float);
    EXPECT_EQ(color("pick.condition"), of_bool);
    EXPECT_NE(of_float, of_bool);
    EXPECT_NE(color("pick.in"), of_bool);
}

TEST(GraphCanvas, AWireThatDoesNotFitIsRefusedWithTheReason) {
    GraphUser user{graph_of_sums()};
    user.move_to(user.where("Port/tick.dt"));
    user.press("mouse_left");
    user.move_to(user.where("Port/pick.condition"));
    EXPECT_THAT(user.all("Refusal"), ElementsAre(::testing::AllOf(HasSubstr("Float"), HasSubstr("Bool"))));
    const std::string reason = user.all("Refusal").at(0);
    user.release("mouse_left");
    EXPECT_TRUE(user.shows("Notice/" + reason));

    user.wire("say.out", "pick.in");
    EXPECT_TRUE(user.was_told("closes a loop of Flow"));
    user.wire("say.out", "move.out");
    user.wire("big.result", "move.in");
    EXPECT_FALSE(user.is_modified());
}

TEST(GraphCanvas, WiresAreDrawnMovedAndCut) {
    GraphUser user{graph_of_sums()};
    user.drag(user.where("Port/tick.dt"), user.where("Node/sum"));
    user.drag(user.where("Port/tick.dt"), user.where("Node/sum"));
    user.wire("big.a", "big.b");
    user.wire("say.message", "sum.result");
    user.drag(user.where("Port/move.in"), user.spot(20, 20));
    user.click(user.part("Wire/say.in"));
    user.keys("Delete");
    user.press("Alt");
    user.click(user.part("Port/big.result"));
    user.release("Alt");
    EXPECT_THAT(user.saved_wires(), UnorderedElementsAre("tick.out>pick.in", "tick.dt>sum.a", "tick.dt>sum.b",
                                                         "sum.result>big.b", "sum.result>say.message"));
}

TEST(GraphCanvas, LiteralsAreTypedTickedAndDragged) {
    GraphUser user{graph_text("start:OnStart pick:Branch move:SetPosition say:Log wait:Delay start.out>pick.in "
                              "pick.true>move.in pick.false>say.in say.out>wait.in")};
    user.click(user.part("Field/pick.condition"));
    EXPECT_EQ(user.saved_literal("pick", "condition"), "true");

    user.click(user.part("Field/move.position.x"));
    for (const char* part : {"1", "2.5", "-3"}) {
        user.type(part);
        user.keys("Tab");
    }
    EXPECT_EQ(user.saved_literal("move", "position"), "(1.0, 2.5, -3.0)");

    user.drag(user.where("Field/wait.seconds"), user.beside("Field/wait.seconds", 20, 0));
    EXPECT_EQ(user.saved_literal("wait", "seconds"), "1.5");
    user.set("wait.seconds", "soon");
    EXPECT_TRUE(user.was_told("`soon` is not a value of type Float"));
    user.click(user.part("Field/wait.seconds"));
    user.type("9");
    user.keys("Escape");
    EXPECT_EQ(user.saved_literal("wait", "seconds"), "1.5");
    user.set("wait.seconds", "");
    EXPECT_EQ(user.saved_literal("wait", "seconds"), "default");

    // Saving takes what is being typed, and keys that are commands elsewhere are only text here.
    user.click(user.part("Field/say.message"));
    user.keys("L");
    user.type("100%s ##é \"x\"");
    EXPECT_EQ(user.saved_literal("say", "message"), "100%s ##é \"x\"");
    user.set("say.message", "7");
    EXPECT_EQ(user.saved().find_node("say")->inputs.at("message"), graph::Literal{std::int64_t{7}});
}

TEST(GraphCanvas, ABoxSelectionIsMovedCopiedPastedAndUndone) {
    GraphUser user{greeting_graph()};
    user.drag(user.beside("Node/start", -130, -40), user.where("Node/say"));
    user.drag(user.where("Node/say"), user.beside("Node/say", 31, -99));
    EXPECT_EQ(user.saved().find_node("start")->position, (graph::NodePosition{30, -100}));

    user.keys("Ctrl+C");
    user.move_to(user.spot(100, 400));
    user.keys("Ctrl+V");
    EXPECT_THAT(user.saved_wires(), ElementsAre("start.out>say.in", "start_2.out>say_2.in"));
    EXPECT_NEAR(user.at(user.part("Node/start_2")).min.x, user.spot(100, 400).x, 6);
    user.click(user.part("Node/say_2"));
    user.keys("Ctrl+D");
    user.press("Shift");
    user.click(user.part("Node/start"));
    user.release("Shift");
    user.keys("Ctrl+X");
    EXPECT_THAT(user.all("Node"), UnorderedElementsAre("say", "say_2", "start_2"));

    // The scene's selection and history are not the graph's.
    user.workspace().selection().set(user.entity("Idle"));
    for (int step = 0; step < 3; ++step) user.keys("Ctrl+Z");
    user.keys("Delete");
    user.keys("Ctrl+Z");
    EXPECT_THAT(user.all("Node"), UnorderedElementsAre("say", "start"));
    EXPECT_FALSE(user.workspace().is_modified());
    user.keys("Ctrl+Y");
    EXPECT_THAT(user.all("Node"), IsEmpty());

    user.window().set_clipboard("a shopping list");
    user.keys("Ctrl+V");
    EXPECT_TRUE(user.was_told("clipboard holds no graph"));
}

TEST(GraphCanvas, EscapeCallsOffADrag) {
    GraphUser user{greeting_graph()};
    const PixelPoint start = user.where("Node/say");
    user.move_to(start);
    user.press("mouse_left");
    user.move_to({start.x + 100, start.y});
    EXPECT_EQ(user.where("Node/say").x, start.x + 100);
    user.keys("Escape");
    user.release("mouse_left");
    EXPECT_EQ(user.where("Node/say").x, start.x);
    EXPECT_FALSE(user.is_modified());
}

TEST(GraphCanvas, CommentsAndNamesAreKeptAndABoxCarriesItsNodes) {
    GraphUser user{greeting_graph()};
    user.double_click(user.part("Node/say"));
    user.choose("greet");
    user.keys("Shift+C");
    user.choose("Says hello");
    user.keys("C");
    user.choose("Manners");
    user.drag(user.where("Box/Manners"), user.beside("Box/Manners", 0, 100));
    const std::int32_t width = user.saved().boxes()[0].width;
    user.drag(user.where("Corner/Manners"), user.beside("Corner/Manners", 50, 0));

    const graph::NodeGraph graph = user.saved();
    EXPECT_EQ(graph.find_node("greet")->comment, "Says hello");
    EXPECT_EQ(graph.find_node("greet")->position->y, 100);
    EXPECT_EQ(graph.find_node("start")->position->y, 0);
    EXPECT_EQ(graph.boxes()[0].width, width + 50);
    EXPECT_TRUE(holds(graph.boxes()[0], *graph.find_node("greet")));
    EXPECT_THAT(user.saved_wires(), ElementsAre("start.out>greet.in"));
}

TEST(GraphCanvas, ErrorsAppearOnTheirNodesAndGoWhenMended) {
    GraphUser user{graph_text(R"(start:OnStart say:Log{"colour":1} odd:Lgo go:Call{"function":"intract"} sum:Add
        start.out>say.in say.out>go.in sum.result>say.mesage nobody.out>odd.in)")};
    EXPECT_THAT(user.all("Problem"),
                ::testing::IsSupersetOf({HasSubstr("odd: "), HasSubstr("go: no function"), HasSubstr("say: ")}));
    user.set("go.function", "interact");
    user.set("go.arg_0", "self");
    user.wire("say.mesage", "say.message");
    user.click(user.part("Problems/Remove Literal"));
    user.click(user.part("Problems/Remove Wire"));
    user.click(user.part("Node/odd"), "mouse_right");
    user.click(user.part("Menu/Delete"));
    EXPECT_THAT(user.all("Problem"), IsEmpty());

    user.set("sum.a", "true");
    EXPECT_THAT(user.all("Problem"), ElementsAre(HasSubstr("sum: ")));
    user.keys("Ctrl+Z");
    user.click(user.part("Wire/go.in"));
    user.keys("Delete");
    EXPECT_THAT(user.all("Problem"), ElementsAre("go: this Call never runs: no event leads to it"));
}

TEST(GraphCanvas, LayOutArrangesItAsTheCommandDoes) {
    GraphUser user{graph_of_sums()};
    user.drag(user.where("Node/say"), user.where("Node/tick"));
    graph::NodeGraph expected = user.saved();
    lay_out(expected);
    ASSERT_NE(user.saved(), expected);
    user.click(user.part("Lay Out"));
    EXPECT_EQ(user.saved(), expected);
}

TEST(GraphCanvas, VariablesAreDeclaredUsedRenamedAndDeleted) {
    GraphUser user{greeting_graph()};
    user.click(user.part("Add Variable"));
    user.choose("lives");
    user.fill(user.part("Variables/lives/Value"), "3");
    user.drag(user.where("Variables/lives/Name"), user.spot(100, 450));
    user.keys("Enter");
    user.wire("get_lives.value", "say.message");
    EXPECT_THAT(user.saved_wires(), UnorderedElementsAre("start.out>init_lives.in", "init_lives.out>say.in",
                                                         "get_lives.value>say.message"));
    EXPECT_EQ(user.saved_literal("init_lives", "value"), "3");

    user.click(user.part("Add Variable"));
    user.choose("lives");
    EXPECT_TRUE(user.shows("Dialog/Failure"));
    user.click("Dialog/Cancel");
    user.click(user.part("Variables/lives/Name"), "mouse_right");
    user.click(user.part("Variables/lives/Rename…"));
    user.choose("hearts");
    EXPECT_EQ(user.saved_literal("get_lives", "name"), "hearts");

    user.click(user.part("Variables/hearts/Name"), "mouse_right");
    user.click(user.part("Variables/hearts/Delete"));
    EXPECT_THAT(user.saved_wires(), ElementsAre("start.out>say.in"));
}

/// Rows of an event and 24 steps, each fed by its own pure node.
std::string graph_of_rows(int rows) {
    std::string shorthand;
    for (int row = 0; row < rows; ++row) {
        shorthand += std::format(" n{0}_0:OnUpdate spare{0}:Not", row);
        for (int step = 1; step < 25; ++step) {
            shorthand +=
                std::format(" n{0}_{1}:Log sum{0}_{1}:Add n{0}_{2}.out>n{0}_{1}.in sum{0}_{1}.result>n{0}_{1}.message"
                            " n{0}_0.dt>sum{0}_{1}.a",
                            row, step, step - 1);
        }
    }
    return graph_text(shorthand);
}

TEST(GraphCanvas, AThousandNodesAreDrawnOnlyAsFarAsTheyCanBeSeen) {
    GraphUser user{graph_of_rows(20)};
    ASSERT_EQ(user.saved().nodes().size(), graph::max_nodes);
    user.move_to(user.spot(5, 5));
    for (int zooms = 0; zooms < 8; ++zooms) {
        const std::vector<std::string> before = user.all("Node");
        EXPECT_THAT(before, Not(IsEmpty()));
        user.drag(user.spot(400, 300), user.spot(5, 5), "mouse_middle");
        // Drawn in full, each node takes some 700.
        EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 100'000) << "after " << zooms;
        if (zooms == 0) {
            EXPECT_LT(before.size(), 100U);
            EXPECT_NE(user.all("Node"), before);
        }
        user.drag(user.spot(5, 5), user.spot(400, 300), "mouse_middle");
        user.scroll(-2);
    }
    user.keys("Home");
    EXPECT_EQ(user.all("Node").size(), graph::max_nodes);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 60'000);

    user.keys("Ctrl+F");
    user.choose("sum13_7");
    EXPECT_TRUE(user.has("Field/sum13_7.b"));
    user.keys("Ctrl+D");
    EXPECT_TRUE(user.was_told("over the limit of 1000"));
}

TEST(GraphCanvas, WhateverIsDoneAtRandomIsUndone) {
    const std::string text = graph_of_sums();
    GraphUser user{text};
    std::mt19937 random{static_cast<std::uint32_t>(GTEST_FLAG_GET(random_seed))};
    const auto pick = [&](const std::vector<std::string>& items) { return items[random() % items.size()]; };
    const auto somewhere = [&] {
        const std::string kind = pick({"Node", "Port", "Port", "Field", "Wire", "Box", "Corner"});
        const std::vector<std::string> names = user.all(kind);
        return names.empty() ? user.spot(static_cast<float>(random() % 900), static_cast<float>(random() % 500))
                             : user.where(kind + '/' + pick(names));
    };
    constexpr int actions = 60;
    for (int action = 0; action < actions; ++action) {
        const PixelPoint point = somewhere();
        switch (random() % 4) {
        case 0: user.click(point); break;
        case 1: user.drag(point, somewhere()); break;
        default:
            user.keys(pick(
                {"Tab", "Space", "C", "Shift+C", "F2", "Delete", "Ctrl+D", "Ctrl+C", "Ctrl+V", "L", "Ctrl+Z", "Home"}));
        }
        if (user.has("Entry") || user.shows("Picker/Search"))
            user.choose(pick({"2", "set", "a", "true", "e", "1,2,3"}));
        if (user.shows("Picker/Search")) user.keys("Escape");
    }
    ASSERT_TRUE(user.is_modified());
    for (int step = 0; step < 2 * actions && user.is_modified(); ++step) user.keys("Ctrl+Z");
    EXPECT_FALSE(user.is_modified());
    user.keys("Ctrl+S");
    EXPECT_EQ(user.read(graph_path), text);
}

} // namespace
} // namespace troupe::editor::nodes
