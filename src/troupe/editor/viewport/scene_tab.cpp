#include "troupe/editor/viewport/scene_tab.hpp"

#include "troupe/editor/ui/widgets.hpp"
#include "troupe/editor/viewport/asset_target.hpp"
#include "troupe/editor/viewport/camera/camera_controls.hpp"
#include "troupe/editor/viewport/camera/compass.hpp"
#include "troupe/editor/viewport/camera/first_view.hpp"
#include "troupe/editor/viewport/gizmo/gizmo_paint.hpp"
#include "troupe/editor/viewport/paint.hpp"
#include "troupe/editor/viewport/picking.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <imgui_internal.h>

#include <format>
#include <utility>

namespace troupe::editor::viewport {
namespace {

constexpr float click_slack = 4;

} // namespace

void SceneTab::draw(Stage& stage, const GameArea& area, Tool tool) {
    area_ = area;
    follow_file();
    camera_.advance(ImGui::GetIO().DeltaTime);

    ImGui::InvisibleButton("scene", picture().extent(), ImGuiButtonFlags_MouseButtonMask_);
    ui::mark("scene view");
    const bool is_hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemActivated()) {
        interrupt();
        begin_gesture(tool);
    } else if (gesture_ != Gesture::None) {
        continue_gesture();
        if (!ImGui::IsMouseDown(button_) || !ImGui::IsItemActive()) finish_gesture(stage.guides.markers());
    }
    if (is_hovered && !is_busy()) zoom_with_wheel(camera_);

    const Picture shown = picture();
    stage.show(shown, stage.guides.update(*context_, shown, camera_.pivot()));
    accept_assets(*context_, shown, camera_.pivot());
    paint_overlay(stage.guides.markers(), tool, is_hovered);
}

void SceneTab::interrupt() {
    gizmos_.end();
    gesture_ = Gesture::None;
}

void SceneTab::frame_selection() {
    follow_file();
    App& app = context_->workspace.app();
    const Selection& selection = context_->workspace.selection();
    const std::optional<WorldBox> box = selection.empty() ? bounds_of(app, context_->workspace.edits().children_of({}))
                                                          : bounds_of(app, selection.entities());
    const ImVec2 extent = picture().extent();
    camera_.frame(box.value_or(WorldBox{{-3, 0, -3}, {3, 0, 3}}), extent.x / extent.y);
}

Vec3 SceneTab::spawn_point() {
    follow_file();
    const Picture shown = picture();
    return spot_under(context_->workspace.app(), shown, shown.centre(), camera_.pivot()).point;
}

Picture SceneTab::picture() const {
    return {camera_.view(), {area_.corner.x, area_.corner.y}, area_.size};
}

void SceneTab::follow_file() {
    const std::uint64_t times = context_->workspace.times_opened();
    if (std::exchange(times_opened_, times) != times) camera_ = first_view(context_->workspace.app());
}

void SceneTab::begin_gesture(Tool tool) {
    const ImGuiIO& io = ImGui::GetIO();
    button_ = static_cast<unsigned char>(ImGui::GetCurrentContext()->ActiveIdMouseButton);
    pressed_at_ = io.MousePos;
    has_dragged_ = false;
    is_cancelled_ = false;

    if (button_ == ImGuiMouseButton_Right) {
        gesture_ = Gesture::Fly;
    } else if (button_ == ImGuiMouseButton_Middle || io.KeyAlt) {
        gesture_ = io.KeyShift ? Gesture::Pan : Gesture::Orbit;
    } else if (Compass{picture()}.contains(pressed_at_)) {
        gesture_ = Gesture::Compass;
    } else {
        const std::optional<Gizmo> gizmo = gizmos_.gizmo(picture(), tool);
        // Shift is for adding to the selection, even what lies under the gizmo.
        const std::optional<Grip> grip = gizmo && !io.KeyShift ? gizmo->grip_at(pressed_at_) : std::nullopt;
        gesture_ = grip ? Gesture::Gizmo : Gesture::Select;
        if (grip) gizmos_.begin(*gizmo, *grip, pressed_at_);
    }
}

