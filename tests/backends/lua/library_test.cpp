#include "backends/lua/lua_game.hpp"
#include "support/markdown.hpp"
#include "troupe/base/file.hpp"
#include "troupe/base/text.hpp"

#include <gmock/gmock.h>
#include <lua.hpp>
#include <nlohmann/json.hpp>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string content_of(const std::string& path) {
    return read_file(path, Limits{}.script_bytes).value();
}

std::vector<std::string> printed_by_stock_lua(const std::string& source) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> state{luaL_newstate(), lua_close};
    luaL_openlibs(state.get());
    const std::string whole = "local lines = {} function print(line) lines[#lines + 1] = line end do " + source +
                              "\nend return table.unpack(lines)";
    EXPECT_FALSE(luaL_dostring(state.get(), whole.c_str()));
    std::vector<std::string> lines;
    for (int index = 1; index <= lua_gettop(state.get()); ++index) {
        std::size_t size = 0;
        const char* bytes = lua_tolstring(state.get(), index, &size);
        std::string& line = lines.emplace_back();
        for (std::size_t at = 0; at < size;) append_utf8(line, decode_utf8({bytes, size}, at));
    }
    return lines;
}

TEST(LuaLibrary, OurOwnFunctionsGiveWhatLuasDo) {
    const std::string source = content_of("tests/backends/lua/scripts/like_stock.lua");
    LuaGame game;
    game.run(source);
    ASSERT_THAT(game.warnings(), IsEmpty());
    const std::vector<std::string> ours = game.printed();
    const std::vector<std::string> stock = printed_by_stock_lua(source);
    ASSERT_GT(stock.size(), 3000);
    for (std::size_t line = 0; line < std::min(ours.size(), stock.size()); ++line) {
        EXPECT_EQ(ours[line], stock[line]) << "line " << line;
    }
    EXPECT_EQ(ours.size(), stock.size());
}

TEST(LuaLibrary, IsClosedOrderedAndReadOnly) {
    LuaGame game;
    game.run(content_of("tests/backends/lua/scripts/unlike_stock.lua"));
    EXPECT_THAT(game.warnings(), IsEmpty());
    EXPECT_THAT(game.printed(), ElementsAre("done"));
}

TEST(LuaPage, TheScriptLogsWhatIsShown) {
    LuaGame game;
    game.spawn_scripted("door.lua", code_blocks("docs/lua.md", "lua").at(0));
    game.step(4, 0.5);
    std::string lines;
    for (const LogRecord::Line& line : game.log.lines) lines += line.message + '\n';
    EXPECT_EQ(lines, code_blocks("docs/lua.md", "text").at(0));
}

TEST(LuaWorkloads, EndWhereExpected) {
    const auto expected = nlohmann::json::parse(content_of("bench/workloads/expected.json"));
    const float tolerance = expected["tolerance"];
    for (const auto& [workload, entities] : expected["workloads"].items()) {
        LuaGame game;
        game.spawn_crowd("a.lua", content_of("bench/workloads/" + workload + ".lua"), expected["entities"]);
        game.step(expected["frames"]);
        ASSERT_THAT(game.warnings(), IsEmpty());
        for (const auto& [name, wanted] : entities.items()) {
            const auto [position, rotation, scale] = game.transform(game.scene().find(name));
            const auto near = [&](const char* part) {
                return ::testing::Pointwise(::testing::FloatNear(tolerance), wanted[part].get<std::vector<float>>());
            };
            EXPECT_THAT((std::array{position.x, position.y, position.z}), near("position")) << workload << name;
            EXPECT_THAT((std::array{rotation.x, rotation.y, rotation.z, rotation.w}), near("rotation"))
                << workload << name;
        }
    }
}

// Each state seeds its hashes from its own address, so games that are alive together differ as processes do.
TEST(LuaDeterminism, WalkingStringKeysGivesOneHashInEveryState) {
    constexpr std::string_view source = R"(
        local steps, trail = {}, {}
        for index = 1, 40 do steps["step " .. index] = index end
        function update()
            for name, size in pairs(steps) do
                rotate_x(size) rotate_y(math.random())
                trail[name] = tostring(function() end) .. next(steps)
            end
        end)";
    std::vector<std::unique_ptr<LuaGame>> games;
    for (unsigned index = 0; index < 6; ++index) {
        games.push_back(std::make_unique<LuaGame>(GameOptions{.threads = 1 + (index % 2)}));
        games.back()->spawn_crowd("a.lua", source, 3);
        games.back()->step(3);
        ASSERT_THAT(games.back()->warnings(), IsEmpty());
        EXPECT_EQ(games.back()->state_hash(), games.front()->state_hash());
    }
}

TEST(LuaDeterminism, TheHashSeesEveryPlaceThatHoldsState) {
    for (const char* source : {
             "n = 0 function update() n = n + 1 end",
             "local n = 0 function update() n = n + 1 end",
             "do local n = 0 function update() n = n + 1 end end",
             "local t = {{}} t[1].t = t function update() t[1][#t[1] + 1] = true end",
             "local t = setmetatable({}, {n = 0}) function update() getmetatable(t).n = getmetatable(t).n + 1 end",
             "go = coroutine.wrap(function() for i = 1, 9 do coroutine.yield() end end) function update() go() end",
             "function update() require('m').count() end",
         }) {
        LuaGame game;
        game.folder.write("m.lua", "local n = 0 return {count = function() n = n + 1 end}");
        game.run(source);
        const auto before = game.state_hash();
        EXPECT_EQ(game.state_hash(), before);
        game.step();
        EXPECT_NE(game.state_hash(), before) << source;
    }
}

} // namespace
} // namespace troupe::testing
