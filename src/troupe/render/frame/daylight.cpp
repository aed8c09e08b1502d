#include "troupe/render/frame/daylight.hpp"

#include <glm/trigonometric.hpp>

#include <array>

namespace troupe::rendering {
namespace {

struct Hour {
    /// Of the sun, in degrees.
    float elevation = 0;
    Daylight light;
};

// Chosen by eye. A low sun is the stronger, as if the eye had opened to the ground that it only grazes.
// clang-format off
constexpr std::array<Hour, 5> hours{{
    {-12, {.from_above = {0.060F, 0.072F, 0.110F}, .from_below = {0.028F, 0.030F, 0.040F},
           .zenith = {0.004F, 0.007F, 0.020F}, .horizon = {0.022F, 0.032F, 0.062F}, .nadir = {0.008F, 0.010F, 0.016F}}},
    {-2, {.from_above = {0.15F, 0.15F, 0.24F}, .from_below = {0.06F, 0.05F, 0.07F},
          .zenith = {0.020F, 0.040F, 0.130F}, .horizon = {0.30F, 0.19F, 0.24F}, .nadir = {0.028F, 0.027F, 0.042F},
          .glow = {0.55F, 0.15F, 0.02F}}},
    {3, {.sun = {1.70F, 0.82F, 0.36F}, .from_above = {0.21F, 0.21F, 0.30F}, .from_below = {0.11F, 0.09F, 0.09F},
         .zenith = {0.050F, 0.105F, 0.290F}, .horizon = {0.66F, 0.42F, 0.33F}, .nadir = {0.060F, 0.056F, 0.072F},
         .glow = {0.70F, 0.28F, 0.04F}}},
    {12, {.sun = {1.45F, 1.08F, 0.68F}, .from_above = {0.25F, 0.27F, 0.35F}, .from_below = {0.15F, 0.13F, 0.12F},
          .zenith = {0.085F, 0.200F, 0.490F}, .horizon = {0.68F, 0.62F, 0.58F}, .nadir = {0.090F, 0.095F, 0.115F},
          .glow = {0.45F, 0.27F, 0.08F}}},
    {30, {.sun = {0.96F, 0.91F, 0.82F}, .from_above = {0.27F, 0.31F, 0.38F}, .from_below = {0.17F, 0.16F, 0.15F},
          .zenith = {0.085F, 0.260F, 0.660F}, .horizon = {0.58F, 0.69F, 0.81F}, .nadir = {0.095F, 0.112F, 0.140F},
          .glow = {0.26F, 0.22F, 0.15F}}},
}};
// clang-format on

Daylight blend(const Daylight& from, const Daylight& to, float part) {
    Daylight light;
    for (const auto color : {&Daylight::sun, &Daylight::from_above, &Daylight::from_below, &Daylight::zenith,
                             &Daylight::horizon, &Daylight::nadir, &Daylight::glow}) {
        light.*color = glm::mix(from.*color, to.*color, part);
    }
    return light;
}

Daylight at_elevation(float degrees) {
    std::size_t next = 1;
    while (next + 1 < hours.size() && hours[next].elevation < degrees) ++next;
    const Hour& before = hours[next - 1];
    const float part = (degrees - before.elevation) / (hours[next].elevation - before.elevation);
    return blend(before.light, hours[next].light, std::clamp(part, 0.0F, 1.0F));
}

} // namespace

Daylight daylight_of(const Sun& sun, Mender& mender) {
    const Sun usual;
    const auto angle = [&](float degrees, float otherwise) {
        return glm::radians(std::fmod(mender.held(degrees, -farthest, farthest, otherwise), 360.0F));
    };
    const float azimuth = angle(sun.azimuth, usual.azimuth);
    const float elevation = angle(sun.elevation, usual.elevation);
    const glm::vec3 to_sun{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                           std::cos(azimuth) * std::cos(elevation)};

    // The eye adapts: a tenth of the light looks a third as bright, and ten times as much only half as bright again.
    const float ratio = mender.held(sun.illuminance, 0, farthest, usual.illuminance) / usual.illuminance;
    Daylight light = blend(night(), at_elevation(glm::degrees(std::asin(to_sun.y))), std::sqrt(std::min(ratio, 1.0F)));
    const glm::vec3 color{mender.linear({sun.color.x, sun.color.y, sun.color.z})};
    light.sun *= color * (1 + (std::log10(std::max(ratio, 1.0F)) / 2));
    light.glow *= color;
    light.to_sun = to_sun;
    return light;
}

Daylight night() {
    return hours.front().light;
}

} // namespace troupe::rendering
