#include "backends/lua/lua_game.hpp"
#include "troupe/backends/lua/lua_extension.hpp"

#include <gmock/gmock.h>
#include <lua.hpp>

#include <format>
#include <mutex>
#include <ranges>
#include <stdexcept>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(LuaInstances, ShareNoVariablesAndNoModules) {
    LuaGame game;
    game.folder.write("counter/init.lua", "local n = 0 return function() n = n + 1 return n end");
    game.spawn_crowd("a.lua", R"(
        local count, own = require "counter", 0
        function update()
            own, shared = own + 1, (shared or 0) + 1
            print(own, shared, count(), require("counter") == count)
        end)",
                     2);
    game.step(2);
    EXPECT_THAT(game.printed(), ElementsAre("1\t1\t1\ttrue", "1\t1\t1\ttrue", "2\t2\t2\ttrue", "2\t2\t2\ttrue"));
}

TEST(LuaInstances, ReportTheirGlobalsAndTopLevelLocals) {
    const std::vector<std::pair<const char*, const char*>> scripts{
        {"local b, a = 1.5, 'x' z = true local none function update() late = {1, 2} end",
         R"({"b":1.5,"a":"x","z":true,"none":None,"late":[1,2]})"},
        {"local k <const> = 3 local v = vec3(1, 2, 3) -- no newline", R"({"k":3,"v":(1.0,2.0,3.0)})"},
        {"local a = 1 if a then local a = 5 local b = 2 end local c = 3 if c then return end local d = 4",
         R"({"a":1,"c":3})"},
        {"local t = {b = 1, a = print, [2] = 0} t.t = t return t;", R"({"t":{"2":0,"a":"function","b":1,"t":"..."}})"},
        {"local s = [==[ ]] return ]==] --[[ local x\n]] local e = 1e-3 repeat local r until not r",
         R"({"s":"]]return","e":0.001})"},
        {"g = 1 goto last local skipped ::last::", R"({"g":1})"},
    };
    for (const auto& [source, variables] : scripts) {
        LuaGame game;
        EXPECT_EQ(game.state(game.run(source)), variables) << source;
        EXPECT_THAT(game.warnings(), IsEmpty()) << source;
    }
}

TEST(LuaInstances, AReportIsCutShortWhereAValueRepeatsItself) {
    LuaGame game;
    const Entity entity = game.run("local t = {} for i = 1, 50 do t = {t, t} end for i = 1, 20000 do t = {t} end "
                                   "local u = {} for i = 1, 50 do u = {u, u} end");
    EXPECT_LT(game.state(entity).size(), 1'000'000);
    EXPECT_NE(game.host().state_hash(), 0);
}

TEST(LuaInstances, AContextGlobalIsFreshInEachHookAndAVariableHidesAFunction) {
    LuaGame game;
    const Entity other = game.spawn_scripted("b.lua", "function update() assert(scale() == vec3(1, 1, 1)) end");
    const Entity entity = game.run(R"(
        scale = 2
        function update()
            print(position_x, scale)
            position_x = 99
            assert(position_x == 99)
            translate(1, 0, 0, "surplus")
        end)",
                                   2);
    EXPECT_THAT(game.printed(), ElementsAre("0.0\t2", "1.0\t2"));
    EXPECT_EQ(game.state(entity), R"({"scale":2})");
    EXPECT_EQ(game.error_code(other), "");
}

