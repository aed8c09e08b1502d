#include "troupe/api/commands.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/lights.hpp"
#include "troupe/world/view_effects.hpp"

#include <cmath>
#include <format>
#include <memory>
#include <optional>
#include <vector>

namespace troupe::api {
namespace {

void set_visibility(CommandContext& context, bool visible) {
    queue_on_self(context, "set_visibility", 0, [visible](App& app, Entity self) {
        app.scene().patch<Node>(self, [&](Node& node) { node.visible = visible; });
        return Outcome{};
    });
}

void set_visibility_in_lanes(vm::LaneCall& call) {
    const vm::Lanes<bool> visible = call.operand<bool>(0);
    script::GroupLanes::of(call).fields().set<&Node::visible>(
        call, "set_visibility", [&](std::size_t lane) { return std::optional{visible[lane]}; });
}

bool is_finite_color(const Color& color) {
    return is_finite(Vec3{color.r, color.g, color.b}) && std::isfinite(color.a);
}

void set_material_color(CommandContext& context, float r, float g, float b, std::optional<float> a) {
    const Color color{r, g, b, a.value_or(1)};
    queue_on_self(context, "set_material_color", 0, [color](App& app, Entity self) -> Outcome {
        if (!is_finite_color(color)) return not_finite("a colour");
        if (app.scene().patch<MeshRenderer>(self, [&](MeshRenderer& mesh) { mesh.color = color; })) return {};
        return std::unexpected{std::format("`{}` has no `MeshRenderer`", app.scene().name_of(self))};
    });
}

template <std::size_t Parts>
void set_material_color_in_lanes(vm::LaneCall& call) {
    script::GroupLanes::of(call).fields().set<&MeshRenderer::color>(call, "set_material_color", [&](std::size_t lane) {
        const auto part = [&](std::size_t at) {
            return at < Parts ? static_cast<float>(call.operand<double>(at)[lane]) : 1.0F;
        };
        const Color color{part(0), part(1), part(2), part(3)};
        return is_finite_color(color) ? std::optional{color} : std::nullopt;
    });
}

template <std::size_t Parts>
vm::LaneForm material_color_form() {
    return {std::vector(Parts, vm::Type::Float), vm::Type::Unit, vm::scalar_kernel(set_material_color_in_lanes<Parts>)};
}

/// Edits each kind of light that the entity has.
template <class EditLamp, class EditSun>
Outcome edit_lights(Scene& scene, Entity entity, const EditLamp& edit_lamp, const EditSun& edit_sun) {
    const bool has_point = scene.patch<PointLight>(entity, edit_lamp);
    const bool has_spot = scene.patch<SpotLight>(entity, edit_lamp);
    if (scene.patch<Sun>(entity, edit_sun) || has_point || has_spot) return {};
    return std::unexpected{std::format("`{}` has no `PointLight`, `SpotLight` or `Sun`", scene.name_of(entity))};
}

void set_light_intensity(CommandContext& context, float intensity) {
    queue_on_self(context, "set_light_intensity", 0, [intensity](App& app, Entity self) -> Outcome {
        if (!std::isfinite(intensity)) return not_finite("a light");
        return edit_lights(
            app.scene(), self, [&](auto& lamp) { lamp.intensity = intensity; },
            [&](Sun& sun) { sun.illuminance = intensity; });
    });
}

void set_light_color(CommandContext& context, Vec3 rgb) {
    queue_on_self(context, "set_light_color", 0, [rgb](App& app, Entity self) -> Outcome {
        if (!is_finite(rgb)) return not_finite("a colour");
        return edit_lights(
            app.scene(), self, [&](auto& lamp) { lamp.color = {rgb.x, rgb.y, rgb.z, lamp.color.a}; },
            [&](Sun& sun) { sun.color = rgb; });
    });
}

void set_sun_angles(CommandContext& context, float azimuth, float elevation) {
    queue_as(context, "set_sun_angles", 0, [azimuth, elevation](App& app) -> Outcome {
        if (!std::isfinite(azimuth) || !std::isfinite(elevation)) return not_finite("a light");
        app.scene().each<Sun>([&](Entity /*entity*/, Sun& sun) {
            sun.azimuth = azimuth;
            sun.elevation = elevation;
        });
        return {};
    });
}

void set_fog(CommandContext& context, bool enabled, float start, float end) {
    queue_as(context, "set_fog", 0, [fog = Fog{enabled, start, end}](App& app) -> Outcome {
        if (!std::isfinite(fog.start) || !std::isfinite(fog.end)) return not_finite("fog");
        if (auto* effects = app.resource<ViewEffects>()) effects->fog = fog;
        return {};
    });
}

} // namespace

void declare_appearance(ScriptApi& api) {
    api.section("Materials and lights");
    api.function("set_visibility", {"flag"},
                 "Sets `Node.visible`, which shows or hides this entity with its descendants.", set_visibility,
                 {{vm::Type::Bool}, vm::Type::Unit, vm::scalar_kernel(set_visibility_in_lanes)});
    vm::LaneForm with_alpha = material_color_form<4>();
    with_alpha.shorter = std::make_shared<const vm::LaneForm>(material_color_form<3>());
    api.function("set_material_color", {"r", "g", "b", "a=1"}, "Sets the colour of this entity's `MeshRenderer`.",
                 set_material_color, with_alpha);
    api.function("set_light_intensity", {"x"}, "Sets how bright this entity's light is: in lumens, or lux for a `Sun`.",
                 set_light_intensity);
    api.function("set_light_color", {"color"}, "Sets the colour of this entity's light.", set_light_color);
    api.function("set_sun_angles", {"azimuth", "elevation"},
                 "Aims every `Sun`, in degrees. Azimuth 0 puts it towards +Z, and 90 towards +X.", set_sun_angles);
    api.function("set_fog", {"enabled", "start", "end"}, "Turns on or off a fog that thickens between two distances.",
                 set_fog);
}

} // namespace troupe::api
