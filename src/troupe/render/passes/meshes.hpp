#pragma once

#include "troupe/render/frame/frame.hpp"
#include "troupe/render/gl/target.hpp"
#include "troupe/render/gl/uploads.hpp"
#include "troupe/render/passes/device.hpp"

namespace troupe::rendering {

/// Draws the batches of one frame, in each of the ways that it needs.
class MeshPainter {
public:
    /// Uploads the frame's poses.
    MeshPainter(Device& device, Uploads& uploads, const Frame& frame, bool is_foggy);

    /// Fills the maps, and leaves them for `draw` to read.
    void draw_shadows(ShadowMap& maps);
    /// In white, whatever stands in front of them.
    void draw_outlined();
    void draw(std::span<const Run> runs);

private:
    [[nodiscard]] std::uint32_t shading_of(const Batch& batch) const;
    void draw_silhouette(const Run& run, const glm::mat4& projection);
    void submit(const Run& run, std::uint32_t variant, const glm::mat4& projection, float alpha_test);
    void bind_maps(Program& program, const ObjectMaterial& material, std::uint32_t variant);
    void bind_attributes(const Run& run, std::uint32_t variant);
    void call(const Run& run);

    Device& device_;
    Uploads& uploads_;
    const Frame& frame_;
    bool is_foggy_;
};

} // namespace troupe::rendering
