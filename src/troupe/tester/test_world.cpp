#include "troupe/tester/test_world.hpp"

#include "troupe/api/project_settings.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/modules.hpp"

#include <format>

namespace troupe::tester {
namespace {

/// The code of the error that only stops a test, and that gives way to the game's own.
constexpr std::string_view game_failed = "GameFailed";

App& equip(App& app, const std::filesystem::path& root, const Project& project, const Setup& setup) {
    player::add_game_modules(app, root, setup);
    apply_project(app, project);
    // Nothing listens yet: a broken prefab is the project's error, and not each test's.
    load_prefabs(app);
    return app;
}

} // namespace

TestWorld::TestWorld(const std::filesystem::path& root, const Project& project, const TestOptions& options,
                     TestResult& result)
    : options_(&options), result_(&result), app_({.seed = options.seed}),
      context_(equip(app_, root, project, options.setup), {.file = result.file,
                                                           .max_seconds = static_cast<double>(options.max_seconds),
                                                           .watch = [this] { watch(); },
                                                           .on_time_passed = [this] { script_.note_time_passed(); }}),
      script_(context_) {
    app_.log().on_line([this](const LogLine& line) {
        if (line.outcome.empty()) result_->logs.add(line, app_.time().frame);
    });
    app_.log().on_problem([this](const Diagnostic& problem, std::string_view entity, std::uint64_t count) {
        if (problem.severity == Severity::Error) {
            game_errors_.add(problem, entity, count);
        } else {
            app_.log().write({.level = LogLevel::Warn, .message = render(problem), .entity = entity});
        }
    });
}

std::vector<script::NamedFunction> TestWorld::list_functions() {
    return start() ? script_.functions() : std::vector<script::NamedFunction>{};
}

void TestWorld::run_test() {
    if (start()) take(script_.call(result_->name));
    result_->frames = app_.time().frame;
    result_->compared = context_.compared;
}

bool TestWorld::start() {
    take(script_.start(result_->file));
    return !result_->has_failed();
}

void TestWorld::take(const Diagnostics& errors) {
    for (auto [problem, entity, count] : game_errors_.rows()) {
        if (!errors.empty())
            problem.notes.push_back(std::format("the test was at {}:{}", errors[0].file, errors[0].line));
        result_->errors.add(problem, entity, count);
    }
    for (const Diagnostic& error : errors) {
        if (error.code != game_failed) result_->errors.add(error);
    }
}

void TestWorld::watch() {
    if (!game_errors_.rows().empty()) test_api::TestContext::stop(std::string{game_failed}, "the game met an error");
    if (options_->interrupted && options_->interrupted()) {
        test_api::TestContext::stop("Interrupted", "the test was interrupted");
    }
}

} // namespace troupe::tester
