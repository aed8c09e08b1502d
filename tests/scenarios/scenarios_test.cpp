#include "scenarios/performance.hpp"
#include "scenarios/scenario.hpp"
#include "support/temp_folder.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/script/script_bindings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace troupe::testing {
namespace {

Performance perform_well(const Scenario& scenario, const Staging& staging, const char* manner) {
    Performance performance = perform(scenario, staging);
    for (const std::string& mistake : performance.mistakes) ADD_FAILURE() << manner << ": " << mistake;
    return performance;
}

/// The wording of an error or a compiler's warning is the language's own, and a scenario may expect other differences.
std::vector<std::string> lines_in_common(const Scenario& scenario, std::vector<std::string> log) {
    const bool differs = std::ranges::any_of(scenario.steps, [](const ScenarioStep& step) {
        return step.command == "run" && step.lines(Language::Rhai) != step.lines(Language::Lua);
    });
    std::erase_if(log, [&](const std::string& line) {
        return differs || line.contains(" fails ") || (line.contains(" warn") && !line.contains("command skipped"));
    });
    return log;
}

class Scenarios : public ::testing::TestWithParam<Scenario> {};

TEST_P(Scenarios, PlaysAsWritten) {
    const Scenario& scenario = GetParam();
    Performance rhai;
    Performance lua;
    if (scenario.is_for(Language::Rhai)) rhai = perform_well(scenario, {}, "Rhai");
    if (scenario.is_for(Language::Lua)) lua = perform_well(scenario, {.language = Language::Lua}, "Lua");
    if (HasFailure()) return;

    if (scenario.is_for(Language::Rhai)) {
        for (const Performance& other : {perform_well(scenario, {.batch = false}, "Rhai without batching"),
                                         perform_well(scenario, {.threads = 2}, "Rhai on two threads")}) {
            EXPECT_EQ(other.log, rhai.log);
            EXPECT_EQ(other.state_hashes, rhai.state_hashes);
        }
    }
    if (scenario.is_for(Language::Rhai) && scenario.is_for(Language::Lua)) {
        EXPECT_EQ(lines_in_common(scenario, lua.log), lines_in_common(scenario, rhai.log));
        for (std::size_t run = 0; run < rhai.worlds.size(); ++run) ASSERT_EQ(lua.worlds.at(run), rhai.worlds[run]);
        EXPECT_EQ(lua.scene_hash, rhai.scene_hash);
    }

    for (const std::string& subject : scenario.words_of("about")) {
        for (const Language language : {Language::Rhai, Language::Lua}) {
            EXPECT_FALSE(perform(scenario, {.language = language, .without = subject}).mistakes.empty())
                << "in " << extension_of(language) << " it passes without `" << subject << "` too";
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Data, Scenarios, ::testing::ValuesIn(read_scenarios()),
                         [](const auto& scenario) { return scenario.param.name; });

TEST(Coverage, EveryFunctionGlobalAndHookIsTheSubjectOfAScenarioInBothLanguages) {
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP();
    const TempFolder folder;
    App app{{.threads = 1}};
    player::add_standard_modules(app, folder.path());
    const std::shared_ptr<const ScriptBindings> bindings = app.resource<ScriptHost>()->bindings();
    std::set<std::string> declared;
    for (const ScriptApi::Function& function : bindings->functions()) declared.insert(function->name);
    for (const ScriptApi::Function& global : bindings->globals()) declared.insert(global->name);
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP();
    for (const ScriptHookInfo& hook : script_hooks()) {
        declared.emplace(hook.name);
        if (!hook.other_name.empty()) declared.emplace(hook.other_name);
    }

    std::set<std::string> covered;
    for (const Scenario& scenario : read_scenarios()) {
        for (const std::string& subject : scenario.words_of("about")) {
            EXPECT_TRUE(declared.contains(subject)) << scenario << ": nothing is named `" << subject << '`';
            if (scenario.is_for(Language::Rhai) && scenario.is_for(Language::Lua)) covered.insert(subject);
        }
    }
    for (const std::string& name : declared) {
        EXPECT_TRUE(covered.contains(name)) << "no scenario in tests/scenarios/data is about `" << name << '`';
    }
}

TEST(Patterns, AllowForRoundingAndGapsAndNothingElse) {
    EXPECT_TRUE(matches("(0.0, 1.5)", "(-4.4e-08, 1.50001)"));
    EXPECT_TRUE(matches("line 3...found", "line 3: not found"));
    EXPECT_FALSE(matches("1.5", "1.501"));
    EXPECT_FALSE(matches("1.0", "1"));
    EXPECT_FALSE(matches("1", "1.0"));
    EXPECT_FALSE(matches("3...", "37"));
    EXPECT_FALSE(matches("a", "ab"));
}

} // namespace
} // namespace troupe::testing
