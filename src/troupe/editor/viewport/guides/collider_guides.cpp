#include "troupe/editor/viewport/guides/collider_guides.hpp"

#include "troupe/colliders/collider_shapes.hpp"
#include "troupe/editor/viewport/guides/wires.hpp"
#include "troupe/editor/viewport/paint.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <variant>

namespace troupe::editor::viewport {
namespace {

constexpr std::size_t most_collider_lines = 100'000;
/// Of a mesh with more, an even sample is drawn.
constexpr std::size_t most_collider_triangles = 10'000;

struct ColliderOutline {
    Wires wires;

    void operator()(const Collider::Box& box) const {
        wires.frustum(box.half_extents, box.half_extents * Vec3{1, 1, -1});
    }
    void operator()(const Collider::Sphere& sphere) const { wires.sphere(sphere.radius); }
    void operator()(const Collider::Capsule& capsule) const { wires.capsule(capsule.radius, capsule.height); }
    void operator()(const PlacedCollider::Mesh& shape) const {
        const MeshData& mesh = *shape.triangles;
        const std::size_t count = mesh.indices.size() / 3;
        for (std::size_t triangle = 0; triangle < count; triangle += 1 + (count / most_collider_triangles)) {
            const auto corner = [&](std::size_t which) {
                return mesh.positions[mesh.indices[(3 * triangle) + (which % 3)]] * shape.scale;
            };
            for (std::size_t edge = 0; edge < 3; ++edge) wires.line(corner(edge), corner(edge + 1));
        }
    }
};

} // namespace

void add_collider_guides(std::vector<GuideLine>& lines, App& app, std::span<const Entity> entities, float opacity) {
    auto* shapes = app.resource<ColliderShapes>();
    if (shapes == nullptr) return;
    for (const Entity entity : entities) {
        if (lines.size() >= most_collider_lines) return;
        const auto* collider = app.scene().get<const Collider>(entity);
        const std::optional<PlacedCollider> placed = collider != nullptr ? shapes->place(entity) : std::nullopt;
        if (!placed) continue;
        const Color color = guide_color(with_alpha(collider->sensor ? palette::sensor : palette::collider, opacity));
        std::visit(ColliderOutline{{lines, {placed->position, placed->rotation}, color}}, placed->shape);
    }
}

} // namespace troupe::editor::viewport
