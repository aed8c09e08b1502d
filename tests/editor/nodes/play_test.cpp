#include "editor/nodes/graph_user.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

namespace troupe::editor::nodes {
namespace {

std::string door_example_file(const std::string& path) {
    return read_file("examples/door/" + path, 1U << 20U).value();
}

/// The example, but for its door's graph.
Driver::Files door_example() {
    std::string scene = door_example_file("scenes/main.ron");
    const std::string_view own = "\"scripts/door.graph\"";
    scene.replace(scene.find(own), own.size(), "\"scripts/main.graph\"");
    return {{"scenes/main.ron", scene}, {"scripts/visitor.graph", door_example_file("scripts/visitor.graph")}};
}

/// Runs the game with nothing drawn until its clock reads that, and then shows it.
void play_until(Driver& user, double seconds) {
    while (user.workspace().app().time().elapsed < seconds) user.editor().update({}, Time::fixed_dt);
    user.frames();
}

TEST(GraphPlay, TheDoorIsBuiltFromAnEmptyCanvasAndWorks) {
    GraphUser user{graph_text(""), door_example()};
    const auto add_next = [&](const char* kind) {
        user.keys("Tab");
        user.choose(kind);
    };
    user.click(user.spot(60, 120), "mouse_right");
    user.choose("on interact");
    add_next("branch");
    user.drag(user.where("Port/branch.condition"), user.beside("Port/branch.condition", -50, 90));
    user.choose("get variable");
    user.set("get_variable.name", "open");
    user.drag(user.where("Port/branch.false"), user.beside("Port/branch.false", 50, -10));
    user.choose("set open");
    user.set("set_open.value", "true");
    add_next("set position");
    user.set("set_position.position.y", "3");
    add_next("delay");
    user.set("delay.seconds", "2");
    add_next("set position");
    user.set("set_position_2.position.y", "1");
    add_next("set open");
    user.set("set_open_2.value", "false");
    EXPECT_THAT(user.all("Problems"), IsEmpty());
    user.keys("Ctrl+S");

    // The visitor knocks at 1.5, 3 and 4.5 seconds, and the second knock finds the door open.
    user.keys("F5");
    for (const auto& [seconds, height] : {std::pair{1.4, 1}, {1.6, 3}, {3.4, 3}, {3.6, 1}, {4.4, 1}, {4.6, 3}}) {
        play_until(user, seconds);
        EXPECT_EQ(user.scene().transform(user.entity("Door"))->translation.y, height) << "at " << seconds;
    }
}

TEST(GraphPlay, SavingReloadsThePlayingScene) {
    GraphUser user{graph_text("tick:OnUpdate move:SetPosition tick.out>move.in")};
    const auto height = [&] { return user.scene().transform(user.entity("Runner"))->translation.y; };
    user.keys("F5");
    user.set("move.position.y", "5");
    EXPECT_EQ(height(), 0);
    user.keys("Ctrl+S");
    user.until([&] { return height() == 5; });
    EXPECT_EQ(user.workspace().play_state(), PlayState::Playing);
}

TEST(GraphPlay, PlayTakesTheEditsThatWereNotSaved) {
    GraphUser user{graph_text("tick:OnUpdate move:SetPosition tick.out>move.in")};
    user.set("move.position.y", "5");
    user.keys("F5");
    EXPECT_EQ(user.scene().transform(user.entity("Runner"))->translation.y, 5);
}

TEST(GraphPlay, TheSelectedEntitysNodesLightUpAndItsWiresShowTheirValues) {
    GraphUser user{
        graph_text(R"(start:OnStart who:Call{"function":"entity_index"} same:Equal{"b":0} pick:Branch first:Log
        second:SetVariable{"name":"place"} start.out>who.in who.out>pick.in who.result>same.a same.result>pick.condition
        pick.true>first.in pick.false>second.in who.result>second.value)")};
    user.click("Hierarchy/Other");
    user.keys("F5");
    EXPECT_THAT(user.all("Lit"), UnorderedElementsAre("start", "who", "same", "pick", "second"));
    EXPECT_THAT(user.all("Value"), UnorderedElementsAre("same.a: 1", "pick.condition: false", "second.value: 1"));
    EXPECT_TRUE(user.has("Variables/place/Now: 1"));
    play_until(user, 2);
    EXPECT_THAT(user.all("Lit"), IsEmpty());
    EXPECT_THAT(user.all("Value"), Contains("same.a: 1"));
    user.click("Hierarchy/Idle");
    EXPECT_THAT(user.all("Value"), IsEmpty());

    user.keys("F8");
    user.click("Hierarchy/Runner");
    user.keys("F7");
    EXPECT_THAT(user.all("Lit"), UnorderedElementsAre("start", "who", "same", "pick", "first"));
    user.keys("F8");
    EXPECT_THAT(user.all("Lit"), IsEmpty());
}

TEST(GraphPlay, NothingIsWatchedWhileThePanelIsHidden) {
    GraphUser user{graph_text("tick:OnUpdate move:SetPosition tick.out>move.in"),
                   {{"scenes/main.ron",
                     R"((entities: [(name: "Runner", components: {"Script": (source: "scripts/main.graph")})]))"}}};
    const auto is_in_lanes = [&] { return user.workspace().app().resource<ScriptHost>()->stats().at(0).batched; };
    user.click("Hierarchy/Runner");
    user.keys("F5");
    EXPECT_THAT(user.all("Lit"), UnorderedElementsAre("tick", "move"));
    user.click("Tools/Console");
    play_until(user, 2);
    EXPECT_TRUE(is_in_lanes());
}

TEST(GraphPlay, AnErrorLeadsToItsNode) {
    graph::NodeGraph graph =
        troupe::testing::graph_of(R"(start:OnStart say:Log bad:Divide{"b":0} start.out>say.in bad.result>say.message)");
    graph.set_position("start", graph::NodePosition{0, 0}).value();
    graph.set_position("bad", graph::NodePosition{9'000, 0}).value();
    GraphUser user{write_graph(graph)};
    EXPECT_FALSE(user.has("Node/bad"));
    user.click("Hierarchy/Runner");
    user.keys("F5");
    const auto error_in = [&](const std::string& panel) {
        const std::vector<std::string> rows = user.shown_under(panel);
        const auto row = std::ranges::find_if(rows, [](const std::string& name) { return name.contains("by zero"); });
        return panel + (row != rows.end() ? *row : "the error");
    };

    user.click(user.part("Tabs/scripts/main.graph/Close"));
    user.click("Tools/Console");
    user.double_click(error_in("Tools/Console/Row/"));
    EXPECT_THAT(user.all("Problem"), ElementsAre("bad: division by zero"));

    // The Inspector names the place on the line below the message.
    user.click(user.part("Tabs/scripts/main.graph/Close"));
    user.click("Hierarchy/Runner");
    const Landmark message = user.at(error_in("Inspector/"));
    user.click({message.min.x + 10, message.max.y + 12});
    EXPECT_THAT(user.all("Problem"), ElementsAre("bad: division by zero"));
    EXPECT_TRUE(user.has("Status/An error has paused Runner"));
}

TEST(Pictures, NodeEditor) {
    graph::NodeGraph door = graph::read_graph({"door.graph", door_example_file("scripts/door.graph")}).value();
    for (const auto& [id, x, y] : {std::tuple{"used", 0, 0},
                                   {"is_open", 0, 100},
                                   {"busy", 290, 0},
                                   {"mark_open", 540, 0},
                                   {"raise", 790, 0},
                                   {"wait", 290, 230},
                                   {"lower", 540, 230},
                                   {"mark_shut", 790, 230}}) {
        door.set_position(id, graph::NodePosition{x, y}).value();
    }
    door.set_boxes({{"Shut again after two seconds", {270, 180}, 740, 165}}).value();
    GraphUser user{door_example_file("scripts/visitor.graph"),
                   {{"scenes/main.ron", door_example_file("scenes/main.ron")},
                    {"scripts/visitor.graph", door_example_file("scripts/visitor.graph")},
                    {"scripts/door.graph", write_graph(door)}},
                   {1760, 800}};
    user.click(user.part("Tabs/scripts/main.graph/Close"));
    user.preferences().layout.bottom_height = 510;
    user.open("scripts/visitor.graph");
    user.open("scripts/door.graph");
    user.click("Hierarchy/Door");
    user.keys("F5");
    play_until(user, 4.75);
    EXPECT_THAT(user.all("Lit"), UnorderedElementsAre("used", "is_open", "busy", "mark_open", "raise", "wait"));
    EXPECT_THAT(user.all("Value"), ElementsAre("busy.condition: false"));
    EXPECT_TRUE(user.has("Variables/open/Now: true"));
    user.crop_picture_to("Tools/Panel");
}

} // namespace
} // namespace troupe::editor::nodes
