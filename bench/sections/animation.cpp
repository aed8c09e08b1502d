#include "driver.hpp"
#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <print>
#include <stdexcept>

namespace troupe::bench {
namespace {

bool have_same_poses(const Json& ours, const Json& theirs) {
    const auto is_close = [](double a, double b) { return std::abs(a - b) <= 1e-4; };
    return std::ranges::equal(ours.at("entities"), theirs.at("entities"), [&](const Json& a, const Json& b) {
        return std::ranges::equal(a.at("position"), b.at("position"), is_close) &&
               std::ranges::equal(a.at("rotation"), b.at("rotation"), is_close);
    });
}

} // namespace

void run_animation(Setup& setup) {
    constexpr int count = 10'000;
    constexpr int frames = 60;
    Table table("Animating the position and rotation of 10,000 entities: median ms a frame",
                {"Motion", "Troupe", "C++", "Ratio"});
    for (const std::string name : {"clip", "crossfade", "tween"}) {
        if (!setup.select("animation", name)) continue;
        std::println(stderr, "Timing the {}", name);
        const Command run =
            sized(reporting(troupe_run(setup, std::format("animation/{}.rhai", name), 1)), count, frames);
        const Command peer{setup.programs / "troupe_bench_animation", name, std::to_string(count),
                           std::to_string(frames)};
        const Json ours = Json::parse(best_run(run).output);
        const Json theirs = Json::parse(best_run(peer).output);
        if (!have_same_poses(ours, theirs))
            throw std::runtime_error(
                std::format("`{}` and `{}` end in different poses", describe(run), describe(peer)));
        const double our_ms = ours.at("stats").at("frame_ms_median");
        const double their_ms = theirs.at("stats").at("frame_ms_median");
        table.add_row(std::format("`{}`", name), {our_ms, their_ms, our_ms / their_ms});
    }
    table.print();
}

} // namespace troupe::bench
