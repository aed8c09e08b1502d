#include "support/markdown.hpp"
#include "support/temp_folder.hpp"
#include "troupe/checker/check_path.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/player/run_game.hpp"
#include "troupe/script/script_extension.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <format>
#include <fstream>
#include <set>
#include <sstream>

namespace troupe::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

/// Each as "file:line: error: message". The status must agree with them.
std::vector<std::string> findings_in(const fs::path& path) {
    std::ostringstream out;
    const ExitStatus status = check_path({.path = path, .json = true}, out, out);
    const nlohmann::json result = nlohmann::json::parse(out.str());
    EXPECT_EQ(status, result.at("errors").empty() ? ExitStatus::Success : ExitStatus::Errors);
    std::vector<std::string> findings;
    for (const std::string severity : {"error", "warning"}) {
        for (const nlohmann::json& row : result.at(severity + 's')) {
            findings.push_back(std::format("{}:{}: {}: {}", row.at("file").get<std::string>(), row.at("line").dump(),
                                           severity, row.at("message").get<std::string>()));
        }
    }
    return findings;
}

class Check : public ::testing::Test {
protected:
    void SetUp() override {
        if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP() << "the cases use every module";
    }

    TempFolder folder;
};

TEST_F(Check, FindsEachMarkedMistakeAndNoOther) {
    const fs::path root = "tests/cases/check/mistakes";
    std::vector<std::string> findings = findings_in(root);
    for (const fs::directory_entry& file : fs::recursive_directory_iterator{root}) {
        std::ifstream text{file.path()};
        int number = 1;
        for (std::string line; file.is_regular_file() && std::getline(text, line); ++number) {
            const std::size_t mark = std::min(line.find(" error:"), line.find(" warning:"));
            if (mark == std::string::npos) continue;
            const std::size_t colon = line.find(':', mark);
            const std::string place = std::format("{}:{}:{}", file.path().lexically_relative(root).string(), number,
                                                  line.substr(mark, colon - mark));
            const std::string words = line.substr(std::min(colon + 2, line.size()));
            const auto is_it = [&](const std::string& each) { return each.starts_with(place) && each.contains(words); };
            EXPECT_EQ(std::erase_if(findings, is_it), 1) << place << ": " << words;
        }
    }
    EXPECT_THAT(findings, IsEmpty());
}

TEST_F(Check, PassesProgramsThatOnlyLookWrong) {
    const fs::path root = "tests/cases/check/valid";
    EXPECT_THAT(findings_in(root), IsEmpty());
    for (const fs::directory_entry& file : fs::recursive_directory_iterator{root / "scripts"}) {
        if (!file.is_regular_file()) continue;
        EXPECT_THAT(findings_in(file), IsEmpty());
        if (file.path().parent_path() != root / "scripts") continue;
        std::ostringstream log;
        EXPECT_EQ(run_game(
                      {.path = file, .frames = 2}, [] { return false; }, log, log),
                  ExitStatus::Success)
            << log.str();
    }
}

TEST_F(Check, PassesTheExamplesAndBenchmarks) {
    for (const char* path : {"bench/workloads", "bench/styles", "bench/kernels", "bench/animation", "bench/navigation",
                             "tests/cases/objects", "tests/cases/graphs/door_interact.graph"})
        EXPECT_THAT(findings_in(path), IsEmpty());
    for (const fs::directory_entry& example : fs::directory_iterator{"examples"}) {
        // The first one's JavaScript is for Node.js, and the others are only C++.
        const fs::path name = example.path().filename();
        if (name == "wasm_host" || name == "graph_embedding" || name == "rhai_standalone") continue;
        EXPECT_THAT(findings_in(example), IsEmpty());
    }
}

/// A block whose first line is a comment with a file's name is saved under that name.
TEST_F(Check, PassesTheScriptsOfTheDocs) {
    std::vector<fs::path> pages{"README.md"};
    for (const fs::directory_entry& page : fs::directory_iterator{"docs"}) {
        // The tutorial's own test checks its project, which has prefabs too.
        if (page.path().extension() == ".md" && page.path().stem() != "tutorial") pages.push_back(page);
    }
    for (const fs::path& page : pages) {
        const TempFolder project;
        project.write("project.ron",
                      "() // troupe: extern hop, half, burn, Fuel, inventory_add, inventory_has, inventory_items");
        int count = 0;
        for (const std::string language : {"rhai", "lua"}) {
            for (const std::string& block : code_blocks(page, language)) {
                const std::string first = block.substr(0, block.find('\n'));
                const bool is_named = first.ends_with('.' + language);
                project.write(is_named ? first.substr(first.contains(" game/") ? 8 : 3)
                                       : std::format("{}.{}", ++count, language),
                              block);
            }
        }
        std::vector<std::string> findings = findings_in(project.path());
        // Only the scripts are here, and a page may show a mistake with its message.
        const std::string text = read_file(page, SIZE_MAX).value();
        std::erase_if(findings, [&](const std::string& each) {
            const std::size_t hint = each.find("did you mean");
            return each.contains("no file named") || (hint != std::string::npos && text.contains(each.substr(hint)));
        });
        EXPECT_THAT(findings, IsEmpty()) << page;
    }
}

