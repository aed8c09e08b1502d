// Usage: troupe_bench_animation clip|crossfade|tween COUNT FRAMES
// The motions of bench/animation as plain loops over an array, in which each entity keeps a clock of its own.

#include "common.hpp"
#include "troupe/animation/slerp.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iterator>
#include <numbers>
#include <string>
#include <vector>

namespace {

using troupe::Transform;

struct Key {
    double time = 0;
    Transform pose;
};

Transform blend(const Transform& from, const Transform& to, double share) {
    return {.translation = from.translation + ((to.translation - from.translation) * static_cast<float>(share)),
            .rotation = troupe::animation::slerp(from.rotation, to.rotation, share)};
}

Transform sample(const std::vector<Key>& keys, double clock) {
    const double time = std::fmod(clock, keys.back().time);
    const auto to = std::ranges::upper_bound(keys, time, {}, &Key::time);
    const auto from = std::prev(to);
    return blend(from->pose, to->pose, (time - from->time) / (to->time - from->time));
}

template <class Motion>
void play(std::size_t count, int frames, Motion motion) {
    std::vector<Transform> transforms(count);
    std::vector<double> clocks(count);
    std::vector<double> frame_ms;
    for (int frame = 0; frame < frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t index = 0; index < count; ++index) transforms[index] = motion(clocks[index] += 1.0 / 60);
        frame_ms.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    troupe::bench::print_report(transforms, frame_ms);
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    const std::size_t count = std::stoul(arguments.at(1));
    const int frames = std::stoi(arguments.at(2));
    const std::vector<Key> sway{{0, {}}, {0.3, {{1, 2, 0}, {0, 0.6F, 0, 0.8F}}}, {0.8, {}}};
    const std::vector<Key> lean{{0, {}}, {0.5, {{0, 1, 3}, {0.8F, 0, 0, 0.6F}}}, {0.8, {}}};
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    const Transform goal{{1, 2, 0}, {0, half_root, 0, half_root}};

    if (arguments[0] == "clip") {
        play(count, frames, [&](double clock) { return sample(sway, clock); });
    } else if (arguments[0] == "crossfade") {
        play(count, frames, [&](double clock) { return blend(sample(sway, clock), sample(lean, clock), clock / 2); });
    } else {
        play(count, frames, [&](double clock) { return blend({}, goal, clock * clock / 4); });
    }
}
