#include "troupe/editor/viewport/guides/guides.hpp"

#include "troupe/colliders/collider.hpp"
#include "troupe/editor/viewport/guides/collider_guides.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor::viewport {
namespace {

/// These were chosen last.
constexpr std::size_t most_selected_with_guides = 256;
constexpr std::size_t most_collider_guides = 2'000;

/// Breadth first, until there are enough.
std::vector<Entity> with_descendants(const Scene& scene, const Selection& selection, std::span<const Entity> tops) {
    std::vector<Entity> found(tops.begin(), tops.end());
    for (std::size_t next = 0; next < found.size() && found.size() < most_collider_guides; ++next) {
        for (const Entity child : scene.children_of(found[next])) {
            if (found.size() == most_collider_guides) break;
            if (!selection.contains(child)) found.push_back(child);
        }
    }
    return found;
}

} // namespace

Guides::Guides(App& app) : app_(&app), colliders_(typeid(Collider), most_collider_guides) {}

DrawOptions Guides::update(Context& context, const Picture& picture, Vec3 focus) {
    const Scene& scene = app_->scene();
    const ViewportSettings& settings = context.preferences.viewport;
    const Selection& selection = context.workspace.selection();
    lines_.clear();
    triangles_.clear();
    markers_.update(scene, picture, focus);

    const auto [width, height] = context.workspace.project().resolution;
    const float aspect = static_cast<float>(width) / static_cast<float>(height);
    const auto latest = selection.entities().last(std::min(selection.entities().size(), most_selected_with_guides));
    for (const Entity entity : latest) add_marker_guides(lines_, scene, entity, picture, aspect);
    add_collider_guides(lines_, *app_, with_descendants(scene, selection, latest), 1);
    if (settings.colliders) add_collider_guides(lines_, *app_, colliders_.update(scene, picture, focus), 0.75F);

    if (settings.navmesh) {
        if (!navmesh_) navmesh_.emplace(*app_);
        navmesh_->add(lines_, triangles_, focus);
    } else {
        navmesh_.reset();
    }
    return {.game_effects = false,
            .grid = settings.grid,
            .outlined = selection.entities(),
            .lines = lines_,
            .triangles = triangles_};
}

} // namespace troupe::editor::viewport
