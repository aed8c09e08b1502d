#include "troupe/editor/viewport/guides/navmesh_guides.hpp"

#include "troupe/editor/viewport/paint.hpp"

#if TROUPE_HAS_NAVIGATION
#include "troupe/navigation/mesh_preview.hpp"
#endif

namespace troupe::editor::viewport {

bool can_show_navmesh() {
    return TROUPE_HAS_NAVIGATION != 0;
}

#if TROUPE_HAS_NAVIGATION

struct NavmeshGuides::State {
    explicit State(App& app) : preview(app) {}

    navigation::MeshPreview preview;
};

NavmeshGuides::NavmeshGuides(App& app) : state_(std::make_unique<State>(app)) {}

void NavmeshGuides::add(std::vector<GuideLine>& lines, std::vector<GuideTriangle>& triangles, Vec3 focus) {
    // Clear of the floor that it lies on.
    constexpr Vec3 lift{0, 0.03F, 0};
    const Color face = guide_color(with_alpha(palette::navmesh, 0.35F));
    const Color edge = guide_color(with_alpha(palette::navmesh, 0.55F));
    for (const navigation::Triangle& triangle : state_->preview.update(focus)) {
        const std::array corners{triangle[0] + lift, triangle[1] + lift, triangle[2] + lift};
        triangles.push_back({corners, face});
        for (std::size_t index = 0; index < 3; ++index)
            lines.push_back({corners[index], corners[(index + 1) % 3], edge});
    }
}

bool NavmeshGuides::is_baking() const {
    return !state_->preview.is_complete();
}

#else

struct NavmeshGuides::State {};

NavmeshGuides::NavmeshGuides(App& /*app*/) {}

void NavmeshGuides::add(std::vector<GuideLine>& /*lines*/, std::vector<GuideTriangle>& /*triangles*/, Vec3 /*focus*/) {}

bool NavmeshGuides::is_baking() const {
    return false;
}

#endif

NavmeshGuides::~NavmeshGuides() = default;

} // namespace troupe::editor::viewport
