#include "troupe/assets/mesh_data.hpp"

#include "troupe/base/trig.hpp"

#include <algorithm>
#include <numbers>
#include <span>

namespace troupe {
namespace {

constexpr float half = 0.5F;

/// A point of an outline, with the direction that the surface faces there.
struct Ring {
    float radius = 0;
    float y = 0;
    float outward = 0;
    float upward = 0;
};

/// Our own sine and cosine, since colliders are made from these meshes and must be the same on every machine.
SinCos<float> part_of_turn(std::uint32_t step, std::uint32_t steps) {
    const auto [sin, cos] = sin_cos(2 * std::numbers::pi * (step % steps) / steps);
    const auto tidy = [](double part) { return std::abs(part) < 1e-9 ? 0.0F : static_cast<float>(part); };
    return {tidy(sin), tidy(cos)};
}

/// Spins an outline, listed from the top down, about Y.
void add_lathed(MeshData& mesh, std::span<const Ring> outline, std::uint32_t segments) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto rings = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t row = 0; row < rings; ++row) {
        const Ring& ring = outline[row];
        for (std::uint32_t step = 0; step <= segments; ++step) {
            const auto [sin, cos] = part_of_turn(step, segments);
            mesh.positions.push_back({ring.radius * sin, ring.y, ring.radius * cos});
            mesh.normals.push_back(normalize({ring.outward * sin, ring.upward, ring.outward * cos}));
            mesh.uvs.push_back({static_cast<float>(step) / static_cast<float>(segments),
                                static_cast<float>(row) / static_cast<float>(rings - 1)});
        }
    }
    for (std::uint32_t row = 0; row + 1 < rings; ++row) {
        for (std::uint32_t step = 0; step < segments; ++step) {
            const std::uint32_t above = first + (row * (segments + 1)) + step;
            const std::uint32_t below = above + segments + 1;
            if (outline[row].radius > 0) mesh.indices.append_range(std::array{above, below, above + 1});
            if (outline[row + 1].radius > 0) mesh.indices.append_range(std::array{above + 1, below, below + 1});
        }
    }
}

/// A square of one metre, facing along `right` × `up`.
void add_square(MeshData& mesh, Vec3 right, Vec3 up, float offset) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const Vec3 normal = cross(right, up);
    for (const auto [u, v] : {std::array{0.0F, 1.0F}, {1.0F, 1.0F}, {1.0F, 0.0F}, {0.0F, 0.0F}}) {
        mesh.positions.push_back((normal * offset) + (right * (u - half)) + (up * (half - v)));
        mesh.normals.push_back(normal);
        mesh.uvs.push_back({u, v});
    }
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) mesh.indices.push_back(first + corner);
}

void add_cube(MeshData& mesh) {
    constexpr Vec3 x{1, 0, 0};
    constexpr Vec3 y{0, 1, 0};
    constexpr Vec3 z{0, 0, 1};
    for (const Vec3 right : {x, z, -x, -z}) add_square(mesh, right, y, half);
    for (const Vec3 up : {z, -z}) add_square(mesh, x, up, half);
}

void add_torus(MeshData& mesh, std::uint32_t segments) {
    constexpr float tube = 0.125F;
    const std::uint32_t sides = std::max(segments / 2, 4U);
    std::vector<Ring> outline;
    for (std::uint32_t side = 0; side <= sides; ++side) {
        const auto [sin, cos] = part_of_turn(side, sides);
        outline.push_back({half - tube + (tube * sin), tube * cos, sin, cos});
    }
    add_lathed(mesh, outline, segments);
}

} // namespace

MeshData capsule_mesh(float radius, float height, std::uint32_t segments) {
    const float rise = std::max((height / 2) - radius, 0.0F);
    std::vector<Ring> outline;
    for (std::uint32_t step = 0; step <= segments / 2; ++step) {
        const auto [sin, cos] = part_of_turn(step, segments);
        if (cos >= 0) outline.push_back({radius * sin, (radius * cos) + rise, sin, cos});
        if (cos < 0 || (cos == 0 && rise > 0)) outline.push_back({radius * sin, (radius * cos) - rise, sin, cos});
    }
    MeshData mesh;
    add_lathed(mesh, outline, segments);
    return mesh;
}

MeshData shape_mesh(Shape shape, std::uint32_t segments) {
    constexpr std::array<Ring, 2> top{{{0, half, 0, 1}, {half, half, 0, 1}}};
    constexpr std::array<Ring, 2> wall{{{half, half, 1, 0}, {half, -half, 1, 0}}};
    constexpr std::array<Ring, 2> slope{{{0, half, 1, half}, {half, -half, 1, half}}};
    constexpr std::array<Ring, 2> bottom{{{half, -half, 0, -1}, {0, -half, 0, -1}}};
    MeshData mesh;
    switch (shape) {
    case Shape::Cube: add_cube(mesh); break;
    case Shape::Sphere: return capsule_mesh(half, 1, segments);
    case Shape::Plane: add_square(mesh, {1, 0, 0}, {0, 0, -1}, 0); break;
    case Shape::Capsule: return capsule_mesh(half, 2, segments);
    case Shape::Cylinder:
        for (const auto& outline : {top, wall, bottom}) add_lathed(mesh, outline, segments);
        break;
    case Shape::Cone:
        for (const auto& outline : {slope, bottom}) add_lathed(mesh, outline, segments);
        break;
    case Shape::Torus: add_torus(mesh, segments); break;
    }
    return mesh;
}

} // namespace troupe
