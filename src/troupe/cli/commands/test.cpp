#include "troupe/cli/commands.hpp"
#include "troupe/tester/run_tests.hpp"

#include <iostream>
#include <memory>

namespace troupe::cli {

void add_test(Command program, const Setup& setup) {
    const auto options = std::make_shared<TestOptions>(TestOptions{.interrupted = was_interrupted, .setup = setup});
    Command command = program.add_command("test", "Run the test_* functions in a project's tests folder");
    command.add_text("PATH", "", options->path, "A project, or one test file (default: this folder)");
    command.add_text("--filter", "TEXT", options->filter, "Run only the tests with TEXT in their FILE::NAME");
    command.add_flag("--json", options->json, "Print the results as JSON");
    command.add_text("--junit", "FILE", options->junit, "Write a JUnit XML report; - is standard output");
    command.add_whole_number("--max-seconds", options->max_seconds, "The game time of one test (default: 600)", 1);
    command.add_whole_number("--seed", options->seed, "The seed of random numbers (default: 0)");
    command.on_run([options] {
        const InterruptCatcher catcher;
        return run_tests(*options, std::cout, std::cerr);
    });
}

} // namespace troupe::cli
