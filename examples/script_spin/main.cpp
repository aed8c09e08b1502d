// Live reload with no window: an entity turns at 1 rad/s, its script is rewritten to turn at 3, and it carries on from
// where it was.

#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/base/log.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <print>
#include <random>

namespace {

double angle_about_y(const troupe::Scene& scene, troupe::Entity entity) {
    const troupe::Quat rotation = scene.transform(entity)->rotation;
    return 2 * std::atan2(rotation.y, rotation.w);
}

/// Plays for a second, in two halves.
void play(troupe::App& app, troupe::Entity spinner) {
    for (int half = 0; half < 2; ++half) {
        const double before = angle_about_y(app.scene(), spinner);
        for (int frame = 0; frame < 30; ++frame) app.step(1.0 / 60.0);
        const double angle = angle_about_y(app.scene(), spinner);
        std::println("{:.1f} s: {:.2f} rad, at {:.2f} rad/s", app.time().elapsed, angle, (angle - before) / 0.5);
    }
}

bool save_script(const std::filesystem::path& project, double speed) {
    std::filesystem::create_directories(project / "scripts");
    std::ofstream file{project / "scripts/spin.rhai"};
    file << std::format("fn update(dt) {{ rotate_y(dt * {:.1f}); }}\n", speed) << std::flush;
    if (!file) std::println(stderr, "cannot write the script in {}", project.string());
    return file.good();
}

bool run(const std::filesystem::path& project) {
    if (!save_script(project, 1)) return false;

    troupe::App app;
    app.add_module<troupe::AssetModule>(project);
    app.add_module<troupe::ScriptModule>();
    app.add_module<troupe::BaseApiModule>();
    app.add_module<troupe::RhaiModule>();
    app.log().on_line([](const troupe::LogLine& line) { std::println("{}: {}", name_of(line.level), line.message); });

    const troupe::Entity spinner = app.scene().spawn("Spinner").value();
    app.scene().insert(spinner, troupe::Script{"scripts/spin.rhai"});
    play(app, spinner);

    // A game would leave this call to the file watcher.
    if (!save_script(project, 3)) return false;
    app.resource<troupe::AssetServer>()->reload_changed_assets();
    play(app, spinner);

    return app.resource<troupe::ScriptHost>()->error_of(spinner) == nullptr;
}

} // namespace

int main() {
    const std::filesystem::path project =
        std::filesystem::temp_directory_path() / std::format("troupe_script_spin_{:x}", std::random_device{}());
    const bool worked = run(project);
    std::filesystem::remove_all(project);
    return worked ? 0 : 1;
}
