#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/per_pass.hpp"
#include "troupe/base/text.hpp"
#include "troupe/script/rotations.hpp"
#include "troupe/world/camera.hpp"
#include "troupe/world/view_effects.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <memory>

namespace troupe::api {
namespace {

constexpr float narrowest_fov = 10;
constexpr float widest_fov = 170;

void set_fov(CommandContext& context, float degrees) {
    queue_on_self(context, "set_fov", 0, [degrees](App& app, Entity self) -> Outcome {
        if (std::isnan(degrees)) return not_finite("a camera");
        const auto edit = [&](Camera& camera) { camera.fov = std::clamp(degrees, narrowest_fov, widest_fov); };
        if (app.scene().patch<Camera>(self, edit)) return {};
        return std::unexpected{std::format("`{}` has no `Camera`", app.scene().name_of(self))};
    });
}

float camera_fov(const EntityContext& self) {
    const auto* camera = self.component<Camera>();
    return camera != nullptr && !camera->orthographic ? camera->fov : 0;
}

std::unexpected<std::string> no_preset(const Scene& scene, Entity entity, std::string_view name) {
    const auto* held = scene.get<CameraPresets>(entity);
    std::vector<std::string_view> names;
    if (held != nullptr) {
        for (const CameraPreset& preset : held->presets) names.emplace_back(preset.name);
    }
    return refusal({.message = std::format("`{}` has no camera preset named `{}`", scene.name_of(entity), name),
                    .hint = held != nullptr ? did_you_mean(name, names) : "it has no `CameraPresets`"});
}

void goto_camera_preset(CommandContext& self, ScriptName name) {
    if (const auto* held = self.component<CameraPresets>()) {
        self.charge(held->presets.size() / items_per_operation);
        const auto preset = std::ranges::find(held->presets, name.text, &CameraPreset::name);
        if (preset != held->presets.end()) {
            self.set_translation(preset->translation);
            self.set_rotation(preset->rotation);
            return;
        }
    }
    const std::size_t held_bytes = name.text.size();
    queue_on_self(self, "goto_camera_preset", held_bytes, [name = std::move(name.text)](App& app, Entity entity) {
        return no_preset(app.scene(), entity, name);
    });
}

void screen_shake(CommandContext& context, float intensity, double seconds) {
    const ScreenShake shake{std::max(intensity, 0.0F), context.elapsed(), std::max(seconds, 0.0)};
    queue_as(context, "screen_shake", 0, [shake](App& app) -> Outcome {
        if (!std::isfinite(shake.intensity) || !std::isfinite(shake.seconds)) return not_finite("a shake");
        if (auto* effects = app.resource<ViewEffects>()) effects->shake = shake;
        return {};
    });
}

double yaw_of_active_camera(const Scene& scene) {
    Quat rotation;
    for (Entity entity = active_camera(scene); entity; entity = scene.parent_of(entity)) {
        rotation = unit_length(scene.transform(entity)->rotation) * rotation;
    }
    return euler_of(rotation).yaw;
}

} // namespace

void declare_cameras(ScriptApi& api) {
    api.section("Cameras");
    api.function("set_fov", {"degrees"}, "Sets the vertical angle of this entity's `Camera`, held to 10..170.",
                 set_fov);
    api.function("camera_fov", {}, "That angle in degrees; 0 if this entity has no perspective camera.", camera_fov);
    api.function("goto_camera_preset", {"name"},
                 "Jumps to that pose in this entity's `CameraPresets`, or warns if there is none.", goto_camera_preset);
    api.function("screen_shake", {"intensity", "secs"},
                 "Shakes the view by up to `intensity` metres, fading out, in place of any earlier shake.",
                 screen_shake);
    api.global("camera_yaw", "The active camera's yaw in world space, in radians; 0 without one.",
               [yaw = std::make_shared<PerPass<double>>()](const WorldContext& world) {
                   const double* current =
                       yaw->get(world, [&](double& stale) { stale = yaw_of_active_camera(world.scene()); });
                   return current != nullptr ? *current : 0;
               });
}

} // namespace troupe::api
