#include "troupe/editor/viewport/camera/camera_controls.hpp"

#include "troupe/editor/ui/theme.hpp"
#include "troupe/world/app.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::editor::viewport {
namespace {

/// How far the pointer goes for a turn of one radian.
constexpr float orbit_pixels = 170;
constexpr float look_pixels = 320;
/// For each step of the wheel.
constexpr float wheel_factor = 1.18F;
constexpr float hurry_factor = 3;

} // namespace

void orbit_with_pointer(SceneCamera& camera) {
    const ImVec2 turn = ImGui::GetIO().MouseDelta / -px(orbit_pixels);
    if (turn != ImVec2{}) camera.orbit(turn.x, turn.y);
}

void pan_with_pointer(SceneCamera& camera, const Picture& picture) {
    const ImVec2 metres = ImGui::GetIO().MouseDelta * picture.metres_per_pixel(camera.pivot());
    if (metres != ImVec2{}) camera.shift({-metres.x, metres.y, 0});
}

void zoom_with_wheel(SceneCamera& camera) {
    if (const float steps = ImGui::GetIO().MouseWheel; steps != 0) camera.zoom(std::pow(wheel_factor, -steps));
}

void fly(SceneCamera& camera, RawInput& input) {
    const ImGuiIO& io = ImGui::GetIO();
    if (const ImVec2 turn = input.take_motion() / -px(look_pixels); turn != ImVec2{}) camera.look(turn.x, turn.y);
    if (io.MouseWheel != 0) camera.reach(std::pow(wheel_factor, io.MouseWheel));

    const auto along = [&](std::string_view less, std::string_view more) {
        return (input.is_down(more) ? 1.0F : 0.0F) - (input.is_down(less) ? 1.0F : 0.0F);
    };
    const Vec3 way = normalize({along("KeyA", "KeyD"), along("KeyQ", "KeyE"), along("KeyW", "KeyS")});
    if (way == Vec3{}) return;
    const float seconds = std::min(io.DeltaTime, static_cast<float>(Time::max_real_dt));
    const float metres = camera.flying_speed() * (input.is_shift_down() ? hurry_factor : 1) * seconds;
    if (!camera.orthographic) return camera.shift(way * metres);
    // Going forward would show no change.
    camera.shift(Vec3{way.x, way.y, 0} * metres);
    camera.zoom(std::exp(way.z * metres / camera.distance()));
}

} // namespace troupe::editor::viewport
