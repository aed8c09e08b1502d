#pragma once

// The engine's own components. They know nothing of Troupe.

#include <array>

struct Pose {
    std::array<float, 3> place{};
    /// A quaternion: x, y, z, w.
    std::array<float, 4> facing{0, 0, 0, 1};
};
