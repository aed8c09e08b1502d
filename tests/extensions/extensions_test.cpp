#include "support/test_game.hpp"
#include "troupe/backends/lua/lua_extension.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/backends/rhai/rhai_extension.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <gmock/gmock.h>

#include <format>
#include <map>

namespace troupe::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Each test runs once for each file extension.
class Extensions : public ::testing::TestWithParam<std::string> {
protected:
    Extensions() { game.app.add_module<LuaModule>(); }

    Entity spawn(const std::string& name, std::string_view rhai, std::string_view lua) {
        return game.spawn_scripted(name + "." + GetParam(), GetParam() == "rhai" ? rhai : lua);
    }
    /// For statements that read alike in both.
    Entity spawn(const std::string& name, std::string_view both) { return spawn(name, both, both); }

    void record(std::string_view action) {
        game.app.observe(action, [this](Scene&, const ScriptAction& seen) { actions.push_back(seen); });
    }

    std::vector<ScriptAction> actions;
    TestGame game;
};

INSTANTIATE_TEST_SUITE_P(, Extensions, ::testing::Values("rhai", "lua"), [](const auto& each) { return each.param; });

TEST_P(Extensions, ListsMapsPairsAndOptionalsCrossBothWays) {
    using Prices = std::map<std::string, int>;
    game.declare([](ScriptApi& api) {
        api.function("doubled", {"numbers"}, "", [](std::vector<double> numbers) {
            for (double& number : numbers) number *= 2;
            return numbers;
        });
        api.function("dearer", {"prices", "by=1"}, "", [](Prices prices, std::optional<int> by) {
            for (auto& [item, price] : prices) price += by.value_or(1);
            return prices;
        });
        api.function("halves", {"n"}, "", [](int n) { return std::pair{n / 2, n % 2 == 0}; });
    });
    spawn("a",
          R"(print(doubled([1, 2.5])[1]); print(doubled([]).len()); print(dearer(#{egg: 2}).egg);
             print(dearer(#{egg: 2}, 5).egg); print(halves(7)[0]); print(halves(7)[1]); doubled([1, "two"]);)",
          R"(print(doubled({1, 2.5})[2]); print(#doubled({})); print(dearer({egg = 2}).egg)
             print(dearer({egg = 2}, 5).egg); local n, even = halves(7); print(n); print(even); doubled({1, "two"}))");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("5.0", "0", "3", "7", "3", "false"));
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr(":2:"), HasSubstr("`numbers`"), HasSubstr("a string"))));
}

TEST_P(Extensions, AFunctionReadsAnyComponentByPath) {
    game.declare([](ScriptApi& api) {
        api.function("height_of", {"who"}, "", [](const WorldContext& world, const Who& who) {
            return world.get(who.find_in(world.scene()).value_or(Entity{}), "transform.translation.y");
        });
    });
    ASSERT_TRUE(game.scene().spawn({.name = "Kite", .transform = {.translation = {0, 4.5, 0}}}));
    spawn("a", R"(print(height_of("Kite"));)");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("4.5"));
}

TEST_P(Extensions, IsCollidingFollowsTheComponentThatAHostsPhysicsKeeps) {
    struct Contacts {
        bool colliding = true;
    };
    game.app.types().add<Contacts>("CollisionReadState").field<&Contacts::colliding>("colliding");
    game.scene().insert(spawn("a", "print(is_colliding);"), Contacts{});
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("true"));
}

