#include "cli/cli_test.hpp"
#include "support/untidy.hpp"

#include <csignal>
#include <format>

namespace troupe::testing {
namespace {

/// A file of a project that has something for every reader. Its second line is as `Spoiling` needs it.
struct ReaderSample {
    std::string path;
    std::string text;
    /// One that reads it, for a file that the game does not.
    Arguments command = {};
};

std::vector<ReaderSample> reader_samples() {
    return {
        {"project.ron", "(\n name: \"é\",\n buttons: {\"go\": [\"KeyW\"]},\n)\n"},
        {"scenes/main.ron", R"((entities: [
 (name: "é", prefab: "Pièce d'or", components: {"Script": (source: (path: "moved.rhai", uid: "é"))}),
 (name: "Lua", components: {"Script": (source: "scripts/à part.lua")}),
 (name: "Graph", components: {"Script": (source: "scripts/à part.graph")}),
 (name: "Object", components: {"ScriptObject": (script_url: "scripts/à part.js", class_name: "Tower")}),
 (name: "Clip", components: {"Animator": (clips: {"up": "animations/à part.anim.ron"}, start: "up")}),
 (name: "Model", components: {"MeshRenderer": (mesh: "models/à part.gltf"), "Collider": (shape: Mesh)}),
])
)"},
        {"prefabs/Pièce d'or.ron", "(\n category: \"é\",\n components: {\"Health\": (current: 7)},\n)\n"},
        {"animations/à part.anim.ron",
         "(\n markers: [(0.0, \"é\")],\n tracks: [(field: \"Transform.translation.y\", keys: [(0, 0), (1, 6)])],\n)\n"},
        {"scripts/à part.rhai.meta", "(\n uid: \"é\",\n)\n"},
        {"scripts/à part.rhai", R"(let first = 0;
 let letter = "é";
import "lib/côté" as side;
let kept = [load_data(letter), `two
lines`, get("Health.current")];
fn init() { play_sound("sounds/à part.wav"); print(`rhai ${side::size()}`); }
fn update() { if input_button_pressed("go") { translate(side::size(), 0, 0); } }
)"},
        {"scripts/lib/côté.rhai", "fn size() {\n \"é\".len()\n}\n"},
        {"scripts/à part.lua", R"(first = 0
 letter = "é"
local side = require "lib.côté"
kept = [[two
lines]]
function init() print("lua " .. side.size) end
)"},
        {"scripts/lib/côté.lua", "return {\n size = #\"é\",\n}\n"},
        {"scripts/à part.js", R"(import * as THREE from 'three';
 const letter = "é";
import { size } from "./lib/côté.mjs";
import { plain } from "./lib/côté";
import sizes from "scripts/lib/côté.json";
export class Tower {
 build() { console.log(`js ${size}`, plain, sizes[letter], `two
lines`); return new THREE.Group(); }
}
)"},
        {"scripts/lib/côté.js", "export const plain =\n \"é\";\n"},
        {"scripts/lib/côté.mjs", "export const size =\n \"é\".length;\n"},
        {"scripts/lib/côté.json", "{\n \"é\": 3\n}\n"},
        {"scripts/à part.graph", R"({
 "name": "é", "version": 1,
 "nodes": [{"id": "a", "kind": "OnStart"}, {"id": "b", "kind": "Log", "inputs": {"message": "graph"}}],
 "connections": [{"from": "a.out", "to": "b.in"}]
}
)"},
        {"models/à part.gltf", R"({
 "nodes": [{"name": "é", "mesh": 0}], "asset": {"version": "2.0"},
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
 "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA"}]
}
)"},
        {"à part.json",
         "{\n \"events\": [{\"frame\": 1, \"interact\": \"é\"},\n {\"frame\": 2, \"press\": \"KeyW\"}]\n}\n"},
        {"saves/saved.ron", "(\n values: {\"é\": 12},\n)\n"},
        {"tests/à part.rhai", "fn test_it() {\n assert_eq(\"é\".len(), 1);\n}\n", {"test", "--filter", ".rhai"}},
        {"tests/à part.lua", "function test_it()\n assert_eq(#\"é\", 2)\nend\n", {"test", "--filter", ".lua"}},
        {"à part.rhai",
         "let first = 0;\n let letter = \"é\";\nimport \"scripts/lib/côté\" as side;\nprint(letter + side::size());\n",
         {"eval", "à part.rhai"}},
    };
}

class UntidyFiles : public CliTest {
protected:
    using Change = std::function<std::string(const std::string&)>;

    void SetUp() override {
        if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP() << "it needs every reader";
        write_all();
    }

    /// `naming` changes the names of files, wherever they are written.
    void write_all(const Change& change = std::identity{}, const Change& naming = std::identity{}) {
        for (const auto& entry : std::filesystem::directory_iterator{folder.path()}) std::filesystem::remove_all(entry);
        name = naming;
        for (const ReaderSample& sample : samples) {
            // Only the game itself names its saved data.
            folder.write(sample.path.starts_with("saves") ? sample.path : name(sample.path), change(name(sample.text)));
        }
        folder.write(name("sounds/à part.wav"), text_of("tests/frozen/v1/game/sounds/tick.wav"));
    }

    Outcome play() const { return run(".", 3, {"--input", name("à part.json"), "--data", "saves"}); }

