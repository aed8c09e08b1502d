#include "backends/lua/lua_game.hpp"

#include <gmock/gmock.h>

#include <format>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Mistake {
    const char* source;
    const char* code;
    /// "line:column".
    const char* place;
    /// Part of the message or the hint.
    const char* words;
};

TEST(LuaErrors, NameThePlaceAndTheCause) {
    const std::vector<Mistake> mistakes{
        {"x = 1\nx = x + * 2", "UnexpectedToken", "2:9", "near '*'"},
        {"\xEF\xBB\xBF#!lua\r\nx = 'é' y = = 1\r\n", "UnexpectedToken", "2:13", "unexpected symbol"},
        {"function update()\n  x = 1\n", "UnexpectedEnd", "2:7", "'end' expected"},
        {"x = 'abc\ny = 1", "InvalidToken", "1:5", "unfinished string"},
        {"x = 1\n  break\nx = 2", "OutsideLoop", "2:3", "break outside"},
        {"end function x()", "UnexpectedToken", "1:1", "<eof>"},
        {"function update(dt)\n  x = 1 rotat_y(dt)\nend", "FunctionNotFound", "2:9", "did you mean `rotate_y`?"},
        {"x = math.flor(1)", "FunctionNotFound", "1:10", "did you mean `floor`?"},
        {"local E = {} function E:attack() end\nE:atack()", "FunctionNotFound", "2:3", "did you mean `attack`?"},
        {"local m = {reload = function() end}\nm.relod()", "FunctionNotFound", "2:3", "did you mean `reload`?"},
        {"math.randomseed(os.time())", "VariableNotFound", "1:17", "`os` is not offered"},
        {"x = unpack({})", "FunctionNotFound", "1:5", "`table.unpack`"},
        {"xpcall(print, debug.traceback)", "TypeMismatch", "1:15", "the `debug` library is not offered"},
        {"\nx = entity().name", "TypeMismatch", "2:1", "an Entity has no fields"},
        {"\nentity().name = 'a'", "TypeMismatch", "2:1", "`set_on`"},
        {"local café = 1", "UnexpectedToken", "1:10", "only ASCII"},
        {"\xFF\xFEx", "InvalidUtf8", "1:1", "UTF-16"},
        {"coroutine.wrap(function() error('a stack overflow') end)()", "RuntimeError", "1:1", "a stack overflow"},
        {"local function f() ('a'):gsub('.', f) end f()", "CallDepthLimit", "1:26", "depth of calls"},
        {"local t = {} setmetatable(t, {__call = t})\npcall(t)", "CallDepthLimit", "2:1", "`__call`"},
        {"local speed = 1\nx = 2 * sped", "VariableNotFound", "2:9", "did you mean `speed`?"},
        {"\n translate(1, 'far', 0)", "FunctionNotFound", "2:2",
         "parameter `y` of `translate` must be a number, not string"},
        {"translate('far')", "FunctionNotFound", "1:1", "parameter `v` of `translate` must be a Vec3, not string"},
        {"rotate_y('1')", "FunctionNotFound", "1:1", "must be a number, not string"},
        {"x = vec3(1, 2)", "FunctionNotFound", "1:5", "parameter `z` of `vec3` must be a number, not nothing"},
        {"x = vec3() + 'a'", "TypeMismatch", "1:1", "arithmetic on a Vec3"},
        {"local t\nx = t.y", "TypeMismatch", "2:5", "attempt to index a nil value"},
        {"local n = 0\nx = 1 // n", "DivisionByZero", "2:1", "division by zero"},
        {"\nerror('boom')", "Thrown", "2:1", "boom"},
        {"error({message = 'boom'})", "Thrown", "1:1", "boom"},
        {"local function f() error('boom', 2) end\n\nf()", "Thrown", "3:1", "boom"},
        {"coroutine.wrap(function()\n  rotate_y()\nend)()", "FunctionNotFound", "2:3", "parameter"},
        {"math.pi = 3", "ConstantModified", "1:1", "`math` is read-only"},
        {"\nset_position(0/0, 0, 0)", "NonFiniteTransform", "2:1", "NaN"},
        {"emit('a', {f = print})", "TypeMismatch", "1:1", "a function cannot leave"},
        {"wait(1)", "WaitNotAllowed", "1:1", "at the top level"},
        {"function props() wait(1) end", "WaitNotAllowed", "1:18", "in `props`"},
        {"function init() coroutine.wrap(function() wait(1) end)() end", "WaitNotAllowed", "1:1", "own coroutine"},
        {"function init() table.sort({1, 2}, function() wait(1) end) end", "WaitNotAllowed", "1:47", "callback"},
        {"function init() coroutine.yield() end", "WaitNotAllowed", "1:27", "outside a coroutine"},
        {"\nfunction props() return {a = {1, 2}} end", "InvalidProps", "2:10", "the prop `a`"},
        {"\nfunction props() return {a = print} end", "TypeMismatch", "2:10", "a function cannot leave"},
        {"local m = require 'missing'", "ModuleNotFound", "1:19", "missing"},
        {"local m = require('../../outside')", "ModuleNotFound", "1:19", "outside"},
        {"local name = 'a' require(name)", "ImportCycle", "1:18", "a.lua -> a.lua"},
    };
    for (const Mistake& mistake : mistakes) {
        LuaGame game;
        const Diagnostic error = game.error(game.run(mistake.source));
        EXPECT_EQ(std::format("{} {}:{}:{}", error.code, error.file, error.line, error.column),
                  std::format("{} a.lua:{}", mistake.code, mistake.place))
            << mistake.source;
        EXPECT_THAT(error.message + error.hint, HasSubstr(mistake.words)) << mistake.source;
    }
}

