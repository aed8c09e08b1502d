#pragma once

#include "troupe/assets/project.hpp"
#include "troupe/tester/results.hpp"
#include "troupe/tester/run_tests.hpp"
#include "troupe/tester/test_script.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::tester {

/// An empty world with a project's settings and prefabs, for one use of one test file. What goes wrong there, and what
/// is logged, goes to a `TestResult`.
class TestWorld {
public:
    /// `options` and `result` must outlive it. The result names the file.
    TestWorld(const std::filesystem::path& root, const Project& project, const TestOptions& options,
              TestResult& result);

    /// Runs the file's top level, and lists the functions that it then has; none if it fails.
    [[nodiscard]] std::vector<script::NamedFunction> list_functions();
    /// Runs the top level, and then the function that the result names.
    void run_test();

private:
    bool start();
    void take(const Diagnostics& errors);
    void watch();

    const TestOptions* options_;
    TestResult* result_;
    /// The game's errors, until the test has been stopped for them.
    player::ProblemRows game_errors_;
    /// After that, since it may report until it is gone.
    App app_;
    test_api::TestContext context_;
    TestScript script_;
};

} // namespace troupe::tester
