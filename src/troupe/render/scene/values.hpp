#pragma once

// Turns the numbers that authors write into those that shaders can take.

#include "troupe/world/components.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::rendering {

/// Holds numbers to their ranges, and remembers whether any needed it.
class Mender {
public:
    /// `usual` stands in for one that is not finite.
    [[nodiscard]] float held(float value, float least, float most, float usual) {
        if (value >= least && value <= most) return value;
        has_mended_ = true;
        return std::clamp(std::isfinite(value) ? value : usual, least, most);
    }

    /// A part that is merely outside 0 to 1 is no fault: a fade often overshoots.
    [[nodiscard]] float fraction(float value) { return std::clamp(held(value, -1e3F, 1e3F, 1), 0.0F, 1.0F); }

    [[nodiscard]] glm::vec4 linear(const Color& srgb) {
        const auto decode = [this](float given) {
            const float part = fraction(given);
            return part <= 0.04045F ? part / 12.92F : std::pow((part + 0.055F) / 1.055F, 2.4F);
        };
        return {decode(srgb.r), decode(srgb.g), decode(srgb.b), fraction(srgb.a)};
    }

    [[nodiscard]] bool has_mended() const { return has_mended_; }

private:
    bool has_mended_ = false;
};

/// A linear colour and its alpha, from 0 to `full_tint`.
using Tint = glm::u16vec4;
inline constexpr std::uint16_t full_tint = 0xFFFF;

inline Tint tint_of(glm::vec4 linear) {
    return Tint{(glm::clamp(linear, 0.0F, 1.0F) * float{full_tint}) + 0.5F};
}

} // namespace troupe::rendering
