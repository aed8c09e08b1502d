#include "troupe/api/space.hpp"

#include "troupe/script/script_context.hpp"
#include "troupe/world/scene.hpp"

#include <ranges>
#include <vector>

namespace troupe::api {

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

Space parent_space(const WorldContext& world, Entity entity) {
    const Scene& scene = world.scene();
    std::vector<Transform> ancestors;
    for (Entity above = scene.parent_of(entity); above; above = scene.parent_of(above)) {
        ancestors.push_back(*scene.transform(above));
    }
    world.charge(ancestors.size());
    // From the root down, as `PointTree` goes, so that the two agree on every bit.
    Space space;
    for (const Transform& local : ancestors | std::views::reverse) space = space.child(local);
    return space;
}

} // namespace troupe::api