TEST_P(Extensions, ActionsReachObserversWithTheirSenderTargetAndArguments) {
    game.declare([](ScriptApi& api) { api.action<Vec3, std::optional<bool>>("shove", {"by", "hard"}, ""); });
    record("shove");
    const Entity crate = game.scene().spawn("Crate").value();
    const Entity pusher = spawn("a", R"(shove(1, 2, 3); action("unobserved"); action_on("Nobody", "shove");
                action_on("Crate", "shove", #{f: 0.5, i: 2, b: true, s: "x", v: #{x: 1, y: 0, z: 0}, e: entity()});)",
                                R"(shove(1, 2, 3); action("unobserved"); action_on("Nobody", "shove");
           action_on("Crate", "shove", {f = 0.5, i = 2, b = true, s = "x", v = {x = 1, y = 0, z = 0}, e = entity()}))");
    game.step();
    EXPECT_TRUE(game.host().push_command({.name = "shove", .target = Who{crate}}));

    const ScriptActionArguments every_type{{"f", 0.5},           {"i", 2},     {"b", true}, {"s", "x"},
                                           {"v", Vec3{1, 0, 0}}, {"e", pusher}};
    EXPECT_THAT(actions,
                ElementsAre(ScriptAction{"shove", pusher, pusher, {{"by", Vec3{1, 2, 3}}}},
                            ScriptAction{"shove", pusher, crate, every_type}, ScriptAction{"shove", {}, crate, {}}));
    EXPECT_THAT(game.warnings(), ElementsAre(AllOf(HasSubstr(":1:"), HasSubstr("Nobody"))));
}

TEST_P(Extensions, TheLaterNameWinsAndTheLogSaysSo) {
    game.declare([](ScriptApi& api) { api.function("translate", {}, "", [] { return "first"; }); });
    game.declare([](ScriptApi& api) { api.function("translate", {}, "", [] { return "second"; }); });
    // However late it is added, the base API comes first.
    game.app.remove_module("base_api");
    game.app.add_module<BaseApiModule>();
    spawn("a", "print(translate());");
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("second"));
    EXPECT_THAT(game.log.messages(LogLevel::Debug), Contains(AllOf(HasSubstr("`translate`"), HasSubstr("`base`"))));
}

TEST_P(Extensions, AModuleTakesItsExtensionAndObserversAway) {
    class Bell final : public Module {
    public:
        explicit Bell(int& rings) : rings_(&rings) {}
        [[nodiscard]] std::string_view name() const override { return "bell"; }
        void build(App& app) override {
            app.resource<ScriptExtensions>()->add<TestExtension>("bell",
                                                                 [](ScriptApi& api) { api.action<>("ring", {}, ""); });
            app.observe("ring", [rings = rings_](Scene&, const ScriptAction&) { ++*rings; });
        }

    private:
        int* rings_;
    };
    int rings = 0;
    game.app.add_module<Bell>(rings);
    const Entity ringer = spawn("a", R"(action("ring"); ring();)");
    game.step();
    EXPECT_EQ(rings, 2);

    game.app.remove_module("bell");
    game.step();
    EXPECT_FALSE(game.app.dispatch({.name = "ring"}));
    EXPECT_EQ(game.error_code(ringer), "FunctionNotFound");
}

struct Badge {
    std::string text;
};

class Badges final : public ScriptExtension {
public:
    mutable int populated = 0;

private:
    [[nodiscard]] std::string_view name() const override { return "badges"; }

    static void salute(CommandContext& self, std::int64_t times) {
        self.push_command({.name = "salute", .args = {{"times", times}}});
    }
    void register_lua_functions(LuaFunctions& lua) override { lua.function("salute", {"times"}, salute); }
    void register_rhai_functions(RhaiFunctions& rhai) override { rhai.function("salute", {"times"}, salute); }

    void populate_context(const App& world, Entity entity, ExtensionData& data) const override {
        ++populated;
        const std::string_view owner = world.scene().name_of(entity);
        if (owner == "cursed") throw std::runtime_error{"no badge fits"};
        if (owner != "plain") data.insert(Badge{std::format("{} {}", owner, world.time().frame)});
    }
    void setup_lua_context(LuaScope& scope, const ExtensionData& data) const override {
        if (const auto* badge = data.get<Badge>()) scope.set("badge", badge->text);
    }
    void setup_rhai_scope(RhaiScope& scope, const ExtensionData& data) const override {
        if (const auto* badge = data.get<Badge>()) scope.set("badge", badge->text);
    }
};

