#include "troupe/editor/viewport/gizmo/gizmo_tool.hpp"

#include "troupe/editor/ui/theme.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

namespace troupe::editor::viewport {
namespace {

constexpr float gizmo_length = 96;
/// The gizmo of a larger selection stands amid an even sample of it.
constexpr std::size_t most_sampled = 256;

bool is_editable(SceneEdits& edits, Entity entity) {
    return edits.app().scene().is_alive(entity) && !edits.provenance_of(entity).instance;
}

/// Of those that a drag would edit. The last is the primary one, or its selected ancestor.
std::vector<Entity> sample_of(const Selection& selection, SceneEdits& edits) {
    const Scene& scene = edits.app().scene();
    const std::span<const Entity> all = selection.entities();
    const std::size_t count = std::min(all.size(), most_sampled);
    std::vector<Entity> sample;
    for (std::size_t index = 1; index <= count; ++index) {
        Entity top = all[(index * all.size() / count) - 1];
        for (Entity above = scene.parent_of(top); above; above = scene.parent_of(above)) {
            if (selection.contains(above)) top = above;
        }
        if (std::erase(sample, top) > 0 || is_editable(edits, top)) sample.push_back(top);
    }
    return sample;
}

} // namespace

std::optional<Gizmo> GizmoTool::gizmo(const Picture& picture, Tool tool) const {
    Workspace& workspace = context_->workspace;
    const bool local = context_->preferences.viewport.local_axes || tool == Tool::Scale;
    const std::optional<GizmoFrame> frame =
        frame_for(workspace.app().scene(), sample_of(workspace.selection(), workspace.edits()), local);
    return frame ? Gizmo::place(picture, *frame, tool, px(gizmo_length)) : std::nullopt;
}

void GizmoTool::begin(const Gizmo& gizmo, Grip grip, ImVec2 pointer) {
    Workspace& workspace = context_->workspace;
    SceneEdits& edits = workspace.edits();
    const Scene& scene = edits.app().scene();
    std::vector<DraggedEntity> entities;
    for (const Entity entity : workspace.selection().topmost(scene)) {
        if (is_editable(edits, entity)) entities.emplace_back(scene, entity);
    }

    constexpr std::array verbs{"Move", "Rotate", "Scale"};
    const std::string what = entities.size() == 1 ? std::string{scene.name_of(entities.front().entity())}
                                                  : std::format("{} entities", entities.size());
    edits.begin_step(std::format("{}{}{}", verbs[std::to_underlying(gizmo.tool())], what.empty() ? "" : " ", what));
    held_ = Held{{gizmo, grip, pointer}, &edits, &edits.app(), workspace.times_opened(), std::move(entities)};
}

void GizmoTool::follow(ImVec2 pointer, bool snaps) {
    if (!held_) return;
    Workspace& workspace = context_->workspace;
    if (&workspace.edits() != held_->edits || workspace.times_opened() != held_->times_opened) return end();

    const ViewportSettings& settings = context_->preferences.viewport;
    const std::array steps{settings.move_step, settings.rotate_step, settings.scale_step};
    const float step = steps[std::to_underlying(held_->drag.gizmo().tool())];
    const Change before = held_->drag.change();
    held_->drag.follow(pointer, snaps ? std::optional{step} : std::nullopt);

    const bool is_new = held_->drag.change() != before;
    held_->has_changed |= is_new;
    // A running game would pull what is held out of the user's hand.
    if (is_new || (held_->has_changed && workspace.play_state() == PlayState::Playing)) apply();
}

void GizmoTool::apply() {
    const Scene& scene = held_->app->scene();
    for (const DraggedEntity& dragged : held_->entities) {
        const std::optional<Transform> now = scene.transform(dragged.entity());
        if (!now) continue;
        const Transform wanted = dragged.after(held_->drag, *now);
        if (wanted != *now && !context_->succeeded(held_->edits->set_transform(dragged.entity(), wanted))) {
            return cancel();
        }
    }
}

void GizmoTool::end() {
    if (const std::optional<Held> held = std::exchange(held_, std::nullopt)) held->edits->end_step();
}

void GizmoTool::cancel() {
    if (const std::optional<Held> held = std::exchange(held_, std::nullopt)) held->edits->cancel_step();
}

void GizmoTool::forget(const App& app) {
    if (held_ && held_->app == &app) held_.reset();
}

} // namespace troupe::editor::viewport
