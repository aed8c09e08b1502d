#include "troupe/editor/hierarchy/row_drops.hpp"

#include "troupe/editor/actions/asset_use.hpp"
#include "troupe/editor/ui/commands.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

/// It has no content: what is dragged is the selection.
constexpr const char* entities_payload = "entities";

enum class DropZone : std::uint8_t { Before, Inside, After };

/// Before the first of `siblings` that is not itself being moved.
Place place_before(const Selection& moved, Entity parent, std::span<const Entity> siblings) {
    const auto next = std::ranges::find_if(siblings, [&](Entity sibling) { return !moved.contains(sibling); });
    return {parent, next != siblings.end() ? *next : Entity{}};
}

Place place_in_zone(SceneEdits& edits, const Selection& moved, Entity entity, DropZone zone) {
    if (zone == DropZone::Inside) return {entity};
    const Entity parent = edits.app().scene().parent_of(entity);
    const std::vector<Entity> siblings = edits.children_of(parent);
    const auto self = std::ranges::find(siblings, entity);
    if (self == siblings.end()) return {parent};
    return place_before(moved, parent, {self + (zone == DropZone::After ? 1 : 0), siblings.end()});
}

bool is_in_selected_subtree(Workspace& workspace, Entity entity) {
    for (; entity; entity = workspace.app().scene().parent_of(entity)) {
        if (workspace.selection().contains(entity)) return true;
    }
    return false;
}

/// True while something that can be dropped is over the last item. None as `entity` stands for the end of the roots.
bool accept_drop(Context& context, Entity entity, DropZone zone) {
    if (!ImGui::BeginDragDropTarget()) return false;
    constexpr ImGuiDragDropFlags peek = ImGuiDragDropFlags_AcceptPeekOnly;
    Workspace& workspace = context.workspace;
    bool fits = false;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(entities_payload, peek)) {
        fits = !is_in_selected_subtree(workspace, entity);
        if (fits && payload->IsDelivery()) {
            context.commands.defer([&context, &workspace, entity, zone] {
                Selection& selection = workspace.selection();
                const std::vector<Entity> moved = selection.topmost(workspace.app().scene());
                const Place place = place_in_zone(workspace.edits(), selection, entity, zone);
                // Selecting them again opens their new parent.
                if (context.succeeded(workspace.edits().reparent(moved, place))) selection.set(moved);
            });
        }
    } else if (const ImGuiPayload* file = ImGui::AcceptDragDropPayload(asset_payload, peek)) {
        std::string path = *dragged_asset();
        fits = is_droppable(path);
        if (fits && file->IsDelivery()) {
            const AssetDrop drop{.target = zone == DropZone::Inside ? entity : Entity{},
                                 .place = place_in_zone(workspace.edits(), {}, entity, zone)};
            context.commands.defer([&context, path = std::move(path), drop] {
                context.succeeded(drop_asset(context.workspace, path, drop));
            });
        }
    }
    ImGui::EndDragDropTarget();
    return fits;
}

void paint_drop_line(float left, float right, float y) {
    ImGui::GetWindowDrawList()->AddRectFilled({left, y - px(1)}, {right, y + px(1)}, palette::accent);
}

} // namespace

void drag_entities(Context& context) {
    const Selection& selection = context.workspace.selection();
    if (selection.empty() || !ImGui::BeginDragDropSource()) return;
    ImGui::SetDragDropPayload(entities_payload, nullptr, 0);
    const Scene& scene = context.workspace.app().scene();
    const std::size_t count = selection.entities().size();
    ui::drag_preview(symbol_of_entity(scene, selection.primary()), count == 1
                                                                       ? std::string{scene.name_of(selection.primary())}
                                                                       : player::counted(count, "entity", "entities"));
    ImGui::EndDragDropSource();
}

void accept_drop_on(Context& context, Entity entity, const ui::TreeRowState& row, bool shows_children) {
    const float part = (ImGui::GetMousePos().y - row.min.y) / (row.max.y - row.min.y);
    const DropZone zone = part < 0.25F                     ? DropZone::Before
                          : part < 0.75F || shows_children ? DropZone::Inside
                                                           : DropZone::After;
    if (!accept_drop(context, entity, zone)) return;
    if (zone == DropZone::Inside) {
        ImGui::GetWindowDrawList()->AddRect(row.min, row.max, palette::accent, px(4), px(1.5F));
    } else {
        paint_drop_line(row.label_x - px(22), row.max.x, zone == DropZone::Before ? row.min.y : row.max.y);
    }
}

void accept_drop_at_end(Context& context) {
    if (!accept_drop(context, {}, DropZone::Inside)) return;
    paint_drop_line(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y);
}

} // namespace troupe::editor
