// An engine with its own registry, transform and loop, whose ships are moved by scripts/ship.rhai.
//
// usage: embed [SECONDS]
// Give it a minute, and edit the script while it runs.

#include "scripting.hpp"

#include <chrono>
#include <format>
#include <sstream>
#include <thread>

namespace {

constexpr int ship_count = 10'000;
constexpr int frames_per_second = 60;

void print_status(const Pose& flagship, const troupe::ScriptStats& script) {
    const auto [x, y, z] = flagship.place;
    std::cout << std::format("flagship at ({:.1f}, {:.1f}, {:.1f}); {} ships {}\n", x, y, z, script.instances,
                             script.batched ? "in lanes" : "one at a time: " + script.why_not)
              << std::flush;
}

} // namespace

int main(int argc, char** argv) {
    int seconds = 3;
    if (argc > 2 || (argc == 2 && !(std::istringstream{argv[1]} >> seconds))) {
        std::cerr << "usage: embed [SECONDS]\n";
        return 2;
    }

    entt::registry registry;
    Scripting scripting{registry, EMBED_FOLDER};
    entt::entity flagship = entt::null;
    for (int row = ship_count; row-- > 0;) {
        flagship = registry.create();
        registry.emplace<Pose>(flagship).place = {0, 0, static_cast<float>(row)};
        scripting.attach(flagship, "scripts/ship.rhai");
    }

    const auto start = std::chrono::steady_clock::now();
    for (long frame = 1; frame <= long{seconds} * frames_per_second; ++frame) {
        scripting.app.step(1.0 / frames_per_second);

        // Here the engine would draw `registry.view<Pose>()`.
        if (frame % (frames_per_second / 2) == 0) {
            print_status(registry.get<Pose>(flagship), scripting.app.resource<troupe::ScriptHost>()->stats().at(0));
        }
        std::this_thread::sleep_until(start +
                                      (frame * std::chrono::nanoseconds{std::chrono::seconds{1}} / frames_per_second));
    }
}
