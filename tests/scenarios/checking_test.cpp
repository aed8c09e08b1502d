#include "scenarios/scenario.hpp"
#include "support/temp_folder.hpp"
#include "troupe/checker/project_checker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <format>

namespace troupe::testing {
namespace {

/// As its files stand when it starts.
Diagnostics check_scenario(const Scenario& scenario, Language language) {
    const TempFolder folder;
    std::string project;
    for (const ScenarioStep& step : scenario.steps) {
        if (step.command == "run") break;
        const std::string name = step.argument.substr(0, step.argument.find(' '));
        const std::string extension = '.' + extension_of(language);
        if (step.command == "project") project = step.argument;
        if (step.command == "script" || step.command == "crowd") folder.write(name + extension, step.text(language));
        if (step.command == "file" || step.command == "sound") {
            folder.write(replaced(name, ".ext", extension), step.text(language));
        }
    }
    folder.write("project.ron", std::format("({}) // troupe: extern show", project));
    folder.write("scenes/main.ron", "()");
    return checker::check_target({.root = folder.path()}, CheckDepth::Full, {});
}

bool shows_a_mistake(const Scenario& scenario) {
    return std::ranges::any_of(scenario.steps, [](const ScenarioStep& step) {
        const auto complains = [](const std::string& line) {
            return line.contains(" fails ") || line.contains(" warn");
        };
        return step.command == "mistaken" || (step.command == "run" && std::ranges::any_of(step.body, complains));
    });
}

TEST(Checking, FindsNothingInAScenarioThatShowsNoMistake) {
    if (!std::string_view{TROUPE_ROOMS_LEFT_OUT}.empty()) GTEST_SKIP();
    for (const Scenario& scenario : read_scenarios()) {
        for (const Language language : {Language::Rhai, Language::Lua}) {
            if (!scenario.is_for(language) || shows_a_mistake(scenario)) continue;
            EXPECT_EQ(render(check_scenario(scenario, language)), "") << scenario;
        }
    }
}

} // namespace
} // namespace troupe::testing
