#include "driver.hpp"
#include "table.hpp"

#include <cmath>
#include <format>
#include <print>
#include <stdexcept>
#include <string>

namespace troupe::bench {

void run_physics(Setup& setup) {
    Table table("1,000 boxes that fall on a floor, all awake: mean ms a frame",
                {"Scene", "Troupe", "Bare Bullet", "Ratio"});
    for (const std::string scene : {"columns", "heap"}) {
        if (!setup.select("physics", scene)) continue;
        std::println(stderr, "Timing 1,000 bodies in {}", scene);
        const auto best = [&](const char* engine) {
            Json quickest;
            for (int run = 0; run < best_of; ++run) {
                const Json result =
                    Json::parse(run_process({setup.programs / "troupe_bench_physics", engine, scene}).output);
                if (run == 0 || result.at("step_ms") < quickest.at("step_ms")) quickest = result;
            }
            return std::pair<double, double>{quickest.at("step_ms"), quickest.at("mean_height")};
        };
        const auto [ours, our_height] = best("troupe");
        const auto [theirs, their_height] = best("bullet");
        // A heap is chaotic, so the two agree only roughly.
        if (std::abs(our_height - their_height) > their_height / 5) {
            throw std::runtime_error(
                std::format("the {} ended {} m high, and {} m in Bullet", scene, our_height, their_height));
        }
        table.add_row(scene, {ours, theirs, ours / theirs});
    }
    table.print();
}

} // namespace troupe::bench
