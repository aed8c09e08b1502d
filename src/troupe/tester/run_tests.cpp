#include "troupe/tester/run_tests.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/text.hpp"
#include "troupe/player/refuse.hpp"
#include "troupe/tester/broken_files.hpp"
#include "troupe/tester/reports.hpp"
#include "troupe/tester/test_files.hpp"
#include "troupe/tester/test_names.hpp"
#include "troupe/tester/test_world.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <format>
#include <fstream>
#include <tuple>

namespace troupe {
namespace tester {
namespace {

class TestRunner {
public:
    /// Each test is described on `progress` as it ends, unless that is null.
    TestRunner(const TestOptions& options, std::ostream* progress) : options_(&options), progress_(progress) {}

    /// False if the path or its project.ron cannot be loaded.
    bool run() {
        const std::expected<void, Diagnostic> loaded = load();
        if (!loaded) {
            results.add(loaded.error());
            return false;
        }
        for (const std::string& path : files_.paths) run_file(path);
        if (is_interrupted()) {
            results.add({.code = "Interrupted", .message = "interrupted, so some tests may not have run"});
            return true;
        }
        if (results.tests.empty() && results.errors.rows().empty()) results.add(no_tests());
        // A folder with no tests may be anything, a whole home folder even.
        if (files_.paths.empty()) return true;
        const Reach reach = files_.is_whole && options_->filter.empty() ? Reach::WholeProject : Reach::Prefabs;
        for (const Diagnostic& error : find_broken_files(files_.root, project_, options_->setup, reach))
            results.add(error);
        return true;
    }

    Results results;

private:
    std::expected<void, Diagnostic> load() {
        std::expected<TestFiles, Diagnostic> files = find_test_files(options_->path);
        if (!files) return std::unexpected{std::move(files.error())};
        files_ = std::move(*files);
        Diagnostics problems;
        std::expected<Project, Diagnostic> project = load_project(files_.root, problems);
        for (const Diagnostic& problem : problems) results.add(problem);
        return project.transform([this](const Project& loaded) { project_ = loaded; });
    }

    void run_file(const std::string& path) {
        for (const script::NamedFunction& function : tests_in(path)) {
            names_.push_back(function.name);
            if (is_interrupted() || !std::format("{}::{}", path, function.name).contains(options_->filter)) continue;
            const auto& [file, span] = function.place;
            TestResult test{
                .file = path, .line = file->name() == path ? file->line_of(span.offset) : 0, .name = function.name};
            const auto start = std::chrono::steady_clock::now();
            TestWorld{files_.root, project_, *options_, test}.run_test();
            test.seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
            if (progress_ != nullptr) *progress_ << describe_test(test) << std::flush;
            if (!options_->json && !options_->junit) test.logs = {};
            results.tests.push_back(std::move(test));
        }
    }

    /// In the order written.
    std::vector<script::NamedFunction> tests_in(const std::string& path) {
        if (is_interrupted()) return {};
        TestResult listing{.file = path};
        std::vector<script::NamedFunction> functions =
            TestWorld{files_.root, project_, *options_, listing}.list_functions();
        for (const auto& [problem, entity, count] : listing.errors.rows()) results.errors.add(problem, entity, count);
        std::erase_if(functions, [](const auto& function) { return !function.name.starts_with(test_prefix); });
        std::ranges::sort(functions, {}, [](const script::NamedFunction& function) {
            return std::tie(function.place.file->name(), function.place.span.offset, function.name);
        });
        for (const auto& [name, place, parameters] : functions) {
            if (parameters == 0) continue;
            Diagnostic warning = place.file->error(place.span, Phase::Compile, "NotATest",
                                                   std::format("`{}` is not run", name), "a test takes no parameters");
            warning.severity = Severity::Warning;
            results.add(warning);
        }
        std::erase_if(functions, [](const auto& function) { return function.parameters != 0; });
        return functions;
    }

    [[nodiscard]] Diagnostic no_tests() const {
        const std::string file = files_.is_whole || files_.paths.size() != 1 ? "tests" : files_.paths.front();
        if (names_.empty()) {
            return {.code = "NoTests",
                    .message = "there are no tests",
                    .file = file,
                    .hint = "write a function named `test_...` in a .rhai or .lua file in `tests/`"};
        }
        return {.code = "NoTests",
                .message = std::format("there are no tests with `{}` in their names", options_->filter),
                .file = file,
                .hint = did_you_mean(options_->filter, std::vector<std::string_view>(names_.begin(), names_.end()))};
    }

    [[nodiscard]] bool is_interrupted() const { return options_->interrupted && options_->interrupted(); }

    const TestOptions* options_;
    std::ostream* progress_;
    TestFiles files_;
    Project project_;
    /// Of all the tests, run or not.
    std::vector<std::string> names_;
};

Diagnostic unwritable_junit(const std::filesystem::path& path, std::string_view cause) {
    return {.message = std::format("cannot write the JUnit report to `{}`: {}", path.string(), cause)};
}

} // namespace
} // namespace tester

ExitStatus run_tests(const TestOptions& options, std::ostream& out, std::ostream& err) {
    const bool junit_to_out = options.junit == "-";
    if (junit_to_out && options.json) {
        return player::refuse(err, {.message = "`--json` and `--junit -` cannot share standard output"});
    }
    // Before the run, so that a bad path costs no time and an old report cannot pass for this one's.
    std::ofstream junit;
    if (options.junit && !junit_to_out) {
        // `--junit tests/a.rhai` is a slip for a PATH.
        if (kind_of(absolute_path(*options.junit).string()) != AssetKind::Other) {
            return player::refuse(err,
                                  tester::unwritable_junit(*options.junit, "that is the name of a project's file"));
        }
        std::error_code left_to_open;
        create_directories(options.junit->parent_path(), left_to_open);
        junit.open(*options.junit, std::ios::binary);
    }
    const auto refuse_junit = [&] {
        return player::refuse(err, tester::unwritable_junit(*options.junit, std::generic_category().message(errno)));
    };
    if (!junit) return refuse_junit();

    tester::TestRunner runner{options, options.json ? nullptr : &err};
    const bool loaded = runner.run();
    const tester::Results& results = runner.results;
    if (options.json) {
        tester::write_json(results, out);
    } else {
        err << tester::describe_end(results) << std::flush;
    }
    if (options.junit) (junit_to_out ? out : junit) << tester::junit_xml(results) << std::flush;
    if (!junit) return refuse_junit();
    if (!out) return player::refuse_for_lost_output(err);
    if (!loaded) return ExitStatus::Refused;
    return results.failed() == 0 && results.errors.rows().empty() ? ExitStatus::Success : ExitStatus::Errors;
}

} // namespace troupe
