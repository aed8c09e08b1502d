// Plays one script on a million entities in two games, frame about: one with every standard module, and one with only
// those that Rhai needs.

#include "../frame_timing.hpp"
#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/player/modules.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <print>

namespace {

using namespace troupe;
using bench::median;
using bench::step_ms;

void populate(App& app, const Script& script) {
    constexpr std::size_t count = 1'000'000;
    Scene& scene = app.scene();
    scene.reserve(count);
    for (std::size_t index = 0; index < count; ++index) scene.insert(scene.spawn().value(), script);
    app.step(Time::fixed_dt);
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::println(stderr, "usage: troupe_bench_player FOLDER SCRIPT");
        return 2;
    }
    App full{{.threads = 1}};
    player::add_standard_modules(full, argv[1]);
    App bare{{.threads = 1}};
    bare.add_module<AssetModule>(argv[1]);
    bare.add_module<ScriptModule>();
    bare.add_module<BaseApiModule>();
    bare.add_module<RhaiModule>();
    populate(full, Script{argv[2]});
    populate(bare, Script{argv[2]});

    std::vector<double> full_times;
    std::vector<double> bare_times;
    for (int frame = 0; frame < 60; ++frame) {
        full_times.push_back(step_ms(full));
        bare_times.push_back(step_ms(bare));
    }
    if (full.resource<ScriptHost>()->state_hash() != bare.resource<ScriptHost>()->state_hash()) {
        std::println(stderr, "error: the two games differ");
        return 1;
    }
    std::println("[{}, {}]", median(full_times), median(bare_times));
}
