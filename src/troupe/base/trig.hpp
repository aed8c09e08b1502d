#pragma once

// Our own sine and cosine: the C library's differ between platforms and do not vectorise.

#include <bit>
#include <cmath>
#include <cstdint>

namespace troupe {

template <class T>
struct SinCos {
    T sin;
    T cos;
};

/// The largest angles, in radians, that `sin_cos_near` takes.
inline constexpr double near_angle = 1e6;
inline constexpr float near_angle_f = 1e3F;

namespace detail {

/// Turns the sine and cosine of a remainder into those of the angle, `quarter` quarter turns further on.
template <class T, class Bits>
constexpr SinCos<T> by_quadrant(T sin, T cos, Bits quarter) {
    constexpr int to_sign = (sizeof(Bits) * 8) - 2;
    // They trade places in an odd quarter. GCC vectorises this mask, but neither a `?:` nor the mask's complement.
    const auto sin_bits = std::bit_cast<Bits>(sin);
    const auto cos_bits = std::bit_cast<Bits>(cos);
    const Bits keep = (sin_bits ^ cos_bits) & ((quarter & 1U) - 1U);
    return {std::bit_cast<T>(static_cast<Bits>(cos_bits ^ keep ^ ((quarter & 2U) << to_sign))),
            std::bit_cast<T>(static_cast<Bits>(sin_bits ^ keep ^ (((quarter + 1U) & 2U) << to_sign)))};
}

} // namespace detail

/// Within one unit in the last place for |angle| <= `near_angle`, and free of branches.
constexpr SinCos<double> sin_cos_near(double angle) {
    // Adding 1.5 * 2^52 rounds to a whole number, and leaves that number in the low bits.
    constexpr double rounder = 0x1.8p52;
    const double shifted = (angle * 0x1.45f306dc9c883p-1) + rounder;
    const double turns = shifted - rounder;
    // Pi/2 in three parts. The first two have 33 bits, so their products with `turns` are exact.
    const double first = angle - (turns * 0x1.921fb544p0);
    const double second = turns * 0x1.0b4611a6p-34;
    const double rough = first - second;
    const double rest = (turns * 0x1.3198a2e037073p-69) - ((first - rough) - second);
    const double x = rough - rest;
    const double tail = (rough - x) - rest;

    // Minimax polynomials on [-pi/4, pi/4], with the coefficients that fdlibm publishes.
    const double z = x * x;
    const double odd =
        8.33333333332248946124e-03 +
        (z *
         (-1.98412698298579493134e-04 +
          (z * (2.75573137070700676789e-06 + (z * (-2.50507602534068634195e-08 + (z * 1.58969099521155010221e-10)))))));
    const double even = 4.16666666666666019037e-02 +
                        (z * (-1.38888888888741095749e-03 +
                              (z * (2.48015872894767294178e-05 +
                                    (z * (-2.75573143513906633035e-07 +
                                          (z * (2.08757232129817482790e-09 + (z * -1.13596475577881948265e-11)))))))));
    const double cube = z * x;
    const double sin = x - (((z * ((0.5 * tail) - (cube * odd))) - tail) + (cube * 1.66666666666666324348e-01));
    const double half = 0.5 * z;
    const double lead = 1.0 - half;
    const double cos = lead + (((1.0 - lead) - half) + ((z * z * even) - (x * tail)));
    return detail::by_quadrant(sin, cos, std::bit_cast<std::uint64_t>(shifted));
}

/// Within 2e-7 for |angle| <= `near_angle_f`, and free of branches.
constexpr SinCos<float> sin_cos_near(float angle) {
    constexpr float rounder = 0x1.8p23F;
    const float shifted = (angle * 0x1.45f306p-1F) + rounder;
    const float turns = shifted - rounder;
    const float x = ((angle - (turns * 0x1.92p0F)) - (turns * 0x1.fb4p-12F)) - (turns * 0x1.4442d2p-24F);
    const float z = x * x;
    const float sin = x + (x * z * (-1.6666654611e-1F + (z * (8.3321608736e-3F + (z * -1.9515295891e-4F)))));
    const float cos =
        (1.0F - (0.5F * z)) + (z * z * (4.1666645683e-2F + (z * (-1.3887316255e-3F + (z * 2.4433157118e-5F)))));
    return detail::by_quadrant(sin, cos, std::bit_cast<std::uint32_t>(shifted));
}

/// For any angle. Lanes use `sin_cos_near`, and leave larger angles to this.
inline SinCos<double> sin_cos(double angle) {
    if (std::abs(angle) <= near_angle) return sin_cos_near(angle);
    return {std::sin(angle), std::cos(angle)};
}

inline SinCos<float> sin_cos(float angle) {
    if (std::abs(angle) <= near_angle_f) return sin_cos_near(angle);
    const SinCos<double> wide = sin_cos(static_cast<double>(angle));
    return {static_cast<float>(wide.sin), static_cast<float>(wide.cos)};
}

} // namespace troupe
