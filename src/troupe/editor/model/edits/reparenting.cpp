#include "troupe/editor/model/edits/reparenting.hpp"

#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/world/scene.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <format>

namespace troupe::editor::model {
namespace {

glm::dvec3 widened(Vec3 v) {
    return {v.x, v.y, v.z};
}

glm::dquat unit_turn(Quat q) {
    return glm::normalize(glm::dquat::wxyz(q.w, q.x, q.y, q.z));
}

glm::dmat4 matrix_to_world(const Scene& scene, Entity entity) {
    glm::dmat4 matrix{1};
    for (; entity; entity = scene.parent_of(entity)) {
        const Transform local = *scene.transform(entity);
        const glm::dmat4 placed = glm::translate(glm::dmat4{1}, widened(local.translation));
        matrix = glm::scale(placed * glm::mat4_cast(unit_turn(local.rotation)), widened(local.scale)) * matrix;
    }
    return matrix;
}

/// Takes the rounding error out of a number that was, or all but is, a short one: 2, not 1.9999999.
float without_noise(double value, float before) {
    const double tolerance = 4e-7 * std::abs(value);
    if (std::abs(value - before) <= tolerance) return before;
    const double rounded = (std::round(value * 1e4) / 1e4) + 0.0;
    return static_cast<float>(std::abs(value - rounded) <= std::max(tolerance, rounded == 0 ? 1e-7 : 1e-6) ? rounded
                                                                                                           : value);
}

Vec3 without_noise(glm::dvec3 value, Vec3 before) {
    return {without_noise(value.x, before.x), without_noise(value.y, before.y), without_noise(value.z, before.z)};
}

} // namespace

Outcome<Transform> transform_under(const Scene& scene, Entity entity, Entity parent) {
    Transform local = *scene.transform(entity);
    if (scene.parent_of(entity) == parent) return local;
    const glm::dmat4 from = matrix_to_world(scene, scene.parent_of(entity));
    const glm::dmat4 to = matrix_to_world(scene, parent);
    if (from == to) return local;

    const glm::dmat4 change = glm::inverse(to) * from;
    local.translation =
        without_noise(glm::dvec3{change * glm::dvec4{widened(local.translation), 1}}, local.translation);
    if (glm::dmat3{from} != glm::dmat3{to}) {
        const glm::dquat before = unit_turn(local.rotation);
        glm::dmat3 axes = glm::dmat3{change} * glm::mat3_cast(before);
        glm::dvec3 stretch{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
        if (glm::determinant(axes) < 0) stretch.x = -stretch.x;
        local.scale = without_noise(stretch * widened(local.scale), local.scale);
        if (stretch.x * stretch.y * stretch.z != 0) {
            for (int axis = 0; axis < 3; ++axis) axes[axis] /= stretch[axis];
            glm::dquat turn = glm::normalize(glm::quat_cast(axes));
            if (glm::dot(turn, before) < 0) turn = -turn;
            const Quat old = local.rotation;
            const Vec3 axis = without_noise({turn.x, turn.y, turn.z}, {old.x, old.y, old.z});
            local.rotation = {axis.x, axis.y, axis.z, without_noise(turn.w, old.w)};
        }
    }
    if (is_finite(local)) return local;
    return refusal(std::format("`{}` cannot stay where it is under `{}`, whose scale is zero or extreme",
                               scene.name_of(entity), scene.name_of(parent)));
}

} // namespace troupe::editor::model
