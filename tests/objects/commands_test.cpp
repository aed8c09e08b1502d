#include "support/markdown.hpp"
#include "support/temp_folder.hpp"
#include "troupe/checker/check_path.hpp"
#include "troupe/player/run_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace troupe::testing {
namespace {

using Json = nlohmann::json;
using ::testing::ElementsAre;

class ObjectCommands : public ::testing::Test {
protected:
    static Json run(RunOptions options, ExitStatus status = ExitStatus::Success) {
        std::ostringstream out;
        std::ostringstream err;
        options.report = "-";
        EXPECT_EQ(run_game(options, [] { return false; }, out, err), status) << err.str();
        return Json::parse(out.str());
    }

    /// Each error as `file:line code`.
    static std::vector<std::string> check(const std::filesystem::path& path, bool syntax_only = false) {
        std::ostringstream out;
        const ExitStatus status = check_path({.path = path, .json = true, .syntax_only = syntax_only}, out, out);
        const Json report = Json::parse(out.str());
        EXPECT_EQ(report.at("warnings"), Json::array());
        std::vector<std::string> errors;
        for (const Json& row : report.at("errors")) {
            errors.push_back(row.at("file").get<std::string>() + ":" + row.at("line").dump() + " " +
                             row.at("code").get<std::string>());
        }
        EXPECT_EQ(status, errors.empty() ? ExitStatus::Success : ExitStatus::Errors);
        return errors;
    }

    TempFolder folder;
};

TEST_F(ObjectCommands, EachCaseMatchesThreeJsOnNode) {
    const std::filesystem::path cases = "tests/cases/objects";
    const Json expected = Json::parse(read_file(cases / "expected.json", SIZE_MAX).value());
    ASSERT_EQ(expected.at("objects").size(), 6);
    for (const auto& [file, facts] : expected.at("objects").items()) {
        const Json report =
            run({.path = cases / file, .frames = 60, .class_name = facts.at("className").get<std::string>()});
        const Json& object = report.at("entities").at(0).at("object");
        for (const char* key : {"meshes", "vertices", "triangles", "lights"})
            EXPECT_EQ(object.at(key), facts.at(key)) << file;
        for (const char* corner : {"min", "max"}) {
            EXPECT_THAT(object.at("bounds").at(corner).get<std::vector<double>>(),
                        ::testing::Pointwise(::testing::DoubleNear(expected.at("tolerance").get<double>()),
                                             facts.at("bounds").at(corner).get<std::vector<double>>()))
                << file;
        }
    }
}

TEST_F(ObjectCommands, TheExampleChecksCleanAndBuildsThreeObjects) {
    EXPECT_THAT(check("examples/script_objects"), ElementsAre());
    const Json report = run({.path = "examples/script_objects", .frames = 2});
    EXPECT_EQ(report.at("logs"), Json::array());
    std::vector<int> meshes;
    for (const Json& entity : report.at("entities")) {
        if (entity.contains("object")) meshes.push_back(entity.at("object").at("meshes").get<int>());
    }
    EXPECT_THAT(meshes, ElementsAre(2, 3, 0));
}

TEST_F(ObjectCommands, TheManualsExampleGivesTheReportThatItShows) {
    const char* page = "docs/script-objects.md";
    const std::filesystem::path script = folder.write("scripts/totem.js", code_blocks(page, "js").at(0));
    folder.write("project.ron", "()");
    const Json report = run({.path = folder.write("scenes/main.ron", code_blocks(page, "ron").at(0)), .frames = 1});
    EXPECT_EQ(report.at("entities").at(0).at("object"), Json::parse(code_blocks(page, "json").at(0)));
    EXPECT_EQ(run({.path = script, .frames = 1, .class_name = "Totem"}).at("entities").at(0).at("object").at("meshes"),
              3);
}

TEST_F(ObjectCommands, ALoneFileTakesItsClassFromItsName) {
    const std::string text = R"(import { Group } from "three"; export class Rock { build() { return new Group(); } })";
    const Json report = run({.path = folder.write("Rock.js", text), .frames = 1, .count = 2});
    EXPECT_EQ(report.at("entities").at(1).at("components").at("ScriptObject").at("runtime_state"), "ready");
    const Json failed = run({.path = folder.write("stone.js", text), .frames = 1}, ExitStatus::Errors);
    EXPECT_EQ(failed.at("errors").at(0).at("code"), "ClassNotFound");
    EXPECT_FALSE(failed.at("entities").at(0).contains("object"));
}

TEST_F(ObjectCommands, AScriptCanReadTheStateAndEditTheData) {
    folder.write("a.js", R"(import { Group } from "three"; export class A {
        data = { size: 1 }; build() { return new Group(); } update() { console.log(this.data.size); } })");
    folder.write("a.rhai", R"(fn update() {
        print(get("ScriptObject.runtime_state"));
        set("ScriptObject.data.size", get("ScriptObject.data.size") + 1); })");
    const Json report = run({.path = folder.write("a.ron", R"((entities: [(components: {"Script": (source: "a.rhai"),
        "ScriptObject": (script_url: "a.js", class_name: "A", data: {"size": 5})})]))"),
                             .frames = 2});
    std::vector<std::string> messages;
    for (const Json& line : report.at("logs")) messages.push_back(line.at("message").get<std::string>());
    EXPECT_THAT(messages, ElementsAre("idle", "6", "ready", "7"));
}

TEST_F(ObjectCommands, CheckFindsErrorsAndRunsNothing) {
    folder.write("endless.js", "for (;;) {}");
    folder.write("missing.js", "\nimport './none.js';");
    folder.write("name.js", "\n\nimport { Msh } from 'three';");
    folder.write("syntax.js", "let a;\nlet b = ;");
    EXPECT_THAT(check(folder.path()),
                ElementsAre("missing.js:2 ModuleNotFound", "name.js:3 ExportNotFound", "syntax.js:2 Syntax"));
    EXPECT_THAT(check(folder.path(), true), ElementsAre("syntax.js:2 Syntax"));
    EXPECT_THAT(check(folder.path() / "syntax.js"), ElementsAre("syntax.js:2 Syntax"));
    EXPECT_THAT(
        check(folder.write("a.ron", R"((entities: [(components: {"ScriptObject": (script_url: "syntax.js")})]))")),
        ElementsAre("syntax.js:2 Syntax"));
}

} // namespace
} // namespace troupe::testing
