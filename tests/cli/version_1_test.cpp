// What a release promised to go on opening and offering. tests/frozen/README.md has the rules.

#include "cli/cli_test.hpp"

#include <cmath>
#include <format>

namespace troupe::testing {
namespace {

constexpr const char* version_1_folder = "tests/frozen/v1";

/// Whether `now` has all that `then` had. An object may have gained keys.
bool has_all_of(const Json& now, const Json& then) {
    if (then.is_array()) return now.is_array() && std::ranges::equal(now, then, has_all_of);
    if (!then.is_object()) return now == then;
    return std::ranges::all_of(then.items(), [&](const auto& item) {
        return now.contains(item.key()) && has_all_of(now.at(item.key()), item.value());
    });
}

/// Whether a call that fitted `then` fits `now`, which may have gained parameters that can be left out.
bool serves_calls_of(const Json& now, const Json& then) {
    const Json& old = then.at("parameters");
    const Json& parameters = now.at("parameters");
    if (now.at("name") != then.at("name") || now.at("result") != then.at("result") || parameters.size() < old.size()) {
        return false;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (!has_all_of(parameters[index], index < old.size() ? old[index] : Json{{"optional", true}})) return false;
    }
    return true;
}

class Version1 : public CliTest {
protected:
    void SetUp() override {
        if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP() << "it needs every room";
        std::filesystem::copy(version_1_folder, folder.path(), std::filesystem::copy_options::recursive);
    }

    Json frozen(const std::string& path) const { return Json::parse(text_of(folder.path() / path)); }

    /// The report of a run that has no error or warning.
    Json clean_report(const std::string& path, int frames, const Arguments& flags = {}) const {
        Json result = report(path, frames, flags);
        for (const Json& line : result.at("logs"))
            EXPECT_THAT(line.at("level"), ::testing::AnyOf("info", "debug")) << line;
        return result;
    }

    static std::vector<std::string> printed(const Json& result) {
        std::vector<std::string> lines;
        for (const Json& line : result.at("logs")) {
            if (line.at("level") == "info") lines.push_back(line.at("message"));
        }
        return lines;
    }
};

TEST(FrozenFiles, NoneIsAlteredRemovedOrUnlisted) {
    const Outcome checked = Process{"sha256sum", {"--check", "--quiet", "v1.sha256"}, "tests/frozen"}.finish();
    EXPECT_EQ(checked.status, 0) << checked.out << "These files are never edited: see tests/frozen/README.md.";
    const std::string sums = text_of("tests/frozen/v1.sha256");
    for (const auto& entry : std::filesystem::recursive_directory_iterator{version_1_folder}) {
        const std::string path = entry.path().lexically_relative("tests/frozen").string();
        EXPECT_TRUE(entry.is_directory() || sums.contains("  " + path + '\n')) << path;
    }
}

TEST_F(Version1, TheProjectChecksAndItsTestPasses) {
    const Json found = Json::parse(troupe({"check", "game", "--json"}).out);
    EXPECT_EQ(found.at("errors"), Json::array());
    EXPECT_EQ(found.at("warnings"), Json::array());
    EXPECT_EQ(Json::parse(troupe({"test", "game", "--json"}).out).at("passed"), 1);
}

TEST_F(Version1, EveryFieldOfEveryComponentHasItsValue) {
    const Json now = clean_report("game/scenes/components.ron", 0).at("entities");
    const Json then = frozen("components.json");
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t index = 0; index < then.size(); ++index) {
        EXPECT_TRUE(has_all_of(now[index], then[index])) << Json::diff(then[index], now[index]);
    }
    EXPECT_FALSE(now[0].at("components").contains("MeshRenderer"));
}

TEST_F(Version1, AFileThatHasMovedIsFoundByItsMeta) {
    for (const std::string ending : {".rhai", ".rhai.meta"}) {
        std::filesystem::rename(folder.path() / ("game/scripts/tuned" + ending),
                                folder.path() / ("game/moved" + ending));
    }
    const Json script =
        clean_report("game/scenes/components.ron", 1, {"--show", "Scripted"}).at("entities").at(0).at("scripts").at(0);
    EXPECT_EQ(script.at("variables"),
              Json::parse(R"({"speed": 2.5, "lives": 3, "armed": true, "title": "Sir", "home": [1, 2, 3]})"));
}

TEST_F(Version1, TheScriptObjectBuildsAndTheClipPlays) {
    const Json result = clean_report("game/scenes/components.ron", 30, {"--show", "Tower,Puppet,Lamp"});
    EXPECT_THAT(printed(result),
                ::testing::ElementsAre("built 2 #cc5533 2 4 cone 3 v 0 0 0 é", "updated true", "timer true true"));
    const Json& entities = result.at("entities");
    EXPECT_TRUE(has_all_of(entities.at(0).at("object"), {{"meshes", 1}, {"triangles", 24}, {"lights", 1}}));
    EXPECT_NEAR(entities.at(1).at("position").at(1).get<double>(), 3, 1e-3);
    EXPECT_NEAR(entities.at(1).at("rotation").at(1).get<double>(), std::sqrt(0.5), 1e-3);
    EXPECT_EQ(entities.at(2).at("components").at("PointLight").at("intensity"), 300);
}

TEST_F(Version1, TheScriptsGetTheAnswersThatTheyExpect) {
    EXPECT_EQ(clean_report("game", 30).at("shared"), (Json{{"rhai", 51}, {"lua", 51}, {"visitors", 2}}));
}

TEST_F(Version1, EveryNodeRunsAsAGraphAndAsWebAssembly) {
    for (const char* scene : {"game/scenes/graph.ron", "game/scenes/wasm.ron"}) {
        const Json result = clean_report(scene, 60);
        EXPECT_THAT(printed(result), ::testing::UnorderedElementsAre("true", "1", "2", "told", "interact", "later",
                                                                     "timer", "enter", "exit", "collision"));
        const Json& entities = result.at("entities");
        EXPECT_THAT(column(entities, "name"),
                    ::testing::ElementsAre("Graph", "Puppet", "Lamp", "Ghost", "Stone", "Crate", "Lid"));
        EXPECT_EQ(entities.at(0).at("position"), (Json{1, 2.5, 3}));
        EXPECT_EQ(entities.at(0).at("scripts").at(0).at("variables").at("number"), 3.25);
        EXPECT_GT(entities.at(1).at("position").at(1), 5);
        EXPECT_THAT(column(result.at("sounds"), "path"), ::testing::ElementsAre("sounds/tick.wav"));
    }
}

TEST_F(Version1, TheInputFileTheSavedDataAndTheRecordingPlay) {
    const Json expected = Json::parse(R"({
        "saved": {"at": [1, 0.5, -3], "flag": true, "half": 0.1, "list": [1, null, [2.0]], "map": {"a key": 1},
                  "text": "Zoé \"1\"\n", "whole": -9007199254740993},
        "seen": ["2 fire", "3 released", "4 pointer 100.0 50.0", "5 pointer 110.0 55.0", "7 scroll 2.0 at 7.0",
                 "9 steer -0.5 with 1", "interact", "12 dt 0.25"],
        "frame": 14})");
    for (const Arguments& flags :
         {Arguments{"--input", "input.json", "--data", "saves"}, Arguments{"--input", "recording.json"}}) {
        const Json result = clean_report("game/scenes/listener.ron", 14, flags);
        EXPECT_EQ(result.at("entities").at(0).at("scripts").at(0).at("variables"), expected);
    }
}

