#include "troupe/animation/easing.hpp"

#include "troupe/animation/names.hpp"
#include "troupe/base/trig.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

namespace troupe::animation {
namespace {

using enum Easing::Shape;
using enum Easing::Side;

constexpr auto easings = std::to_array<std::pair<std::string_view, Easing>>({
    {"linear", {Linear, In}},
    {"step", {Step, In}},
    {"ease_in", {Quad, In}},
    {"ease_out", {Quad, Out}},
    {"ease_in_out", {Quad, InOut}},
    {"ease_in_quad", {Quad, In}},
    {"ease_out_quad", {Quad, Out}},
    {"ease_in_out_quad", {Quad, InOut}},
    {"ease_in_cubic", {Cubic, In}},
    {"ease_out_cubic", {Cubic, Out}},
    {"ease_in_out_cubic", {Cubic, InOut}},
    {"ease_in_back", {Back, In}},
    {"ease_out_back", {Back, Out}},
    {"ease_in_out_back", {Back, InOut}},
    {"ease_in_elastic", {Elastic, In}},
    {"ease_out_elastic", {Elastic, Out}},
    {"ease_in_bounce", {Bounce, In}},
    {"ease_out_bounce", {Bounce, Out}},
});

/// A fall that takes one unit of time, and three rebounds, each a quarter as high as the last.
double bounce_out(double t) {
    const double x = t * 2.75;
    const auto arc = [x](double top, double height) { return ((x - top) * (x - top)) + (1 - height); };
    if (x < 1) return x * x;
    if (x < 2) return arc(1.5, 1.0 / 4);
    return x < 2.5 ? arc(2.25, 1.0 / 16) : arc(2.625, 1.0 / 64);
}

/// The constants are the customary ones, so that a curve looks as it does in other tools.
double ease_in(Easing easing, double t) {
    switch (easing.shape) {
    case Quad: return t * t;
    case Cubic: return t * t * t;
    case Back: {
        // Both overshoot by a tenth.
        const double pull = easing.side == InOut ? 1.70158 * 1.525 : 1.70158;
        return t * t * (((pull + 1) * t) - pull);
    }
    case Elastic: return std::exp2(10 * (t - 1)) * sin_cos((t - 1) * 2 * std::numbers::pi / 0.3).cos;
    case Bounce: return 1 - bounce_out(1 - t);
    case Step: return 0;
    case Linear: break;
    }
    return t;
}

} // namespace

double Easing::curved(double t) const {
    if (t <= 0) return 0;
    if (t >= 1) return 1;
    if (side == In) return ease_in(*this, t);
    if (side == Out) return 1 - ease_in(*this, 1 - t);
    return t < 0.5 ? ease_in(*this, 2 * t) / 2 : 1 - (ease_in(*this, 2 - (2 * t)) / 2);
}

std::optional<Easing> easing_named(std::string_view name) {
    for (const auto& [known, easing] : easings) {
        if (known == name) return easing;
    }
    return std::nullopt;
}

std::string suggest_easing(std::string_view name) {
    return suggest(name, {std::from_range, easings | std::views::keys});
}

} // namespace troupe::animation
