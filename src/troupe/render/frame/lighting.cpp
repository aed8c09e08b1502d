#include "troupe/render/frame/lighting.hpp"

#include "troupe/world/visibility.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numbers>
#include <ranges>

namespace troupe::rendering {
namespace {

/// Exposure is not physical, or a bulb would be invisible by day. 800 lm show a surface in its own colour at 2.5 m.
constexpr float light_per_lumen = 7.25F / 800;
constexpr float brightest = 1e6F;
/// Each may cost a climb to the root.
constexpr std::size_t most_suns_tried = 64;

/// The angles are in radians.
void narrow(Lamp& lamp, glm::vec3 aim, float inner, float outer) {
    lamp.aim = unit_or(aim, {0, 0, -1});
    lamp.cone_scale = 1 / std::max(std::cos(inner) - std::cos(outer), 1e-4F);
    lamp.cone_offset = -std::cos(outer) * lamp.cone_scale;
}

} // namespace

void Lighting::begin(Scenery& scenery, const Eye& eye) {
    scenery_ = &scenery;
    eye_ = &eye;
    lamps_.clear();
    sun_ = Handle::Null;

    const Scene& scene = scenery.scene();
    const std::vector<Entity> suns = scene.entities_with(typeid(Sun));
    for (const Entity entity : suns | std::views::take(most_suns_tried)) {
        if (!is_visible_in_tree(scene, entity)) continue;
        sun_ = scene.handle_of(entity);
        daylight_ = read_sun(sun_);
        return;
    }
    const bool has_lights = !suns.empty() || !scene.entities_with(typeid(PointLight)).empty() ||
                            !scene.entities_with(typeid(SpotLight)).empty();
    Mender mender;
    daylight_ = has_lights ? night() : daylight_of(Sun{}, mender);
}

Daylight Lighting::read_sun(Handle handle) {
    Mender mender;
    const Daylight light = daylight_of(*scenery_->scene().get<Sun>(handle), mender);
    if (mender.has_mended()) {
        scenery_->warn(handle, "its Sun has a value that is not finite or is out of range, so a usable one stands in");
    }
    return light;
}

void Lighting::add(std::span<const Placed> block) {
    for (const Placed& placed : block) {
        if (placed.look.is_hidden) continue;
        if (placed.look.has_light) add_components(placed);
        if (!placed.look.has_object) continue;
        for (const ObjectNode& node : scenery_->object_of(placed.handle).nodes) {
            if (node.visible && node.light) add_object_light(placed, node);
        }
    }
}

void Lighting::add_components(const Placed& placed) {
    const Scene& scene = scenery_->scene();
    if (placed.handle != sun_ && scene.get<Sun>(placed.handle) != nullptr) {
        const Daylight other = read_sun(placed.handle);
        add_distant(other.to_sun, other.sun);
    }

    Mender mender;
    const auto add_bulb = [&]<class Light>(const Light& light, Lamp lamp) {
        const float lumens = mender.held(light.intensity, 0, farthest, Light{}.intensity);
        lamp.color = glm::vec3{mender.linear(light.color)} * (lumens * light_per_lumen);
        // As if it were a metre wide, so that what stands close to it is not burnt out.
        lamp.softness = 1;
        const float range = mender.held(light.range, 0, farthest, Light{}.range);
        if (range > 0) add_near(lamp, placed.world[3], range);
    };
    if (const auto* point = scene.get<PointLight>(placed.handle)) add_bulb(*point, {});
    if (const auto* spot = scene.get<SpotLight>(placed.handle)) {
        Lamp lamp;
        narrow(lamp, -placed.world[2], glm::radians(mender.held(spot->inner_angle, 0, 180, SpotLight{}.inner_angle)),
               glm::radians(mender.held(spot->outer_angle, 0, 180, SpotLight{}.outer_angle)));
        add_bulb(*spot, lamp);
    }
    if (mender.has_mended()) {
        scenery_->warn(placed.handle,
                       "its light has a value that is not finite or is out of range, so a usable one stands in");
    }
}

void Lighting::add_object_light(const Placed& placed, const ObjectNode& node) {
    using Kind = ObjectLight::Kind;
    const ObjectLight& light = *node.light;
    const glm::vec3 place = moved(placed.world, affine_of(node.matrix.data())[3]);
    const glm::vec3 aim = moved(placed.world, to_glm(light.target)) - place;
    // In three.js an intensity of pi shows a surface in its own colour.
    const auto strength = [&](Vec3 color) {
        return glm::clamp(to_glm(color) * (light.intensity / std::numbers::pi_v<float>), 0.0F, brightest);
    };
    Lamp lamp{.color = strength(light.color), .decay = std::clamp(light.decay, 0.0F, 4.0F), .softness = 0.01F};
    switch (light.kind) {
    case Kind::Ambient:
    case Kind::Hemisphere:
        daylight_.from_above += lamp.color;
        daylight_.from_below += light.kind == Kind::Ambient ? lamp.color : strength(light.ground_color);
        break;
    case Kind::Directional: add_distant(unit_or(-aim, {0, 1, 0}), lamp.color); break;
    case Kind::Spot:
        narrow(lamp, aim, light.angle * (1 - std::clamp(light.penumbra, 0.0F, 1.0F)), light.angle);
        [[fallthrough]];
    case Kind::Point:
        if (is_drawable(place)) add_near(lamp, place, light.range > 0 ? std::min(light.range, farthest) : farthest);
        break;
    }
}

void Lighting::add_near(Lamp lamp, glm::vec3 place, float range) {
    lamp.place = place - eye_->position;
    if (lamp.color == glm::vec3{0} || !eye_->frustum.meets(lamp.place, range)) return;
    lamp.inverse_square_range = 1 / std::max(range * range, 1e-8F);
    lamp.remoteness = glm::length(lamp.place);
    lamps_.push_back(lamp);
}

void Lighting::add_distant(glm::vec3 towards, glm::vec3 color) {
    if (color != glm::vec3{0}) lamps_.push_back({.place = towards * farthest, .color = color, .decay = 0});
}

void Lighting::finish() {
    if (lamps_.size() <= most_lamps) return;
    std::ranges::nth_element(lamps_, lamps_.begin() + most_lamps, {}, &Lamp::remoteness);
    lamps_.resize(most_lamps);
}

} // namespace troupe::rendering
