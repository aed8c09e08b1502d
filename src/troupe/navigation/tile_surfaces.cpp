#include "troupe/navigation/tile_surfaces.hpp"

namespace troupe::navigation {
namespace {

constexpr std::size_t triangles_in_a_square = 16;
constexpr std::size_t most_squares_across = 32;

/// Whether the line crosses the triangle from behind.
bool leaves_by(const Triangle& triangle, Vec3 from, Vec3 to) {
    const Vec3 normal = normal_of(triangle);
    if (dot(from - triangle[0], normal) > 0 || dot(to - triangle[0], normal) <= 0) return false;
    const auto is_within = [&](Vec3 a, Vec3 b) { return dot(cross(a - from, b - from), to - from) >= 0; };
    return is_within(triangle[0], triangle[1]) && is_within(triangle[1], triangle[2]) &&
           is_within(triangle[2], triangle[0]);
}

} // namespace

PlaneHeight height_over(const Triangle& triangle, Vec3 point) {
    // In doubles, since a floor's corners may be kilometres away.
    const auto& [a, b, c] = triangle;
    const auto area = [&a](Vec3 p, Vec3 q) {
        const double x = a.x;
        const double z = a.z;
        return ((p.z - z) * (q.x - x)) - ((p.x - x) * (q.z - z));
    };
    const double whole = area(b, c);
    if (whole <= 0) return {a.y, false};
    const double u = area(point, c) / whole;
    const double v = area(b, point) / whole;
    constexpr double slack = 1e-9;
    return {static_cast<float>(a.y + (u * (b.y - a.y)) + (v * (c.y - a.y))),
            u >= -slack && v >= -slack && u + v <= 1 + slack};
}

TileSurfaces::TileSurfaces(const Bounds& area, std::span<const Solid> solids) : area_(area) {
    for (const Solid& solid : solids) triangles_.append_range(solid.triangles);
    while (side_ < most_squares_across && side_ * side_ * triangles_in_a_square < triangles_.size()) side_ *= 2;
    squares_.resize(side_ * side_);
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
        visit_squares(bounds_of(triangles_[index]), [&](std::size_t square) { squares_[square].push_back(index); });
    }
}

std::optional<float> TileSurfaces::ground(Vec3 point, float lowest, float highest) const {
    const auto [column, row] = square_at(point);
    std::optional<float> found;
    for (const std::uint32_t index : squares_[(row * side_) + column]) {
        const auto [y, is_inside] = height_over(triangles_[index], point);
        if (is_inside && y >= found.value_or(lowest) && y <= highest) found = y;
    }
    return found;
}

bool TileSurfaces::passes_through(Vec3 from, Vec3 to) const {
    bool passes = false;
    visit_squares(bounds_of(std::array{from, to}), [&](std::size_t square) {
        passes = passes || std::ranges::any_of(squares_[square], [&](std::uint32_t index) {
                     return leaves_by(triangles_[index], from, to);
                 });
    });
    return passes;
}

std::array<std::size_t, 2> TileSurfaces::square_at(Vec3 point) const {
    const auto side = static_cast<float>(side_);
    const auto index = [&](float offset) {
        return static_cast<std::size_t>(std::clamp(offset * side / (area_.max.x - area_.min.x), 0.0F, side - 1));
    };
    return {index(point.x - area_.min.x), index(point.z - area_.min.z)};
}

void TileSurfaces::visit_squares(const Bounds& bounds, FunctionRef<void(std::size_t)> visit) const {
    const auto [first_column, first_row] = square_at(bounds.min);
    const auto [last_column, last_row] = square_at(bounds.max);
    for (std::size_t row = first_row; row <= last_row; ++row) {
        for (std::size_t column = first_column; column <= last_column; ++column) visit((row * side_) + column);
    }
}

} // namespace troupe::navigation
