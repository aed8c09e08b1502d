#pragma once

#include "troupe/base/math.hpp"

#include <algorithm>
#include <cmath>
#include <print>
#include <vector>

namespace troupe::bench {

inline void rotate_y(Transform& transform, float angle) {
    const float sine = std::sin(angle / 2);
    const float cosine = std::cos(angle / 2);
    const auto [x, y, z, w] = transform.rotation;
    transform.rotation = {(cosine * x) + (sine * z), (cosine * y) + (sine * w), (cosine * z) - (sine * x),
                          (cosine * w) - (sine * y)};
}

/// The part of Troupe's report that the driver reads.
inline void print_report(const std::vector<Transform>& transforms, std::vector<double> frame_ms) {
    std::print(R"({{"entities": [)");
    for (const std::size_t index : {0, 1, 999}) {
        const auto& [position, rotation, scale] = transforms[index];
        std::print(
            R"({}{{"name": "{}", "position": [{}, {}, {}], "rotation": [{}, {}, {}, {}], "scale": [{}, {}, {}]}})",
            index == 0 ? "" : ", ", index, position.x, position.y, position.z, rotation.x, rotation.y, rotation.z,
            rotation.w, scale.x, scale.y, scale.z);
    }
    std::ranges::sort(frame_ms);
    std::println(R"(], "stats": {{"frame_ms_median": {}, "frame_ms_p99": {}}}}})", frame_ms[frame_ms.size() / 2],
                 frame_ms[frame_ms.size() * 99 / 100]);
}

} // namespace troupe::bench
