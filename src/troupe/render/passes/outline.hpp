#pragma once

#include "troupe/render/gl/target.hpp"
#include "troupe/render/passes/meshes.hpp"

namespace troupe::rendering {

/// An orange line around what the outlined entities cover on the screen.
class Outline {
public:
    /// Draws their silhouette into `mask` by way of `samples`, which is left spoiled.
    Outline(const Frame& frame, MeshPainter& painter, SampledTarget& samples, Picture& mask);

    void draw(Device& device) const;

private:
    const Picture& mask_;
    /// In pixels.
    float width_;
    /// All the work is kept to this, since a software driver pays for every pixel.
    PixelRect area_;
};

} // namespace troupe::rendering
