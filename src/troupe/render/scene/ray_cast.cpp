#include "troupe/render/scene/ray_cast.hpp"

#include <algorithm>
#include <array>

namespace troupe::rendering {
namespace {

constexpr double miss = std::numeric_limits<double>::infinity();
/// In metres for each metre along the ray.
constexpr double line_reach = 0.006;

// Places are measured from the ray's origin, and in doubles, so that a small thing far away is still hit.
using RayPoint = glm::dvec3;

bool passes_through(RayPoint direction, RayPoint min, RayPoint max, double limit) {
    double enter = 0;
    double leave = limit;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (min[axis] > 0 || max[axis] < 0) return false;
            continue;
        }
        const double first = min[axis] / direction[axis];
        const double second = max[axis] / direction[axis];
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave;
}

/// `facing` is 1 to meet only its front, -1 its back, and 0 either.
double to_triangle(RayPoint direction, const std::array<RayPoint, 3>& corners, double facing) {
    const RayPoint normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double area = glm::dot(normal, direction);
    if (area == 0 || area * facing > 0) return miss;
    for (std::size_t index = 0; index < 3; ++index) {
        // A little slack, or a ray could slip between two triangles along their shared edge.
        const double share = glm::dot(glm::cross(corners[index], corners[(index + 1) % 3]), direction) / area;
        if (share < -1e-6) return miss;
    }
    const double distance = glm::dot(normal, corners[0]) / area;
    return distance >= 0 ? distance : miss;
}

double to_segment(RayPoint direction, RayPoint from, RayPoint to) {
    const auto across = [&](RayPoint point) { return point - (direction * glm::dot(point, direction)); };
    const RayPoint run = across(to - from);
    const double square = glm::dot(run, run);
    const double part = square > 0 ? std::clamp(-glm::dot(across(from), run) / square, 0.0, 1.0) : 0;
    const RayPoint nearest = glm::mix(from, to, part);
    const double distance = glm::dot(nearest, direction);
    return glm::length(across(nearest)) <= distance * line_reach ? distance : miss;
}

/// A sprite faces whoever looks at it.
Affine facing_ray(const Affine& world, glm::vec3 direction) {
    const glm::vec3 right = unit_or(glm::cross(direction, {0, 1, 0}), {1, 0, 0});
    return {right * glm::length(world[0]), glm::cross(right, direction) * glm::length(world[1]), -direction, world[3]};
}

double facing_of(const Piece& piece, const Affine& world) {
    const ObjectMaterial::Side side = piece.draw->material->side;
    if (side == ObjectMaterial::Side::Both) return 0;
    return (side == ObjectMaterial::Side::Front) != is_mirrored(world) ? 1 : -1;
}

} // namespace

std::optional<float> cast(const Ray& ray, const Piece& piece, const Affine& world, float limit) {
    using Kind = ObjectNode::Kind;
    const RayPoint origin{to_glm(ray.origin)};
    const RayPoint direction{to_glm(ray.direction)};
    const Affine space = piece.kind == Kind::Sprite ? facing_ray(world, to_glm(ray.direction)) : world;
    const bool is_solid = piece.kind == Kind::Mesh || piece.kind == Kind::Sprite;

    const Box box = piece.bounds.in(space);
    const RayPoint min = RayPoint{box.min} - origin;
    const RayPoint max = RayPoint{box.max} - origin;
    const double margin = glm::length(glm::max(-min, max)) * (is_solid ? 1e-5 : line_reach);
    if (!passes_through(direction, min - margin, max + margin, limit)) return std::nullopt;

    const auto at = [&](std::uint32_t index) {
        return RayPoint{turned(space, piece.position(index))} + (RayPoint{space[3]} - origin);
    };
    const std::uint32_t count = piece.draw->count;
    double nearest = miss;
    if (is_solid) {
        const double facing = facing_of(piece, space);
        for (std::uint32_t first = 0; first + 2 < count; first += 3) {
            nearest = std::min(nearest, to_triangle(direction, {at(first), at(first + 1), at(first + 2)}, facing));
        }
    } else {
        for (std::uint32_t first = 0; first < count; first += piece.kind == Kind::LineSegments ? 2 : 1) {
            std::uint32_t second = piece.kind == Kind::Points ? first : first + 1;
            if (second == count) second = piece.kind == Kind::LineLoop ? 0 : first;
            nearest = std::min(nearest, to_segment(direction, at(first), at(second)));
        }
    }
    return nearest < limit ? std::optional{static_cast<float>(nearest)} : std::nullopt;
}

} // namespace troupe::rendering