TEST(LuaProps, AreSetBeforeAndAfterTheTopLevelWhereverTheyAreDefined) {
    for (const char* opening :
         {"local doubled = speed * 2 print('once')",
          "local doubled = 0 while doubled / 2 ~= speed do doubled = doubled + 1 end print('once')"}) {
        LuaGame game{{.limits = {.operations = 10'000}}};
        const Entity entity = game.run(std::format(R"({}
            speed = 100
            local function tint() return {{r = 1, g = 0, b = 0}} end
            function props() spawn_entity("ghost") return {{speed = {{value = 3, hint = "m/s"}}, tint = tint()}} end)",
                                                   opening));
        EXPECT_EQ(game.state(entity), R"({"doubled":6,"speed":3})");
        EXPECT_EQ(game.host().props_of(entity, 0).size(), 2);
        EXPECT_THAT(game.printed(), ElementsAre("once"));
        EXPECT_FALSE(game.scene().find("ghost"));
    }
    LuaGame game;
    const Entity entity = game.run("local far = size + 1 local usual = 4 props = function() return {size = usual} end");
    EXPECT_EQ(game.state(entity), R"({"far":5,"usual":4,"size":4})");
}

TEST(LuaWait, SuspendsOneCallThroughHelpersAndPcallWithAFreshBudget) {
    LuaGame game{{.limits = {.operations = 1000}}};
    game.spawn_scripted("a.lua", R"(
        local function rest() for i = 1, 3000 do end wait(1) end
        function init() print(pcall(function() rest() rest() error("late", 0) end)) end
        function update() print("tick") end)");
    game.step(3, 1);
    EXPECT_THAT(game.printed(), ElementsAre("tick", "tick", "false\tlate", "tick"));
}

class LuaReload : public ::testing::Test {
protected:
    /// Returns what the next frame prints.
    std::string save(std::string_view source, const std::string& path = "a.lua") {
        game.rewrite(path, source);
        const std::size_t before = game.printed().size();
        game.step();
        std::string lines;
        for (const std::string& line : game.printed() | std::views::drop(before))
            lines += (lines.empty() ? "" : ";") + line;
        std::ranges::replace(lines, '\t', ' ');
        return lines;
    }

    LuaGame game{{.reload = ReloadMode::Keep}};
};

TEST_F(LuaReload, RestartStartsAfreshAndReportsACycleWithItsChain) {
    game.host().set_reload_mode(ReloadMode::Restart);
    game.folder.write("b.lua", "return require 'c'");
    game.folder.write("c.lua", "return 1");
    const Entity entity = game.run("local n = require 'b' function update() n = n + 1 print(n) end", 3);
    EXPECT_EQ(save("return 10", "c.lua"), "11");
    EXPECT_EQ(save("require 'a'", "c.lua"), "");
    EXPECT_THAT(game.error(entity).message, HasSubstr("a.lua -> b.lua -> c.lua -> a.lua"));
}

TEST_F(LuaReload, KeepsWhatStartsAsItDid) {
    const auto script = [](std::string_view top, std::string_view shown) {
        return std::format("{}\nfunction init() made = 5 print('init') end\n"
                           "function update() n, g, made = n + 1, g + 1, made + 1 print({}) end",
                           top, shown);
    };
    game.run(script("local n, speed = 0, 3 g = random()//1", "n"), 37);
    EXPECT_EQ(save(script("local n, speed, new = 0, 6, 'new' g = random()//1", "n, g, made, speed, new")),
              "38 38.0 43 6 new");
    EXPECT_EQ(save(script("local n = 0.0 local g = 0.0", "n, g, speed")), "1.0 39.0 nil");
    EXPECT_EQ(save("function update("), "2.0 40.0 nil");
    EXPECT_EQ(save(""), "");
    EXPECT_EQ(save("local n = 0.0"), "");
    EXPECT_EQ(save(script("n = 0.0 local g = 0.0", "n, g")), "3.0 41.0");
    EXPECT_EQ(save(script("n = 0.0 local g = 0.0 error('broken')", "n, g")), "");
    EXPECT_EQ(save(script("n = 0.0 local g = 0.0", "n, g")), "4.0 42.0");
}

TEST_F(LuaReload, ReplacesFunctionsWhereverTheyAreHeld) {
    const auto script = [](std::string_view word, int armour) {
        return std::format(R"(
            local Guard = {{armour = {1}}} Guard.__index = Guard
            function Guard:cry() self.cries = self.cries + 1 return "{0}" .. self.cries .. self.armour end
            local function idle() return "idle" end
            local function walk() return "{0}" end
            local state, guards = idle, {{}}
            do local calls = 0 function count() calls = calls + 1 return "{0}" .. calls end end
            function init() state, guards[1] = walk, setmetatable({{cries = 0}}, Guard) end
            function update() print(state(), guards[1]:cry(), count()) end)",
                           word, armour);
    };
    game.run(script("a", 7));
    EXPECT_EQ(save(script("b", 7)), "b b27 b2");
    EXPECT_EQ(save("\n\n" + script("c", 8)), "c c38 c3");
    EXPECT_EQ(save(script("d", 8)), "d d48 d4");
}

TEST_F(LuaReload, KeepsTheStateOfModules) {
    const auto module = [](std::string_view word) {
        return std::format("local M, n = {{total = 0}}, 0\n"
                           "function M.step() n, M.total = n + 1, M.total + 2 return '{}' .. n .. M.total end return M",
                           word);
    };
    game.folder.write("early.lua", module("a"));
    game.folder.write("late.lua", module("x"));
    game.run("local early = require 'early' function init() late = require('la' .. 'te') end\n"
             "function update() print(early.step(), late.step()) end");
    EXPECT_EQ(save(module("b"), "early.lua"), "b24 x24");
    EXPECT_EQ(save(module("y"), "late.lua"), "b36 y36");
    EXPECT_EQ(save("local M =", "early.lua"), "b48 y48");
}

TEST_F(LuaReload, ASuspendedCallFinishesInItsOldCodeOnTheSameVariables) {
    game.run(R"(
        local n = 0 gone = 7
        function helper() return gone end
        function init() wait(0.045) n = n + 100 print("old", n, helper()) end
        function update() n = n + 1 end)");
    EXPECT_EQ(save("local n = 0 function update() n = n + 1 print('new', n, gone) end"), "new 2 nil");
    EXPECT_EQ(save("local n = 0 function update() n = n + 1 print('newer', n) end"), "old 102 7;newer 103");
}

struct Purse {
    int coins = 0;
};

class PurseExtension final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "purse"; }

    void register_lua_functions(LuaFunctions& lua) override {
        lua.function("pay", {"coins", "note"},
                     [](CommandContext& self, int coins, const std::optional<std::string>& note) {
                         self.push_command(
                             {.name = "pay", .args = {{"coins", std::int64_t{coins}}, {"note", note.value_or("")}}});
                     });
        lua.function("lerp", {}, [] { return "mine"; });
        lua.function("locked", {"value"}, [this](const ScriptValue& value) {
            const std::scoped_lock lock{mutex};
            if (value.is_nil()) throw std::runtime_error{"the vault is shut"};
            return value;
        });
        lua.raw_function("raw_index", [](lua_State* state) {
            if (lua_gettop(state) != 0) throw std::runtime_error{"raw"};
            lua_pushinteger(state, static_cast<lua_Integer>(LuaFunctions::context_of(state)->entity_index()));
            return 1;
        });
        lua_pushliteral(lua.state(), "gold");
        lua.set_global("currency");
    }

    void populate_context(const App& /*world*/, Entity entity, ExtensionData& data) const override {
        if (entity == rich) data.insert(Purse{9});
    }

    void setup_lua_context(LuaScope& scope, const ExtensionData& data) const override {
        const auto* purse = data.get<Purse>();
        if (purse == nullptr) return;
        scope.set("coins", purse->coins);
        scope.set("clamp", ScriptValue::List{1, "two"});
        lua_pushboolean(scope.state(), 1);
        lua_setglobal(scope.state(), "is_rich");
    }

    Entity rich;
    std::mutex mutex;
};

