#include "troupe/editor/viewport/asset_target.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/actions/step.hpp"
#include "troupe/editor/ui/theme.hpp"
#include "troupe/editor/viewport/geometry.hpp"
#include "troupe/editor/viewport/picking.hpp"
#include "troupe/render/scene_query.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <cmath>
#include <filesystem>
#include <string>

namespace troupe::editor::viewport {
namespace {

void paint_landing(const Picture& picture, Vec3 point) {
    const std::optional<ImVec2> centre = picture.project(point);
    if (!centre) return;
    const float radius = px(26) * picture.metres_per_pixel(point);
    const ImVec2 x = picture.screen_velocity(point, {radius, 0, 0});
    const ImVec2 z = picture.screen_velocity(point, {0, 0, radius});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const float angle = static_cast<float>(degrees) * degree;
        list.PathLineTo(*centre + (x * std::cos(angle)) + (z * std::sin(angle)));
    }
    list.PathStroke(palette::gizmo_lit, px(2), ImDrawFlags_Closed);
    list.AddCircleFilled(*centre, px(3), palette::gizmo_lit);
}

/// Raises a root whose origin is in its middle, so that it stands on the surface and not in it.
Outcome<> stand_on(SceneEdits& edits, Entity entity, float height) {
    const std::optional<WorldBox> box = bounds_of(edits.app(), std::span{&entity, 1});
    if (!box || !is_finite(box->min) || box->min.y >= height) return {};
    Transform transform = *edits.app().scene().transform(entity);
    transform.translation.y = round_to(transform.translation.y + height - box->min.y, 1e-4);
    return edits.set_transform(entity, transform);
}

void drop_at(Context& context, const std::string& path, const Spot& spot) {
    SceneEdits& edits = context.workspace.edits();
    const Entity target = selectable(edits, spot.surface);
    context.succeeded(in_one_step(edits, "Add " + stem_of(path), [&] {
        return drop_asset(context.workspace, path, {.target = target, .position = spot.point}).and_then([&] {
            const Entity changed = context.workspace.selection().primary();
            return changed == target ? Outcome<>{} : stand_on(edits, changed, spot.point.y);
        });
    }));
}

} // namespace

void accept_assets(Context& context, const Picture& picture, Vec3 focus) {
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(asset_payload, ImGuiDragDropFlags_AcceptPeekOnly)) {
        const std::string path = *dragged_asset();
        if (is_droppable(path)) {
            const Spot spot = spot_under(context.workspace.app(), picture, ImGui::GetMousePos(), focus);
            payload->IsDelivery() ? drop_at(context, path, spot) : paint_landing(picture, spot.point);
        } else {
            ImGui::SetMouseCursor(ImGuiMouseCursor_NotAllowed);
        }
    }
    ImGui::EndDragDropTarget();
}

} // namespace troupe::editor::viewport
