#pragma once

#include "troupe/render/scene/piece.hpp"

#include <array>
#include <optional>
#include <utility>

namespace troupe::rendering {

/// The built-in shapes, each at several levels of detail, made when they are first wanted.
class Shapes {
public:
    static constexpr std::size_t count = std::to_underlying(Shape::Torus) + 1;
    static constexpr std::size_t levels = 5;
    /// The one that colliders are made of.
    static constexpr std::size_t usual_level = 3;

    /// `revisions` must outlive it.
    explicit Shapes(RevisionSource& revisions) : revisions_(revisions) {}

    /// The coarsest level whose corners do not show on a shape that reaches this far from its middle, in pixels.
    [[nodiscard]] static std::size_t level_for(Shape shape, float pixels) {
        if (shape == Shape::Cube || shape == Shape::Plane) return usual_level;
        std::size_t level = 0;
        for (const float limit : {2.5F, 8.0F, 20.0F, 48.0F}) level += pixels > limit ? 1 : 0;
        return level;
    }

    /// Each has its middle at the origin.
    [[nodiscard]] static glm::vec3 half_size(Shape shape) {
        static constexpr std::array<float, count> heights{0.5F, 0.5F, 0, 1, 0.5F, 0.5F, 0.125F};
        return {0.5F, heights[std::to_underlying(shape)], 0.5F};
    }

    [[nodiscard]] const Mesh& mesh(Shape shape, std::size_t level);

private:
    RevisionSource& revisions_;
    std::array<std::array<std::optional<Mesh>, levels>, count> meshes_;
};

} // namespace troupe::rendering