TEST(LuaErrors, ShowTheLineAndTheCallsAndRunCloseHandlers) {
    LuaGame game;
    game.folder.write("lib/m.lua", "return {fail = function(t)\n    return t.x.y\nend}");
    const Entity entity = game.run(R"(local m = require "lib.m"
local function helper() m.fail({}) end
function update()
    local guard <close> = setmetatable({}, {__close = function() print("closed") end})
    translate(1, 0, 0)
    helper()
end)");
    EXPECT_EQ(render(game.error(entity)), R"(lib/m.lua:2:14: error: attempt to index a nil value (field 'x')
    2 |     return t.x.y
      |              ^
      = in `fail`, called from a.lua:2:27
      = in `helper`, called from a.lua:6:5)");
    EXPECT_THAT(game.printed(), ElementsAre("closed"));
    EXPECT_EQ(game.position(entity), Vec3{});
}

TEST(LuaLimits, CannotBeCaughtOrDodged) {
    constexpr std::string_view prelude = "local function spin() while true do end end "
                                         "local function closing(f) return setmetatable({}, {__close = f}) end "
                                         "local long = setmetatable({}, {__len = function() return 1 << 40 end})\n";
    const std::vector<std::pair<const char*, const char*>> runaways{
        {"spin()", "OperationLimit"},
        {"function props() spin() end", "OperationLimit"},
        {"while true do pcall(spin) print('caught') end", "OperationLimit"},
        {"xpcall(spin, spin) print('caught')", "OperationLimit"},
        {"xpcall(error, spin) print('caught')", "OperationLimit"},
        {"coroutine.resume(coroutine.create(spin)) print('caught')", "OperationLimit"},
        {"coroutine.wrap(function() local c <close> = closing(spin) spin() end)()", "OperationLimit"},
        {"pcall(function() local c <close> = closing(function() print('caught') end) spin() end)", "OperationLimit"},
        {"local c <close> = closing(spin) spin()", "OperationLimit"},
        {"local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end f(60)",
         "OperationLimit"},
        {"load(function() return ' ' end) print('caught')", "OperationLimit"},
        {"pcall(string.find, ('a'):rep(40), ('a*'):rep(40) .. 'b') print('caught')", "OperationLimit"},
        {"table.move({}, 1, 1 << 40, 2)", "OperationLimit"},
        {"table.insert(long, 1, 1)", "OperationLimit"},
        {"table.remove(long, 1)", "OperationLimit"},
        {"table.concat(long)", "OperationLimit"},
        {"table.sort(long)", "OperationLimit"},
        {"local s = ('x'):rep(50000) for i = 1, 1000 do local t = s .. i end", "OperationLimit"},
        {"local t = {} for i = 1, 40 do t = {t, t} end emit('a', {t = t})", "OperationLimit"},
        {"pcall(string.rep, 'x', 1 << 62, 'yy') print('caught')", "ValueSizeLimit"},
        {"local s = 'x' while true do pcall(function() s = s .. s end) end", "ValueSizeLimit"},
        {"pcall(string.pack, 'c2000000000', '') print('caught')", "ValueSizeLimit"},
        {"local t = {} while true do table.move({1}, 1, 1, 1, t) t = {t, {}, {}, {}, {}, {}, {}, {}, t[1]} all = {all, "
         "t} end",
         "HeapLimit"},
        {"local t = {} t.t = t pcall(emit, 'a', t) print('caught')", "NestingLimit"},
        {"while true do pcall(spawn_entity) end", "CommandLimit"},
    };
    for (const auto& [source, code] : runaways) {
        LuaGame game{
            {.limits = {.operations = 100'000, .value_bytes = 1 << 22, .heap_bytes = 1 << 23, .commands = 99}}};
        if (code == std::string_view{"HeapLimit"}) game.app.limits().heap_bytes = 1 << 20;
        if (code == std::string_view{"ValueSizeLimit"}) game.app.limits().value_bytes = 1 << 16;
        const Entity other = game.spawn_scripted("b.lua", "function update() translate(1, 0, 0) end");
        const Diagnostic error = game.error(game.run(std::format("{}{}", prelude, source), 2));
        EXPECT_EQ(error.code, code) << source;
        EXPECT_THAT(error.message, HasSubstr("`limits.")) << source;
        EXPECT_NE(error.line, 0) << source;
        EXPECT_THAT(game.printed(), IsEmpty()) << source;
        EXPECT_EQ(game.position(other).x, 2) << source;
    }
}

TEST(LuaLimits, StopAGrowingListAndEndlessRecursion) {
    LuaGame game{{.limits = {.value_bytes = 1 << 17}}};
    const Diagnostic grown = game.error(game.run("local t = {}\nwhile true do\n t[#t + 1] = 0\nend"));
    EXPECT_EQ(grown.code, "ValueSizeLimit");
    EXPECT_EQ(grown.line, 3);

    LuaGame deep;
    const Diagnostic recursed = deep.error(deep.run("local function f() return 1 + f() end\nf()"));
    EXPECT_EQ(recursed.code, "CallDepthLimit");
    EXPECT_EQ(recursed.notes.size(), 17);
    EXPECT_EQ(deep.error_code(deep.spawn_scripted("b.lua", "")), "");
    const Entity nested = deep.spawn_scripted("c.lua", "x = " + std::string(100'000, '('));
    deep.step();
    EXPECT_EQ(deep.error_code(nested), "NestingTooDeep");
}

TEST(LuaLimits, SpareAStackThatGrowsInFewInstructions) {
    LuaGame game;
    game.run(R"(
        local function pass(n, ...) if n == 0 then return select("#", ...) end return (pass(n - 1, ...)) end
        print(pass(40, ("x"):rep(5000):byte(1, -1))))");
    EXPECT_THAT(game.printed(), ElementsAre("5000"));
}

TEST(LuaLimits, AFileWithAllTheLocalsThatItMayHaveKeepsItsProps) {
    std::string source;
    for (int index = 0; index < 199; ++index) source += std::format("local v{0} = {0}\n", index);
    LuaGame game;
    game.run(source + "function props() return {speed = v198} end print(speed)");
    EXPECT_THAT(game.printed(), ElementsAre("198"));
}

TEST(LuaLimits, SpareGarbageManyStringsAndEachNewCall) {
    LuaGame game{{.limits = {.operations = 200'000, .value_bytes = 1 << 12, .heap_bytes = 1 << 22}}};
    game.run(R"(
        local chain
        function update()
            chain = nil
            for i = 1, 15000 do chain = {chain, "text " .. elapsed .. i} end
            for i = 1, 5000 do local garbage = ("x"):rep(1000) .. i end
        end)",
             4);
    EXPECT_THAT(game.warnings(), IsEmpty());
}

TEST(LuaLimits, RunningOutOfMemoryAnywhereIsOneCleanError) {
    int failures = 0;
    for (std::uint64_t bytes = 0; bytes < 24'000; bytes += 300) {
        LuaGame game{{.limits = {.heap_bytes = bytes, .heap_bytes_per_instance = 0}}};
        const Entity entity = game.run(R"(
            kept = {}
            function update()
                for key in pairs(get_component("Transform")) do
                    kept[#kept + 1] = {position(), get_components(), key:gsub(".", "%0%0"), coroutine.create(print)}
                end
            end)");
        EXPECT_THAT(game.error_code(entity), ::testing::AnyOf("", "HeapLimit"));
        failures += game.error_code(entity).empty() ? 0 : 1;
    }
    EXPECT_GT(failures, 5);
    EXPECT_LT(failures, 80);
}

TEST(LuaCheck, FindsNamesThatNothingDefinesOrCalls) {
    LuaGame game;
    game.folder.write("m.lua", "function from_module() end");
    game.folder.write("a.lua", R"(require "m"
local speed = 1
function updat(dt) rotat_y(sped) from_module() if optional then optional() end end
local function on_timer() end
function init() end
function on_ready() print("not run") end)");
    std::vector<std::string> found;
    for (const Diagnostic& problem : game.host().check(AssetRef<ScriptAsset>{"a.lua"})) {
        found.push_back(std::format("{}:{} {}: {}", problem.line, problem.column, problem.code, problem.hint));
    }
    EXPECT_THAT(found, ElementsAre("3:10 UnusedHook: did you mean `update`?",
                                   "3:20 FunctionNotFound: did you mean `rotate_y`?",
                                   "3:28 VariableNotFound: did you mean `speed`?",
                                   "4:16 UnusedHook: a hook is a global function: leave out `local`",
                                   "5:10 UnusedHook: the hook is `on_ready`"));
    EXPECT_THAT(game.printed(), IsEmpty());
}

TEST(LuaCheck, FindsLibraryFunctionsThatAreNotThere) {
    LuaGame game;
    game.folder.write("a.lua", R"(local spread, size = unpack or table.unpack, table.getn or rawlen
math.randomseed(os.time())
x = math.flor(1) + math.floor(1) + math.atan2(1, 1)
function string.capitalise() end
do local io, math = {open = print}, {mine = print} io.open() math.mine() end
loadstring("")
function props() return {} end)");
    std::vector<std::string> found;
    for (const Diagnostic& problem : game.host().check(AssetRef<ScriptAsset>{"a.lua"})) {
        found.push_back(std::format("{}:{} {}; {}", problem.line, problem.column, problem.message, problem.hint));
    }
    EXPECT_THAT(found, ElementsAre(HasSubstr("2:17 no variable named `os`; `os` is not offered"),
                                   "3:10 no function named `math.flor`; did you mean `floor`?",
                                   HasSubstr("4:17 `string.capitalise` cannot be assigned; `string` is read-only"),
                                   "6:1 no function named `loadstring`; in Lua 5.4 it is `load`"));
}

} // namespace
} // namespace troupe::testing
