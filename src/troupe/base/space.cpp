#include "troupe/base/space.hpp"

#include <cmath>

namespace troupe {
namespace {

using Column = std::array<double, 3>;

double dot(const Column& a, const Column& b) {
    return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]);
}

Column cross(const Column& a, const Column& b) {
    return {(a[1] * b[2]) - (a[2] * b[1]), (a[2] * b[0]) - (a[0] * b[2]), (a[0] * b[1]) - (a[1] * b[0])};
}

Vec3 narrowed(const Column& a) {
    return {static_cast<float>(a[0]), static_cast<float>(a[1]), static_cast<float>(a[2])};
}

} // namespace

Space::Column Space::turned(const Column& offset) const {
    Column sum{};
    for (std::size_t row = 0; row < sum.size(); ++row) {
        sum[row] = (axes_[0][row] * offset[0]) + (axes_[1][row] * offset[1]) + (axes_[2][row] * offset[2]);
    }
    return sum;
}

Space Space::child(const Transform& local) const {
    const double x = local.rotation.x;
    const double y = local.rotation.y;
    const double z = local.rotation.z;
    const double w = local.rotation.w;
    // A rotation that was set part by part need not have unit length.
    const double square = (x * x) + (y * y) + (z * z) + (w * w);
    const double k = square > 0 ? 2 / square : 0;
    const auto axis = [this](double a, double b, double c, double size) {
        return turned({a * size, b * size, c * size});
    };

    Space inner;
    inner.axes_ = {
        axis(1 - (k * ((y * y) + (z * z))), k * ((x * y) + (w * z)), k * ((x * z) - (w * y)), local.scale.x),
        axis(k * ((x * y) - (w * z)), 1 - (k * ((x * x) + (z * z))), k * ((y * z) + (w * x)), local.scale.y),
        axis(k * ((x * z) + (w * y)), k * ((y * z) - (w * x)), 1 - (k * ((x * x) + (y * y))), local.scale.z)};
    const Column offset = turned({local.translation.x, local.translation.y, local.translation.z});
    inner.origin_ = {origin_[0] + offset[0], origin_[1] + offset[1], origin_[2] + offset[2]};
    return inner;
}

Vec3 Space::to_world(Vec3 point) const {
    const Column offset = turned({point.x, point.y, point.z});
    const auto part = [&](std::size_t row) { return static_cast<float>(origin_[row] + offset[row]); };
    return {part(0), part(1), part(2)};
}

Vec3 Space::offset_to_world(Vec3 offset) const {
    return narrowed(turned({offset.x, offset.y, offset.z}));
}

std::optional<Vec3> Space::to_local(Vec3 point) const {
    const Column offset{point.x - origin_[0], point.y - origin_[1], point.z - origin_[2]};
    const double volume = dot(axes_[0], cross(axes_[1], axes_[2]));
    const auto part = [&](std::size_t a, std::size_t b) { return dot(offset, cross(axes_[a], axes_[b])) / volume; };
    const Vec3 local = narrowed({part(1, 2), part(2, 0), part(0, 1)});
    return is_finite(local) ? std::optional{local} : std::nullopt;
}

Vec3 Space::origin() const {
    return narrowed(origin_);
}

Vec3 Space::scale() const {
    const auto size = [this](std::size_t axis) { return std::sqrt(dot(axes_[axis], axes_[axis])); };
    return narrowed({size(0), size(1), size(2)});
}

bool Space::is_mirrored() const {
    return dot(axes_[0], cross(axes_[1], axes_[2])) < 0;
}

} // namespace troupe