TEST_F(Check, PassesTheRhaiCasesThatRunWell) {
    // These have a real mistake, which they do not reach or which they catch.
    const std::set<std::string> unreached{"functions/pointer-11",        "library/array-callbacks-15",
                                          "library/caught-errors-16",    "library/caught-errors-22",
                                          "optimizer/same-either-way-1", "optimizer/same-either-way-6"};
    folder.write("project.ron", "()");
    for (const fs::directory_entry& file : fs::directory_iterator{"tests/cases/rhai"}) {
        std::ifstream text{file.path()};
        for (std::string line; file.path().extension() == ".jsonl" && std::getline(text, line);) {
            const nlohmann::json row = nlohmann::json::parse(line);
            if (row.contains("error")) continue;
            const fs::path place = row.at("id").get<std::string>();
            folder.write(place / "case.rhai", row.at("source").get<std::string>());
            const nlohmann::json modules = row.value("modules", nlohmann::json::object());
            for (const auto& [name, source] : modules.items())
                folder.write(place / (name + ".rhai"), source.get<std::string>());
        }
    }
    std::set<std::string> flagged;
    for (const std::string& finding : findings_in(folder.path())) {
        const std::string id = finding.substr(0, finding.find('/', finding.find('/') + 1));
        EXPECT_TRUE(unreached.contains(id)) << finding;
        flagged.insert(id);
    }
    EXPECT_EQ(flagged, unreached);
}

TEST_F(Check, AGraphsLiteralsAndCallsAreTested) {
    folder.write("project.ron", "()");
    folder.write("creak.wav", "");
    folder.write("a.graph", R"({"version": 1, "name": "A", "nodes": [{"id": "start", "kind": "OnStart"},
        {"id": "a", "kind": "PlaySound", "inputs": {"sound": "Creak.wav"}},
        {"id": "b", "kind": "SpawnEntity", "inputs": {"template": "NotMadeYet"}},
        {"id": "c", "kind": "Call", "inputs": {"function": "translate", "arg_0": 1, "arg_1": 2}},
        {"id": "d", "kind": "Call", "inputs": {"function": "get", "arg_0": "Health.curent"}}],
        "connections": [{"from": "start.out", "to": "a.in"}, {"from": "a.out", "to": "b.in"},
                        {"from": "b.out", "to": "c.in"}, {"from": "c.out", "to": "d.in"}]})");
    EXPECT_THAT(findings_in(folder.path()),
                ElementsAre(AllOf(StartsWith("a.graph:2: error"), HasSubstr("did you mean `creak.wav`")),
                            AllOf(StartsWith("a.graph:4: error"), HasSubstr("takes 1 or 3 arguments")),
                            AllOf(StartsWith("a.graph:5: error"), HasSubstr("did you mean `current`")),
                            StartsWith("a.graph:3: warning: no prefab")));
}

TEST_F(Check, AScriptFullOfMistakesGivesItsFirstHundred) {
    std::string calls;
    for (int line = 0; line < 2'000; ++line) calls += std::format("missing_{0}(); play_sound(\"{0}.wav\");\n", line);
    for (const char* name : {"a.rhai", "a.lua"}) EXPECT_THAT(findings_in(folder.write(name, calls)), SizeIs(100));
}

TEST_F(Check, AnExtensionsFunctionsAreTestedByTheirDeclarations) {
    struct Doors final : ScriptExtension {
        [[nodiscard]] std::string_view name() const override { return "doors"; }
        void declare(ScriptApi& api) override {
            api.action<std::string, std::optional<std::string>>("add_door", {"model:prefab", "side:left|right=left"},
                                                                "");
        }
    };
    App app{{.threads = 1}};
    player::add_standard_modules(app, folder.path());
    app.resource<ScriptExtensions>()->add<Doors>();
    for (const char* name : {"a.rhai", "a.lua"}) {
        folder.write(name, R"(add_door("Cube", "right"); add_door("Cueb", "lefft"); add_door(); add_dor();)");
        EXPECT_THAT(render(app.resource<ScriptHost>()->check(AssetRef<ScriptAsset>{name})),
                    AllOf(HasSubstr("mean `Cube`"), HasSubstr("mean `left`"),
                          HasSubstr("takes 1 or 2 arguments, not 0"), HasSubstr("mean `add_door`")));
    }
    EXPECT_THROW(ScriptApi{"a"}.action<std::string>("f", {"x:prefb"}, ""), std::invalid_argument);
}

} // namespace
} // namespace troupe::testing
