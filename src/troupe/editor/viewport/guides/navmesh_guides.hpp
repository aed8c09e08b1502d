#pragma once

#include "troupe/render/renderer.hpp"

#include <memory>
#include <vector>

namespace troupe::editor::viewport {

/// False in a program that was built without navigation, where these guides are empty.
[[nodiscard]] bool can_show_navmesh();

/// Where agents can walk. What it has baked lasts as long as it does.
class NavmeshGuides {
public:
    /// `app` must outlive it.
    explicit NavmeshGuides(App& app);
    ~NavmeshGuides();
    NavmeshGuides(const NavmeshGuides&) = delete;
    NavmeshGuides& operator=(const NavmeshGuides&) = delete;

    /// Once a frame: the part around `focus`.
    void add(std::vector<GuideLine>& lines, std::vector<GuideTriangle>& triangles, Vec3 focus);
    /// Whether the next frame would show more.
    [[nodiscard]] bool is_baking() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::editor::viewport