TEST_F(Version1, ANewerVersionOfEachFormatIsRefusedByName) {
    const Arguments check{"check", "game"};
    const auto play = [](const char* flag, const char* value) {
        return Arguments{"run", "game/scenes/listener.ron", "--headless", "--frames", "1", flag, value};
    };
    for (const auto& [path, command] :
         std::vector<std::pair<std::string, Arguments>>{{"game/project.ron", check},
                                                        {"game/scenes/components.ron", check},
                                                        {"game/prefabs/Crate.ron", check},
                                                        {"game/scripts/tuned.rhai.meta", check},
                                                        {"game/animations/rise.anim.ron", check},
                                                        {"game/scripts/every_node.graph", check},
                                                        {"game/scripts/every_node.wasm", check},
                                                        {"input.json", play("--input", "input.json")},
                                                        {"recording.json", play("--input", "recording.json")},
                                                        {"saves/saved.ron", play("--data", "saves")}}) {
        const std::string text = text_of(folder.path() / path);
        std::string newer = text;
        for (const std::string_view key : {"version: ", "\"version\": ", "\"version\":", "\"abi\":"}) {
            const std::size_t at = text.find(std::string{key} + '1');
            if (at != std::string::npos) newer[at + key.size()] = '9';
        }
        // A file that gives no version has the first.
        if (newer == text) newer.insert(1, "version: 9, ");
        folder.write(path, newer);
        EXPECT_THAT(troupe(command).err,
                    ::testing::ContainsRegex(std::filesystem::path{path}.filename().string() + "[^\n]*version `?9"));
        EXPECT_EQ(text_of(folder.path() / path), newer);
        folder.write(path, text);
    }
}

TEST_F(Version1, EveryNameOfTheScriptApiIsStillOffered) {
    const Json now = Json::parse(troupe({"api", "--json"}).out);
    const Json then = frozen("api.json");
    const auto expect_among = [](const Json& rows, const Json& old_rows, bool (*serves)(const Json&, const Json&)) {
        for (const Json& old : old_rows) {
            EXPECT_TRUE(std::ranges::any_of(rows, [&](const Json& row) { return serves(row, old); })) << old;
        }
    };
    expect_among(now.at("functions"), then.at("functions"), serves_calls_of);
    expect_among(now.at("hooks"), then.at("hooks"), has_all_of);
    expect_among(now.at("globals"), then.at("globals"), has_all_of);
    for (const Json& old : then.at("components")) {
        const auto component =
            std::ranges::find(now.at("components"), old.at("name"), [](const Json& row) { return row.at("name"); });
        ASSERT_NE(component, now.at("components").end()) << old.at("name");
        EXPECT_TRUE(component->at("addable") || !old.at("addable")) << old.at("name");
        expect_among(component->at("aliases"), old.at("aliases"), has_all_of);
        expect_among(component->at("fields"), old.at("fields"), has_all_of);
    }
}

TEST_F(Version1, EveryCommandFlagAndKeyOfTheReportIsStillOffered) {
    const Json then = frozen("commands.json");
    for (const Json& row : then.at("commands")) {
        Arguments command = row.at("command");
        command.emplace_back("--help");
        const Outcome help = troupe(command);
        EXPECT_EQ(help.status, 0) << row;
        for (const Json& word : row.at("offers")) {
            EXPECT_THAT(help.out,
                        ::testing::ContainsRegex(std::format("\n *(-., +)?{}[ ,\n]", word.get<std::string>())));
        }
    }
    const Json result = report("game/scenes/listener.ron", 1);
    for (const Json& key : then.at("report"))
        EXPECT_TRUE(result.contains(Json::json_pointer{key.get<std::string>()})) << key;
}

} // namespace
} // namespace troupe::testing
