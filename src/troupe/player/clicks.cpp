#include "troupe/player/clicks.hpp"

#include "troupe/script/script_host.hpp"
#include "troupe/world/camera.hpp"
#include "troupe/world/input.hpp"
#include "troupe/world/overlay.hpp"
#include "troupe/world/scene.hpp"

#if TROUPE_HAS_RENDER
#include "troupe/render/scene_query.hpp"
#endif

namespace troupe::player {
namespace {

Entity entity_under_pointer([[maybe_unused]] App& app, [[maybe_unused]] const Input& input) {
#if TROUPE_HAS_RENDER
    const Resolution* const resolution = app.resource<Resolution>();
    if (resolution == nullptr) return {};
    const auto [width, height] = *resolution;
    const auto [x, y] = input.cursor_locked ? InputVector{width / 2.0, height / 2.0} : input.mouse_position();
    if (x < 0 || y < 0 || x >= width || y >= height) return {};
    const Ray ray = game_view(app).ray_through({static_cast<float>(x), static_cast<float>(y)}, {width, height});
    if (const std::optional<Picked> picked = pick(app, ray)) return picked->entity;
#endif
    return {};
}

void deliver_click(App& app, const Input& input) {
    auto* const host = app.resource<ScriptHost>();
    if (host == nullptr) return;
    const Scene& scene = app.scene();
    Entity target = entity_under_pointer(app, input);
    while (target && host->instances_of(target).empty()) target = scene.parent_of(target);
    if (target) host->notify(ScriptHook::Interact, target, {active_camera(scene)});
}

} // namespace

void ClickModule::build(App& app) {
    const InputButton left = InputButton::all_of(InputButton::Device::Mouse).front();
    // Before anything moves, so that the click meets the scene that the player saw.
    app.add_system(Schedule::First, [left](App& world) {
        const Input* const input = world.resource<Input>();
        if (input != nullptr && input->state(left).just_pressed) deliver_click(world, *input);
    });
}

void settle_view([[maybe_unused]] App& app) {
#if TROUPE_HAS_RENDER
    [[maybe_unused]] const View held = game_view(app);
#endif
}

} // namespace troupe::player
