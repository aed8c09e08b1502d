#pragma once

#include "troupe/editor/viewport/camera/scene_camera.hpp"
#include "troupe/editor/viewport/gizmo/gizmo_tool.hpp"
#include "troupe/editor/viewport/raw_input.hpp"
#include "troupe/editor/viewport/stage.hpp"
#include "troupe/platform/game_input.hpp"

#include <cstdint>
#include <optional>

namespace troupe::editor::viewport {

/// The scene through the editor's camera, and what the pointer does in it.
class SceneTab {
public:
    /// Both must outlive it.
    SceneTab(Context& context, RawInput& input) : context_(&context), input_(&input), gizmos_(context) {}

    void draw(Stage& stage, const GameArea& area, Tool tool);
    /// Ends what the pointer is doing, keeping what it has done.
    void interrupt();
    /// Before that app is destroyed.
    void forget(const App& app) { gizmos_.forget(app); }

    void frame_selection();
    [[nodiscard]] Vec3 spawn_point();

    [[nodiscard]] bool is_flying() const { return gesture_ == Gesture::Fly; }
    /// Whether a button is held for something that a shortcut would upset.
    [[nodiscard]] bool is_busy() const {
        return is_flying() || gesture_ == Gesture::Gizmo || gesture_ == Gesture::Select;
    }
    [[nodiscard]] bool is_gliding() const { return camera_.is_gliding(); }

private:
    /// It lasts from the press of a button to its release.
    enum class Gesture : std::uint8_t { None, Orbit, Pan, Fly, Compass, Gizmo, Select };

    [[nodiscard]] Picture picture() const;
    void follow_file();

    void begin_gesture(Tool tool);
    void continue_gesture();
    void finish_gesture(const Markers& markers);
    void click_compass();
    void select(const Markers& markers);

    void paint_overlay(const Markers& markers, Tool tool, bool is_hovered);
    void paint_hint();

    Context* context_;
    RawInput* input_;
    SceneCamera camera_;
    GizmoTool gizmos_;
    GameArea area_;
    std::optional<std::uint64_t> times_opened_;

    Gesture gesture_ = Gesture::None;
    ImGuiMouseButton button_ = ImGuiMouseButton_Left;
    ImVec2 pressed_at_;
    /// Whether the pointer has gone too far since for a click.
    bool has_dragged_ = false;
    bool is_cancelled_ = false;
    bool inverts_snap_ = false;
};

} // namespace troupe::editor::viewport
