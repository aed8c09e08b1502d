#include "support/temp_folder.hpp"
#include "troupe/differ/diff_games.hpp"
#include "troupe/player/run_game.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <format>
#include <sstream>

namespace troupe {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

/// Two projects with a `Hero`, and a recording of 50 frames in which Space goes down in frame 30.
class Diff : public ::testing::Test {
protected:
    Diff() {
        for (const std::string version : {"a", "b"}) {
            folder.write(version + "/project.ron", "()");
            write_scene(version, "");
            folder.write(version + "/hero.rhai", "");
            folder.write(version + "/hero.lua", "");
        }
        const RunOptions options{.path = folder.path() / "a",
                                 .frames = 50,
                                 .dt = 0.02,
                                 .seed = 7,
                                 .input = folder.write("keys.json", R"({"events": [{"frame": 30, "press": "Space"}]})"),
                                 .record = folder.path() / "play.json"};
        EXPECT_EQ(run_game(options, [] { return false; }, out, err), ExitStatus::Success);
    }

    void write_scene(const std::string& version, const std::string& before_hero) const {
        folder.write(version + "/scenes/main.ron",
                     std::format(R"((entities: [(name: "Ground"), {} (name: "Hero", prefab: "Cube",
            components: {{"Script": (source: "hero.rhai"), "Scripts": [(source: "hero.lua")]}})]))",
                                 before_hero));
    }

    /// Each version has its own text in place of the `@`.
    void write_both(const std::string& file, const std::string& text, const std::string& a,
                    const std::string& b) const {
        folder.write("a/" + file, std::string{text}.replace(text.find('@'), 1, a));
        folder.write("b/" + file, std::string{text}.replace(text.find('@'), 1, b));
    }

    void on_jump(const std::string& statements, const std::string& a, const std::string& b) const {
        write_both("hero.rhai", "let bag = #{}; fn update() { if is_key_just_pressed(`Space`) { " + statements + " } }",
                   a, b);
    }

    ExitStatus diff(DiffOptions options) {
        out.str("");
        err.str("");
        options.a = folder.path() / (options.a.empty() ? "a" : options.a);
        options.b = folder.path() / (options.b.empty() ? "b" : options.b);
        options.input = folder.path() / (options.input.empty() ? "play.json" : options.input);
        return diff_games(options, [] { return false; }, out, err);
    }

    Json verdict(ExitStatus expected = ExitStatus::Errors, DiffOptions options = {}) {
        options.json = true;
        EXPECT_EQ(diff(std::move(options)), expected) << out.str();
        return Json::parse(out.str());
    }

    /// The frame, kind, entity, field and both values.
    static std::string gist(const Json& parting) {
        Json parts;
        for (const char* key : {"frame", "kind", "entity", "field", "a", "b"}) parts.push_back(parting.at(key));
        return parts.dump();
    }

    testing::TempFolder folder;
    std::ostringstream out;
    std::ostringstream err;
};

TEST_F(Diff, AChangeWithNoEffectIsNoDifference) {
    write_both("hero.rhai", "let luck = random(); fn update(dt) { translate(@, 0, 0); }", "dt * 2.0",
               "dt + dt /* the same */");
    EXPECT_EQ(verdict(ExitStatus::Success), Json::parse(R"({"parted": false, "frames": 50, "errors": []})"));
    EXPECT_EQ(diff({}), ExitStatus::Success);
    EXPECT_EQ(err.str(), "A and B are the same in 50 frames.\n");
}

TEST_F(Diff, RearrangingAScriptIsNoDifferenceButSwappingValuesIs) {
    write_both("hero.rhai", "@ let ease = |x| x * x;", "let a = 1; let b = 2;", "/* moved */ let b = 2; let a = 1;");
    write_both("hero.lua", "@ function update() end", "", "function helper() end");
    EXPECT_EQ(diff({}), ExitStatus::Success) << err.str();
    write_both("hero.lua", "@", "", "");
    write_both("hero.rhai", "@", "let a = 1; let b = 2;", "let b = 1; let a = 2;");
    EXPECT_EQ(gist(verdict()), R"([1,"variable","Hero","a",1,2])");
}

TEST_F(Diff, AChangedConstantIsFoundInTheFrameAndFieldThatItFirstReaches) {
    on_jump("translate(0, @, 0);", "0.5", "0.6");
    EXPECT_EQ(gist(verdict()), R"([30,"component","Hero","Transform.translation.y",0.5,0.6])");
    EXPECT_EQ(diff({}), ExitStatus::Errors);
    EXPECT_EQ(err.str(), "A and B part in frame 30:\n"
                         "  entity `Hero` (number 1): `Transform.translation.y` is 0.5 in A and 0.6 in B\n");
    EXPECT_EQ(diff({.frames = 29}), ExitStatus::Success);
}

