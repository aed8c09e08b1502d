#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::animation {

struct Easing {
    enum class Shape : std::uint8_t { Linear, Step, Quad, Cubic, Back, Elastic, Bounce };
    enum class Side : std::uint8_t { In, Out, InOut };

    Shape shape = Shape::Linear;
    Side side = Side::In;

    /// How far a value has come when the fraction `t` of its time has passed: exactly 0 at 0, and 1 at 1.
    [[nodiscard]] double operator()(double t) const { return shape == Shape::Linear ? t : curved(t); }

    bool operator==(const Easing&) const = default;

private:
    [[nodiscard]] double curved(double t) const;
};

[[nodiscard]] std::optional<Easing> easing_named(std::string_view name);
/// The nearest real name, or some of them.
[[nodiscard]] std::string suggest_easing(std::string_view name);

} // namespace troupe::animation
