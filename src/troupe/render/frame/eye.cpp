#include "troupe/render/frame/eye.hpp"

#include "troupe/render/scene/lens.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

namespace troupe::rendering {

bool Frustum::meets_swept(glm::vec3 centre, float radius, glm::vec3 direction) const {
    float enter = 0;
    float leave = std::numeric_limits<float>::infinity();
    for (const glm::vec4& plane : planes_) {
        const float inside = glm::dot(glm::vec3{plane}, centre) + plane.w + radius;
        const float rate = glm::dot(glm::vec3{plane}, direction);
        if (inside < 0) {
            if (rate <= 0) return false;
            enter = std::max(enter, -inside / rate);
        } else if (rate < 0) {
            leave = std::min(leave, -inside / rate);
        }
    }
    return enter <= leave;
}

Eye::Eye(const View& view, PixelSize size)
    : position(to_glm(view.position)), axes(affine_of(Transform{.rotation = view.rotation})), lens(view.lens),
      picture(size), half(half_height(lens) * glm::vec2{aspect_of(size), 1}),
      zoom(static_cast<float>(size.height) / (2 * half.y)), frustum(between(lens.near, lens.far)) {
    const glm::vec2 edge = lens.orthographic ? half : half * lens.near;
    const glm::mat4 projection = lens.orthographic
                                     ? glm::ortho(-edge.x, edge.x, -edge.y, edge.y, lens.near, lens.far)
                                     : glm::frustum(-edge.x, edge.x, -edge.y, edge.y, lens.near, lens.far);
    to_clip = projection * glm::mat4{glm::transpose(axes)};
}

Frustum Eye::between(float near, float far) const {
    const auto side = [this](glm::vec3 inwards, float reach) {
        return lens.orthographic ? glm::vec4{inwards, reach}
                                 : glm::vec4{glm::normalize(inwards - (axes[2] * reach)), 0};
    };
    return Frustum{{side(axes[0], half.x), side(-axes[0], half.x), side(axes[1], half.y), side(-axes[1], half.y),
                    glm::vec4{-axes[2], -near}, glm::vec4{axes[2], far}}};
}

} // namespace troupe::rendering