TEST(LuaExtensions, AddFunctionsForAllAndGlobalsForOneInstance) {
    LuaGame game;
    auto& purse = game.app.resource<ScriptExtensions>()->add<PurseExtension>();
    std::vector<std::int64_t> paid;
    game.app.observe("pay", [&](Scene& /*scene*/, const ScriptAction& action) {
        paid.push_back(*action.get<std::int64_t>("coins"));
    });
    const std::vector<Entity> crowd = game.spawn_crowd(
        "a.lua", "function update() pay(coins or 1) print(raw_index(), currency, lerp(), type(clamp), is_rich) end", 2);
    purse.rich = crowd[0];
    game.step();
    EXPECT_THAT(game.printed(), ElementsAre("0\tgold\tmine\ttable\ttrue", "1\tgold\tmine\tfunction\tnil"));
    EXPECT_THAT(paid, ElementsAre(9, 1));
    EXPECT_EQ(game.state(crowd[0]), "{}");
    EXPECT_THAT(game.log.messages(LogLevel::Debug), ::testing::Contains(HasSubstr("`lerp` of the extension `purse`")));
}

TEST(LuaExtensions, AnExceptionUnwindsAndBecomesOneLocatedError) {
    LuaGame game;
    auto& purse = game.app.resource<ScriptExtensions>()->add<PurseExtension>();
    const Diagnostic error = game.error(game.run(R"(
        print(select(2, pcall(raw_index, 1)), pcall(locked, {f = print}), locked({1, {a = vec3(1, 2, 3)}})[2].a)
        locked(nil))"));
    EXPECT_THAT(game.printed(), ElementsAre("raw\tfalse\t(1.0, 2.0, 3.0)"));
    EXPECT_EQ(std::format("{} {} {}", error.code, error.line, error.message), "HostException 3 the vault is shut");
    EXPECT_TRUE(std::unique_lock(purse.mutex, std::try_to_lock).owns_lock());
}

TEST(LuaExtensions, TheArgumentsChooseAnOverload) {
    LuaGame game;
    game.app.resource<ScriptExtensions>()->add<TestExtension>("kinds", [](ScriptApi& api) {
        api.function("kind", {"x"}, "", [](std::int64_t /*x*/) { return "int"; });
        api.function("kind", {"x"}, "", [](double /*x*/) { return "float"; });
        api.function("kind", {"x"}, "", [](bool x) { return x ? "yes" : "no"; });
        api.function("both", {"name"}, "", [](const ScriptName& name) { return std::pair{name.text, 2}; });
    });
    game.run("print(kind(1), kind(1.0), kind({}), kind(nil), kind(1, 'surplus'), both(1.5)) print(both('\\255'))");
    EXPECT_THAT(game.printed(), ElementsAre("int\tfloat\tyes\tno\tint\t1.5\t2", "\uFFFD\t2"));
}

} // namespace
} // namespace troupe::testing
