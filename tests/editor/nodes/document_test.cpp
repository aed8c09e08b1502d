#include "graph/graph_text.hpp"
#include "troupe/editor/nodes/document/catalog.hpp"
#include "troupe/editor/nodes/document/literal_text.hpp"
#include "troupe/editor/nodes/document/variables.hpp"
#include "troupe/editor/nodes/sheet/sheet.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/app.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <format>
#include <random>

namespace troupe::editor::nodes {
namespace {

struct GraphEdits : ::testing::Test {
    static std::shared_ptr<const ScriptBindings> bindings_of(App& app) {
        player::add_standard_modules(app, ".");
        return app.resource<ScriptHost>()->bindings();
    }

    App app{{.threads = 1}};
    std::shared_ptr<const ScriptBindings> bindings = bindings_of(app);
    Catalog catalog{bindings};
};

TEST_F(GraphEdits, ThePaletteListsEveryKindAndFunctionOnceAndEachCanBeAdded) {
    const std::vector<Recipe> recipes = catalog.recipes({}, {});
    std::set<std::string> keys;
    for (const Recipe& recipe : recipes) {
        EXPECT_TRUE(keys.insert(recipe.key).second) << recipe.key;
        NodeGraph graph = troupe::testing::graph_of("start:OnStart say:Log start.out>say.in");
        GraphSelection selection;
        ASSERT_TRUE(catalog.add(graph, selection, recipe, {}, {})) << recipe.key;
        EXPECT_EQ(validate_graph(graph, catalog.table()).errors.empty(), recipe.key != "Call") << recipe.key;
    }
    for (const graph::NodeKindInfo& kind : graph::node_kinds()) EXPECT_TRUE(keys.contains(std::string{kind.name}));
    for (const auto declared : {bindings->functions(), bindings->globals()}) {
        for (const auto& function : declared)
            EXPECT_TRUE(function->is_absent || keys.contains(function->name)) << function->name;
    }
}

TEST_F(GraphEdits, EveryNodeThatIsOfferedForAWireTakesIt) {
    NodeGraph start = troupe::testing::graph_of(R"(loop:ForLoop pick:Branch move:SetPosition say:Log sound:PlaySound
        tick:OnUpdate hit:OnEnter not:Not get:GetVariable text:Add{"a":"x"} vector:Add{"a":[1,2,3]} wait:Delay)");
    lay_out(start);
    for (const SheetNode& node : Sheet{start, catalog}.nodes) {
        for (const SheetPort& port : node.ports) {
            for (const Recipe& recipe : catalog.recipes(start, port.end)) {
                NodeGraph graph = start;
                GraphSelection selection;
                const Edit added = catalog.add(graph, selection, recipe, {}, port.end);
                EXPECT_TRUE(added) << text_of(port.end.port) << " and " << recipe.key << ": " << added.error().message;
                EXPECT_EQ(graph.connections().size(), 1U);
            }
        }
    }
}

TEST_F(GraphEdits, AnyOfThemUndoneGiveBackTheSameGraphAndRedoneTheEditedOne) {
    const std::vector<Recipe> recipes = catalog.recipes({}, {});
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(std::format("seed {}", seed));
        std::mt19937 random{seed + static_cast<std::uint32_t>(GTEST_FLAG_GET(random_seed) * 1'000)};
        const auto pick = [&](const auto& items) -> const auto& { return items[random() % items.size()]; };
        const auto number = [&] { return static_cast<std::int32_t>(random() % 1'000); };
        const auto change = [&](NodeGraph& graph, GraphSelection& selection) -> Edit {
            const Sheet sheet{graph, catalog};
            if (sheet.nodes.empty()) return catalog.add(graph, selection, pick(recipes), {}, {});
            const LooseEnd end = pick(pick(sheet.nodes).ports).end;
            const std::vector<Variable> variables = variables_of(graph);
            if (random() % 2 == 0) selection.nodes = {pick(sheet.nodes).id, end.port.node};
            switch (random() % 13) {
            case 0: return catalog.add(graph, selection, pick(recipes), {number(), number()}, end);
            case 1: return catalog.connect(graph, {end.port, pick(pick(sheet.nodes).ports).end.port}, end.type);
            case 2: return set_input(graph, end.port, static_cast<double>(number()));
            case 3: return insert_items(graph, selection, excerpt_of(graph, selection), {number(), number()});
            case 4: return add_box(graph, selection, {"box", {number(), 0}, number(), number()});
            case 5: return graph.rename_node(end.port.node, std::format("n{}", number()));
            case 6: return add_variable(graph, std::format("v {}", number()));
            case 7: return variables.empty() ? Edit{} : rename_variable(graph, pick(variables), "renamed");
            case 8: return variables.empty() ? Edit{} : remove_variable(graph, pick(variables));
            case 9: move_items(graph, with_contents(graph, selection), number(), -number()); break;
            case 10: remove_items(graph, selection); break;
            case 11: unwire(graph, end.port); break;
            default: lay_out(graph);
            }
            return {};
        };

        std::vector<NodeGraph> states{troupe::testing::randomly_edited_graph(seed, 15)};
        lay_out(states[0]);
        GraphDocument document;
        document.start_from(states[0]);
        for (int step = 0; step < 40; ++step) {
            const bool is_made = document.edit("Edit", change).has_value();
            if (document.graph() == states.back()) continue;
            ASSERT_TRUE(is_made);
            states.push_back(document.graph());
        }
        EXPECT_GT(states.size(), 10U);
        for (std::size_t index = states.size(); index-- > 0; document.undo())
            ASSERT_EQ(document.graph(), states[index]);
        EXPECT_EQ(document.undo_label(), nullptr);
        for (std::size_t index = 0; index < states.size(); ++index, document.redo())
            ASSERT_EQ(document.graph(), states[index]);
    }
}

TEST(GraphFields, ShowEachLiteralAsTextThatReadsBackTheSame) {
    for (const Literal& literal : std::vector<Literal>{{},
                                                       true,
                                                       INT64_MIN,
                                                       3.0,
                                                       0.1,
                                                       1e300,
                                                       std::string{"3"},
                                                       std::string{},
                                                       std::string{"\"nil\""},
                                                       Vec3{0.1F, -2, 1e30F}}) {
        EXPECT_EQ(parse_field(field_text(literal, DataType::Any), DataType::Any), literal) << graph::text_of(literal);
    }
    for (const char* text : {"", "nan", "inf", "1e999", "1 2"})
        EXPECT_FALSE(parse_field(text, DataType::Float)) << text;
    EXPECT_FALSE(parse_field("1.5", DataType::Int));
}

} // namespace
} // namespace troupe::editor::nodes