void SceneTab::continue_gesture() {
    const ImGuiIO& io = ImGui::GetIO();
    if (gesture_ == Gesture::Fly) return fly(camera_, *input_);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
        gizmos_.cancel();
        is_cancelled_ = true;
    }
    if (!ImGui::IsMousePosValid()) return;
    has_dragged_ |= size_of(io.MousePos - pressed_at_) > px(click_slack);

    if (gesture_ == Gesture::Orbit || (gesture_ == Gesture::Compass && has_dragged_)) orbit_with_pointer(camera_);
    if (gesture_ == Gesture::Pan) pan_with_pointer(camera_, picture());
    if (gesture_ == Gesture::Gizmo) {
        // Ctrl is often let go a moment before the button, so it counts only once the pointer moves.
        if (io.MouseDelta != ImVec2{} || io.KeyCtrl) inverts_snap_ = io.KeyCtrl;
        gizmos_.follow(io.MousePos, context_->preferences.viewport.snap != inverts_snap_);
    }
}

void SceneTab::finish_gesture(const Markers& markers) {
    // Losing the window's focus lets go of the button too, and is no click.
    if (!is_cancelled_ && ImGui::IsMouseReleased(button_) && ImGui::IsMousePosValid()) {
        if (gesture_ == Gesture::Compass && !has_dragged_) click_compass();
        if (gesture_ == Gesture::Select) select(markers);
    }
    interrupt();
}

void SceneTab::click_compass() {
    const Compass compass{picture()};
    if (compass.is_on_projection(pressed_at_)) camera_.orthographic = !camera_.orthographic;
    if (const std::optional<Vec3> side = compass.side_at(pressed_at_)) camera_.look_from(*side);
}

void SceneTab::select(const Markers& markers) {
    const ImGuiIO& io = ImGui::GetIO();
    SceneEdits& edits = context_->workspace.edits();
    Selection& selection = context_->workspace.selection();
    const bool adds = io.KeyCtrl || io.KeyShift;
    if (has_dragged_) {
        std::vector<Entity> boxed =
            entities_in_box(edits, picture(), ImMin(pressed_at_, io.MousePos), ImMax(pressed_at_, io.MousePos));
        if (adds) boxed.insert(boxed.begin(), selection.entities().begin(), selection.entities().end());
        return selection.set(boxed);
    }

    Entity entity = markers.at(pressed_at_);
    if (!entity) entity = pick(edits.app(), picture().ray_through(pressed_at_)).value_or(Picked{}).entity;
    entity = selectable(edits, entity);
    if (!adds) return selection.set(entity);
    if (entity) selection.toggle(entity);
}

void SceneTab::paint_overlay(const Markers& markers, Tool tool, bool is_hovered) {
    const Picture shown = picture();
    const Compass compass{shown};
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool is_free = is_hovered && gesture_ == Gesture::None;
    const bool is_on_scene = is_free && !compass.contains(pointer);
    const std::optional<Gizmo> gizmo = gizmos_.drag() == nullptr ? gizmos_.gizmo(shown, tool) : std::nullopt;
    const std::optional<Grip> grip = gizmo && is_on_scene ? gizmo->grip_at(pointer) : std::nullopt;

    Workspace& workspace = context_->workspace;
    markers.paint(workspace.app().scene(), workspace.selection(),
                  is_on_scene && !grip ? markers.at(pointer) : Entity{});
    if (gizmo) paint_gizmo(*gizmo, grip);
    if (gesture_ == Gesture::Select && has_dragged_ && !is_cancelled_ && ImGui::IsMousePosValid()) {
        const ImVec2 min = ImMin(pressed_at_, pointer);
        const ImVec2 max = ImMax(pressed_at_, pointer);
        ImGui::GetWindowDrawList()->AddRectFilled(min, max, with_alpha(palette::accent, 0.18F));
        ImGui::GetWindowDrawList()->AddRect(min, max, palette::accent, 0, px(1));
    }
    compass.paint(is_free || gesture_ == Gesture::Compass ? std::optional{pointer} : std::nullopt);
    paint_hint();
    if (const GizmoDrag* drag = gizmos_.drag()) paint_drag(*drag, pointer);
}

void SceneTab::paint_hint() {
    std::string hint = "Alt+drag: orbit   ·   Alt+Shift+drag: pan   ·   Right button: fly   ·   F: frame";
    if (is_flying()) {
        const double speed = camera_.flying_speed();
        hint = std::format("WASD: move   ·   Q, E: down, up   ·   Shift: faster   ·   Wheel: speed ({:g} m/s)",
                           round_to(speed, decade_of(speed) / 10));
    } else if (gizmos_.drag() != nullptr) {
        hint = std::format("Ctrl: {}   ·   Esc: cancel", context_->preferences.viewport.snap ? "do not snap" : "snap");
    }
    const Picture shown = picture();
    const ui::UseFont font{ui::Face::Regular, 0.85F};
    paint_caption(shown, {shown.corner.x, shown.far_corner().y}, {0, 1}, hint, palette::dim);
}

} // namespace troupe::editor::viewport
