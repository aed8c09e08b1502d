#pragma once

#include "troupe/editor/ui/context.hpp"
#include "troupe/editor/viewport/guides/markers.hpp"
#include "troupe/editor/viewport/guides/navmesh_guides.hpp"

#include <optional>
#include <vector>

namespace troupe::editor::viewport {

/// All that the scene view adds to one world. The cost of a frame is bounded, however large that is.
class Guides {
public:
    /// `app` must outlive it.
    explicit Guides(App& app);

    /// What to draw with, until the next call. `focus` is where the user is working.
    [[nodiscard]] DrawOptions update(Context& context, const Picture& picture, Vec3 focus);
    [[nodiscard]] const Markers& markers() const { return markers_; }
    [[nodiscard]] bool is_catching_up() const { return navmesh_ && navmesh_->is_baking(); }

private:
    App* app_;
    Markers markers_;
    Nearest colliders_;
    std::optional<NavmeshGuides> navmesh_;
    std::vector<GuideLine> lines_;
    std::vector<GuideTriangle> triangles_;
};

} // namespace troupe::editor::viewport