TEST_P(Extensions, ThePerLanguageWayGivesEachInstanceItsOwnGlobalsEachFrame) {
    const Badges& badges = game.extensions().add<Badges>();
    record("salute");
    const Entity first = spawn("ann", "fn init() { salute(2); } fn update() { print(badge); }",
                               "function init() salute(2) end function update() print(badge .. '') end");
    const auto join = [&](const char* name) {
        const Entity entity = game.scene().spawn(name).value();
        game.scene().insert(entity, Script{"ann." + GetParam()});
        return entity;
    };
    const Entity plain = join("plain");
    join("bob");
    const Entity cursed = join("cursed");
    game.step(2);

    EXPECT_THAT(game.printed(), ElementsAre("ann 1", "bob 1", "ann 2", "bob 2"));
    EXPECT_EQ(game.state_of(plain), ScriptState::Paused);
    EXPECT_THAT(game.host().error_of(cursed)->message(), HasSubstr("no badge fits"));
    EXPECT_EQ(badges.populated, 4 + 2);
    ASSERT_EQ(actions.size(), 3U);
    EXPECT_EQ(actions[0], (ScriptAction{"salute", first, first, {{"times", 2}}}));
}

TEST(ScriptExtensions, OnlyWhatIsOverriddenIsCalledForEachEntity) {
    class OnlyAName final : public ScriptExtension {
        [[nodiscard]] std::string_view name() const override { return "bare"; }
    };
    App app;
    ScriptExtensions extensions{app};
    extensions.add<OnlyAName>();
    extensions.add<Badges>();
    const auto& bare = extensions.entries()[0];
    const auto& badges = extensions.entries()[1];
    EXPECT_FALSE(bare.populates || bare.sets_up_lua || bare.sets_up_rhai);
    EXPECT_TRUE(badges.populates && badges.sets_up_lua && badges.sets_up_rhai);
    EXPECT_THAT(bare.api.functions(), IsEmpty());
}

TEST_P(Extensions, OnDestroyRunsOnceHoweverTheHostRemovesTheScript) {
    std::vector<Entity> told;
    game.app.observe("gone", [&](Scene&, const ScriptAction& action) { told.push_back(action.sender); });
    const auto mortal = [&](const std::string& name) {
        return spawn(name, R"(fn on_destroy() { action("gone"); })", R"(function on_destroy() action("gone") end)");
    };
    const std::vector<Entity> all{mortal("a"), mortal("b"), mortal("c"), mortal("d")};
    const Snapshot before = game.scene().snapshot();
    game.step();

    game.host().despawn(all[0]);
    EXPECT_THAT(told, ElementsAre(all[0]));
    game.scene().despawn(all[1]);
    game.scene().remove<Script>(all[2]);
    game.step(2);
    EXPECT_THAT(told, ElementsAre(all[0], all[1], all[2]));

    ASSERT_TRUE(game.scene().restore(before));
    game.host().reset();
    game.step();
    EXPECT_EQ(told.size(), 3U);
}

TEST_P(Extensions, AHostsMessagesArriveInThisFrameOrTheNext) {
    const Entity door = spawn("door", "fn on_enter(other) { print(name_of(other)); }",
                              "function on_enter(other) print(name_of(other)) end");
    game.step();
    game.app.add_system(Schedule::FixedUpdate, [&](App& app) {
        if (app.time().frame != 2) return;
        game.host().post(ScriptHook::Enter, door, {game.scene().spawn("later").value()});
        game.host().notify(ScriptHook::Enter, door, {game.scene().spawn("now").value()});
    });
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("now"));
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("now", "later"));
    EXPECT_THROW(game.host().notify(ScriptHook::Enter, door, {}), std::invalid_argument);
}

} // namespace
} // namespace troupe::testing