TEST_F(Diff, ANamedConstantIsGivenWithItsFirstEffect) {
    write_both("hero.lua",
               "local height = @\nfunction update() if is_key_pressed('Space') then translate(0, height, 0) end end",
               "2", "3");
    const Json found = verdict();
    EXPECT_EQ(gist(found), R"([1,"variable","Hero","height",2,3])");
    EXPECT_EQ(found.at("script"), "hero.lua");
    EXPECT_EQ(gist(found.at("effect")), R"([30,"component","Hero","Transform.translation.y",2.0,3.0])");
}

TEST_F(Diff, EachKindOfStateIsCompared) {
    const std::vector<std::array<std::string, 4>> cases{
        {"bag.items = [1, #{n: @}];", "1", "1.5", R"([30,"variable","Hero","bag.items[1].n",1,1.5])"},
        {"bag.items = [1@];", "", ", 2", R"([30,"variable","Hero","bag.items[1]",null,2])"},
        {"set_material_color(1, @, 1);", "1", "0", R"([30,"component","Hero","MeshRenderer.color.g",1.0,0.0])"},
        {"@", "", "add_component(entity(), `Health`);",
         R"([30,"component","Hero","Health",null,{"current":100.0,"max":100.0}])"},
        {"@", "set_parent(entity(), `Ground`);", "", R"([30,"component","Hero","parent","Ground",null])"},
        {"shared_add(`score`, @);", "10", "20", R"([30,"shared",null,"score",10,20])"},
        {"save_data(`best`, @);", "1", "2", R"([30,"saved",null,"best",1,2])"},
        {"@", "despawn(`Ground`);", "", R"([30,"entity","Ground","exists",false,true])"},
        {"for n in 0..@ { spawn_entity(`Shot`); }", "2", "3", R"([30,"entity","Shot","exists",false,true])"},
        {"@", "", "throw 1;", R"([30,"script","Hero","state","running","paused"])"},
        {"@", "quit();", "", R"([30,"game",null,"quit",true,false])"}};
    for (const auto& [statements, a, b, expected] : cases) {
        on_jump(statements, a, b);
        const Json found = verdict();
        EXPECT_EQ(gist(found), expected);
        EXPECT_EQ(found.at("differences").size(), 1) << found;
    }
}

TEST_F(Diff, OneMoreEntityDoesNotUpsetTheMatchingOfTheRest) {
    write_scene("b", R"((name: "Tree"),)");
    const Json found = verdict();
    EXPECT_EQ(gist(found), R"([1,"entity","Tree","exists",false,true])");
    EXPECT_EQ(found.at("differences").size(), 1);
}

TEST_F(Diff, StateThatNoFieldShowsStillCounts) {
    write_both("hero.lua",
               "local tick; do local n = 0; tick = function() n = n + @ end end\n"
               "function update() if is_key_pressed('Space') then tick() end end",
               "1", "2");
    const Json found = verdict();
    EXPECT_EQ(found.at("frame"), 30);
    EXPECT_EQ(found.at("field"), "state_hash");
}

TEST_F(Diff, TwoLoneScriptsAreComparedByWhatTheyDoAndNotByTheirNames) {
    folder.write("old.rhai", "fn update() { if is_key_pressed(`Space`) { translate(1, 0, 0); } }");
    folder.write("same.lua", "function update() if is_key_pressed('Space') then translate(1, 0, 0) end end");
    folder.write("new.rhai", "fn update() { if is_key_pressed(`Space`) { translate(2, 0, 0); } }");
    EXPECT_EQ(diff({.a = "old.rhai", .b = "same.lua"}), ExitStatus::Success) << err.str();
    EXPECT_EQ(gist(verdict(ExitStatus::Errors, {.a = "old.rhai", .b = "new.rhai"})),
              R"([30,"component","0","Transform.translation.x",1.0,2.0])");
}

TEST_F(Diff, APlainInputFileIsPlayedPastItsLastEvent) {
    write_both("hero.rhai", "fn update() { if elapsed > 2.0 - 1e-9 { shared_set(`late`, @); } }", "1", "2");
    EXPECT_EQ(verdict(ExitStatus::Errors, {.input = "keys.json"}).at("frame"), 120);
}

TEST_F(Diff, ErrorsAreReportedAndWhatCannotLoadIsRefused) {
    on_jump("throw @;", "1", "1");
    const Json found = verdict();
    EXPECT_EQ(found.at("parted"), false);
    EXPECT_EQ(found.at("errors").at(0).at("file"), "hero.rhai");
    EXPECT_THAT(verdict(ExitStatus::Refused, {.b = "absent"}).at("errors").dump(), HasSubstr("in B, "));
    EXPECT_EQ(diff({.input = "absent.json"}), ExitStatus::Refused);
    EXPECT_THAT(err.str(), HasSubstr("cannot read the input file"));
}

} // namespace
} // namespace troupe
