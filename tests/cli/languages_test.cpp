// What holds for both languages, and takes a real process or a real watcher to show.

#include "cli/cli_test.hpp"

#include <chrono>
#include <csignal>
#include <fstream>
#include <set>
#include <thread>

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

struct ScriptFile {
    std::string name;
    std::string text;
};

using BothLanguages = CliTest;

TEST_F(BothLanguages, WalkingStringKeysGivesOneStateHashInTenProcesses) {
    const std::vector<ScriptFile> scripts{{"a.rhai", R"(
        let loot = #{};
        for i in 1..=40 { loot["item" + (i * 7 % 41)] = i; }
        fn update() {
            for name in loot.keys() {
                spawn_primitive(name, "cube", loot[name], random(), 0);
                rotate(loot[name], 10, 0);
            }
        })"},
                                          {"a.lua", R"(
        local loot = {}
        for i = 1, 40 do loot["item" .. (i * 7 % 41)] = i end
        function update()
            for name, count in pairs(loot) do
                spawn_primitive(name, "cube", count, random(), 0)
                rotate(count, 10, 0)
            end
        end)"}};
    std::set<std::vector<std::string>> spawn_orders;
    for (const auto& [name, text] : scripts) {
        folder.write(name, text);
        std::set<std::string> hashes;
        for (int process = 0; process < 10; ++process) {
            const Json result = report(name, 2);
            EXPECT_EQ(result.at("entity_count"), 81);
            hashes.insert(result.at("state_hash").get<std::string>());
            spawn_orders.insert(column(result.at("entities"), "name"));
        }
        EXPECT_THAT(hashes, SizeIs(1)) << name;
    }
    EXPECT_THAT(spawn_orders, SizeIs(1));
}

TEST_F(BothLanguages, ASlowSaveEndsInItsFinalTextAndKeepLosesNothing) {
    using namespace std::chrono_literals;
    // The first half of each compiles, and lacks the variable.
    const std::vector<ScriptFile> scripts{{"a.rhai", R"(fn init() { coins = 37; print("started"); }
                                                        let coins = 0;
                                                        fn on_reload() { print(`now ${coins + 1}`); })"},
                                          {"a.lua", R"(function init() coins = 37; print("started") end
                                                       coins = 0
                                                       function on_reload() print("now " .. coins + 1) end)"}};
    for (const auto& [name, text] : scripts) {
        const std::filesystem::path file = folder.write(name, text.substr(0, text.rfind('\n')));
        Process game{troupe_program(),
                     {"run", name, "--headless", "--realtime", "--reload", "keep", "--report", "-"},
                     folder.path()};
        ASSERT_TRUE(game.await("started"));

        std::ofstream stream{file, std::ios::trunc};
        std::this_thread::sleep_for(200ms);
        stream << text.substr(0, text.find('\n')) << std::flush;
        std::this_thread::sleep_for(50ms);
        stream << text.substr(text.find('\n'));
        stream.close();

        ASSERT_TRUE(game.await("now "));
        const Outcome outcome = game.stop(SIGINT);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::vector<std::string> printed;
        const Json result = Json::parse(outcome.out);
        for (const Json& line : result.at("logs")) {
            if (line.at("level") == "info") printed.push_back(line.at("message"));
        }
        EXPECT_THAT(printed, ElementsAre("started", "now 38")) << name;
    }
}

} // namespace
} // namespace troupe::testing
