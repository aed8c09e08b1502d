#pragma once

#include "troupe/base/space.hpp"

#include <array>
#include <cstddef>

namespace troupe::objects {

using Point = std::array<double, 3>;

/// An affine transform as three.js keeps it: four columns of four.
struct Matrix {
    std::array<double, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    [[nodiscard]] static Matrix of(const float* first) {
        Matrix result;
        for (std::size_t index = 0; index < 16; ++index) result.elements[index] = first[index];
        return result;
    }

    [[nodiscard]] static Matrix of(const Space& space) {
        const Vec3 x = space.offset_to_world({1, 0, 0});
        const Vec3 y = space.offset_to_world({0, 1, 0});
        const Vec3 z = space.offset_to_world({0, 0, 1});
        const Vec3 at = space.origin();
        return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
    }

    [[nodiscard]] Point turn(const Point& offset) const {
        const auto row = [&](std::size_t at) {
            return (elements[at] * offset[0]) + (elements[at + 4] * offset[1]) + (elements[at + 8] * offset[2]);
        };
        return {row(0), row(1), row(2)};
    }

    [[nodiscard]] Point operator*(const Point& point) const {
        const Point turned = turn(point);
        return {turned[0] + elements[12], turned[1] + elements[13], turned[2] + elements[14]};
    }

    [[nodiscard]] Point column(std::size_t index) const {
        return {elements[index * 4], elements[(index * 4) + 1], elements[(index * 4) + 2]};
    }

    [[nodiscard]] Matrix operator*(const Matrix& inner) const {
        const Point x = turn(inner.column(0));
        const Point y = turn(inner.column(1));
        const Point z = turn(inner.column(2));
        const Point at = *this * inner.column(3);
        return {{x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, at[0], at[1], at[2], 1}};
    }

    bool operator==(const Matrix&) const = default;
};

} // namespace troupe::objects
