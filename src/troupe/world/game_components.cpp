#include "troupe/world/game_components.hpp"

#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/camera.hpp"
#include "troupe/world/health.hpp"
#include "troupe/world/lights.hpp"
#include "troupe/world/prefab.hpp"

namespace troupe::detail {
namespace {

void declare_cameras(TypeRegistry& types) {
    types.add<Camera>("Camera")
        .field<&Camera::fov>("fov")
        .field<&Camera::orthographic>("orthographic")
        .field<&Camera::orthographic_height>("orthographic_height")
        .field<&Camera::near>("near")
        .field<&Camera::far>("far")
        .field<&Camera::active>("active")
        .addable();
    types.describe<CameraPreset>("CameraPreset")
        .field<&CameraPreset::name>("name")
        .field<&CameraPreset::translation>("translation")
        .field<&CameraPreset::rotation>("rotation");
    types.add<CameraPresets>("CameraPresets").field<&CameraPresets::presets>("presets").addable();
}

void declare_lights(TypeRegistry& types) {
    types.add<Sun>("Sun")
        .field<&Sun::azimuth>("azimuth")
        .field<&Sun::elevation>("elevation")
        .field<&Sun::color>("color")
        .field<&Sun::illuminance>("illuminance")
        .addable();
    types.add<PointLight>("PointLight")
        .field<&PointLight::intensity>("intensity")
        .field<&PointLight::range>("range")
        .field<&PointLight::color>("color")
        .addable();
    types.add<SpotLight>("SpotLight")
        .field<&SpotLight::intensity>("intensity")
        .field<&SpotLight::range>("range")
        .field<&SpotLight::color>("color")
        .field<&SpotLight::inner_angle>("inner_angle")
        .field<&SpotLight::outer_angle>("outer_angle")
        .addable();
}

} // namespace

void add_game_components(TypeRegistry& types, PrefabRegistry& prefabs) {
    declare_cameras(types);
    declare_lights(types);
    types.add<Health>("Health").field<&Health::current>("current").field<&Health::max>("max").addable();

    prefabs.add(Prefab{"Camera"}.in_category("Cameras").with("Camera"));
    prefabs.add(Prefab{"Directional Light"}.in_category("Lights").with("Sun"));
    prefabs.add(Prefab{"Point Light"}.in_category("Lights").with("PointLight"));
}

} // namespace troupe::detail
