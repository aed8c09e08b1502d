// Saves a change to the script of a crowd again and again, and prints the median ms of the frames that reload it and of
// the frames between them.

#include "../frame_timing.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/base/file.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/script/script_host.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <fstream>
#include <print>

namespace {

using namespace troupe;
using bench::median;
using bench::step_ms;

constexpr int instances = 10'000;
constexpr int saves = 21;

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::println(stderr, "usage: troupe_bench_reload SCRIPT SCRATCH_FOLDER keep|restart");
        return 2;
    }
    const std::string source = read_file(argv[1], Limits{}.script_bytes).value();
    const std::filesystem::path folder = argv[2];
    // Each version shows that it has taken over in a way that no workload uses.
    const auto save = [&](int version) {
        std::ofstream{folder / "edited.rhai"} << std::format(
            "{0}\nset_scale_uniform({1});\nfn on_reload() {{ set_scale_uniform({1}); }}\n", source, version);
    };
    save(1);
    App app{{.threads = 1}};
    player::add_standard_modules(app, folder);
    const bool keeps = std::string_view{argv[3]} == "keep";
    app.resource<ScriptHost>()->set_reload_mode(keeps ? ReloadMode::Keep : ReloadMode::Restart);
    const Script script{"edited.rhai"};
    for (int index = 0; index < instances; ++index) app.scene().insert(app.scene().spawn().value(), script);
    app.step(Time::fixed_dt);

    std::vector<double> reloading;
    std::vector<double> between;
    for (int version = 2; version < 2 + saves; ++version) {
        between.push_back(step_ms(app));
        save(version);
        app.resource<PendingReloads>()->paths.emplace_back("edited.rhai");
        reloading.push_back(step_ms(app));
        for (const Entity entity : app.scene().entities()) {
            if (app.scene().transform(entity)->scale.x == static_cast<float>(version)) continue;
            std::println(stderr, "error: an instance does not run version {}", version);
            return 1;
        }
    }
    std::println("[{}, {}]", median(reloading), median(between));
}
