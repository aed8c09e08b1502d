#pragma once

// Cameras and lights, which draw nothing of their own.

#include "troupe/editor/model/selection.hpp"
#include "troupe/editor/viewport/guides/nearest.hpp"
#include "troupe/render/renderer.hpp"

#include <vector>

namespace troupe::editor::viewport {

/// Their icons.
class Markers {
public:
    Markers();

    [[nodiscard]] static bool stands_for(const Scene& scene, Entity entity);

    void update(const Scene& scene, const Picture& picture, Vec3 focus);
    /// The one in front, or none.
    [[nodiscard]] Entity at(ImVec2 pointer) const;
    /// Also marks each as `marker/NAME`.
    void paint(const Scene& scene, const Selection& selection, Entity hovered) const;

private:
    struct Marker {
        Entity entity;
        const char* icon = nullptr;
        ImU32 color = 0;
        ImVec2 place;
        float depth = 0;
    };

    /// One for each kind.
    std::vector<Nearest> nearest_;
    /// From back to front.
    std::vector<Marker> shown_;
};

/// A camera's frustum, a light's range or cone, and the way that a sun shines. `aspect` is the game's width over its
/// height.
void add_marker_guides(std::vector<GuideLine>& lines, const Scene& scene, Entity entity, const Picture& picture,
                       float aspect);

} // namespace troupe::editor::viewport