    /// All that the commands say of the project, but for times and the names of files.
    std::string behaviour() const {
        const Outcome played = play();
        const Json game = Json::parse(played.out);
        std::string said = played.err + std::format("{} sound\n", game.at("sounds").size());
        for (const Json& entity : game.at("entities")) {
            said += entity.at("position").dump();
            for (const Json& script : entity.at("scripts")) said += script.at("variables").dump();
        }
        said += std::format("\n{} passed\n", Json::parse(troupe({"test", "--json"}).out).at("passed").dump());
        const std::string graph = name("scripts/à part.graph");
        for (const Arguments& command :
             std::vector<Arguments>{{"check", "."},
                                    {"eval", name("à part.rhai")},
                                    {"diff", ".", ".", "--input", name("à part.json"), "--frames", "3", "--json"},
                                    {"graph", "ir", graph},
                                    {"graph", "layout", graph},
                                    {"graph", "wasm", graph, "-o", name("à part.wasm")},
                                    {"run", name("à part.wasm"), "--headless", "--frames", "1"},
                                    {"run", name("scripts/lib/côté.mjs"), "--headless", "--frames", "0"}}) {
            const Outcome outcome = troupe(command);
            said += std::format("{}: {} {}\n", command.front(), outcome.status, outcome.out);
        }
        return said;
    }

    /// What is said when only that file has this text.
    std::string complaint_of(const ReaderSample& sample, const std::string& text) const {
        folder.write(sample.path, text);
        const Outcome outcome = sample.command.empty() ? play() : troupe(sample.command);
        folder.write(sample.path, sample.text);
        return outcome.err + (sample.command.empty() ? "" : outcome.out);
    }

    static std::string in_capitals(const std::string& text) {
        std::string changed = text;
        for (const std::string_view extension :
             {".anim", ".ron", ".rhai", ".meta", ".lua", ".json", ".js", ".mjs", ".graph", ".gltf", ".wav", ".wasm"}) {
            std::string capitals{extension};
            for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
            changed = with_all_replaced(changed, extension, capitals);
        }
        return changed;
    }

    std::vector<ReaderSample> samples = reader_samples();
    Change name;
};

TEST_F(UntidyFiles, AMarkCrlfTabsAndCapitalsChangeNothing) {
    const Json hash = Json::parse(play().out).at("state_hash");
    const std::string clean = behaviour();
    for (const char* part : {"rhai 1", "lua 2", "js 1 é 3 two\nlines", "graph", "1 sound", "[2.0,0.0,0.0]",
                             R"([12,"two\nlines",7.0])", "2 passed", "eval: 0 é1"}) {
        EXPECT_THAT(clean, ::testing::HasSubstr(part));
    }
    EXPECT_THAT(clean, ::testing::Not(::testing::ContainsRegex("warn|error:|[a-z]: [12] ")));

    write_all(as_from_windows);
    EXPECT_EQ(Json::parse(play().out).at("state_hash"), hash);
    EXPECT_EQ(behaviour(), clean);
    write_all(std::identity{}, in_capitals);
    EXPECT_EQ(behaviour(), clean);
}

TEST_F(UntidyFiles, AnErrorIsAtTheSameLineAndColumn) {
    for (const ReaderSample& sample : samples) {
        const std::string broken = with_second_line_changed(sample.text, "\"é\"", "\"é\" @");
        const std::size_t start = broken.find('\n') + 1;
        const std::size_t column =
            count_code_points(std::string_view{broken}.substr(start, broken.find('@') - start)) + 1;
        const std::string place = sample.path.ends_with(".gltf") ? std::format("line 2, column {}", column)
                                                                 : std::format("{}:2:{}", sample.path, column);
        EXPECT_THAT(complaint_of(sample, as_from_windows(broken)), ::testing::HasSubstr(place));
    }
}

TEST_F(UntidyFiles, TheyReload) {
    write_all(as_from_windows, in_capitals);
    Process game{troupe_program(), {"run", ".", "--headless", "--realtime"}, folder.path()};
    ASSERT_TRUE(game.await("js 1"));
    folder.write("scripts/lib/côté.RHAI", as_from_windows("fn size() {\n 7\n}\n"));
    folder.write("scripts/lib/côté.LUA", as_from_windows("return {\n size = 7 }\n"));
    folder.write("scripts/lib/côté.MJS", as_from_windows("export const size =\n 7;\n"));
    for (const char* line : {"rhai 7", "lua 7", "js 7"}) EXPECT_TRUE(game.await(line)) << game.err();
    EXPECT_EQ(game.stop(SIGINT).status, 0);
}

TEST_F(UntidyFiles, ANameThatDiffersOnlyInHowAnAccentIsEncodedIsExplained) {
    std::filesystem::rename(folder.path() / "scripts/à part.lua", folder.path() / "scripts/a\u0300 part.lua");
    EXPECT_THAT(play().err, ::testing::HasSubstr("an accent is a character of its own"));
}

class SpoiltFiles : public UntidyFiles, public ::testing::WithParamInterface<std::size_t> {};

TEST_P(SpoiltFiles, EveryReaderNamesTheFileTheLineAndTheCause) {
    const Spoiling& spoiling = spoilings.at(GetParam());
    const std::string_view kind = spoiling.name;
    for (const ReaderSample& sample : samples) {
        const bool is_model = sample.path.ends_with(".gltf");
        // JavaScript takes a no-break space for a space, and a model is of use with a name that is garbled.
        if ((kind == "NoBreakSpace" && sample.path.ends_with("js")) || (kind == "Latin1" && is_model)) continue;
        const std::string line = spoiling.line != 0 ? std::to_string(spoiling.line) : "";
        const std::string place = sample.path + (is_model ? "`: it is damaged at line " : ":") + line;
        EXPECT_THAT(complaint_of(sample, spoiling.apply(sample.text)),
                    ::testing::AllOf(::testing::HasSubstr(place), ::testing::HasSubstr(spoiling.cause)));
    }
}

INSTANTIATE_TEST_SUITE_P(Each, SpoiltFiles, ::testing::Range(std::size_t{0}, spoilings.size()),
                         [](const auto& each) { return spoilings.at(each.param).name; });

} // namespace
} // namespace troupe::testing
