#include "troupe/objects/extract/materials.hpp"

#include <algorithm>

namespace troupe::objects {
namespace {

using js::Value;

/// `mode` is one of three.js's constants, which are in the order of ours.
ObjectMaterial::Blending blending_of(double mode, bool is_transparent) {
    using enum ObjectMaterial::Blending;
    constexpr std::array modes{Opaque, Alpha, Additive, Subtractive, Multiply, Alpha};
    const ObjectMaterial::Blending blending = modes[count_within(mode, modes.size() - 1)];
    return blending == Alpha && !is_transparent ? Opaque : blending;
}

/// The roughness whose highlight is as wide as Phong's.
float roughness_of(float shininess) {
    return std::sqrt(std::sqrt(2 / (std::max(shininess, 0.0F) + 2)));
}

} // namespace

void Materials::read_kind(MaterialMirror& material) const {
    const auto is = [&](const char* kind) { return material.source[kind].is_true(); };
    const bool is_lit = is("isMeshStandardMaterial") || is("isMeshLambertMaterial") || is("isMeshPhongMaterial") ||
                        is("isMeshToonMaterial");
    material.shading = is_lit ? ObjectMaterial::Shading::Standard : ObjectMaterial::Shading::Basic;
    if (is("isShaderMaterial")) reader_->host.warn_once("shaders do not run, so a `ShaderMaterial` is drawn plain");
}

void Materials::find_other_textures(MaterialMirror& material) const {
    std::vector<Value> candidates = material.source.own_objects();
    if (const Value uniforms = material.source["uniforms"]; uniforms.is_object()) {
        for (const Value& uniform : uniforms.own_objects()) candidates.push_back(uniform["value"]);
    }
    std::vector<std::shared_ptr<TextureMirror>> found;
    for (const Value& candidate : candidates) {
        const auto is_it = [&](const auto& map) { return map && map->source.identity() == candidate.identity(); };
        if (!candidate["isTexture"].is_true() || std::ranges::any_of(material.maps, is_it)) continue;
        textures_->hold(found.emplace_back(), candidate);
    }
    material.other_textures = std::move(found);
}

void Materials::read(std::shared_ptr<MaterialMirror>& slot, const Value& value) {
    materials_.hold(*reader_, slot, value);
    if (!slot || slot->pass == reader_->pass) return;
    if (!slot->plain) read_kind(*slot);

    const Keys& keys = reader_->keys;
    const auto number = [&](JSAtom key, float absent) { return reader_->number(value[key], absent); };
    const Vec3 glow = reader_->color(value[keys.emissive], 0);
    const double intensity = number(keys.emissive_intensity, 1);
    const auto lit = [&](float part) { return reader_->number(Value::number(part * intensity), 0); };
    ObjectMaterial plain{.shading = slot->shading,
                         .side = static_cast<ObjectMaterial::Side>(count_within(value[keys.side].to_number(0), 2)),
                         .blending = blending_of(value[keys.blending].to_number(1), value[keys.transparent].is_true()),
                         .color = reader_->color(value[keys.color], 1),
                         .emissive = {lit(glow.x), lit(glow.y), lit(glow.z)},
                         .opacity = number(keys.opacity, 1),
                         .alpha_test = number(keys.alpha_test, 0),
                         .roughness = number(keys.roughness, roughness_of(number(keys.shininess, 0))),
                         .metalness = number(keys.metalness, 0),
                         .point_size = number(keys.size, 1),
                         .size_attenuation = !value[keys.size_attenuation].is_false(),
                         .visible = value[keys.visible].is_true(),
                         .vertex_colors = value[keys.vertex_colors].is_true(),
                         .flat_shading = value[keys.flat_shading].is_true(),
                         .wireframe = value[keys.wireframe].is_true(),
                         .depth_test = value[keys.depth_test].is_true(),
                         .depth_write = value[keys.depth_write].is_true()};
    const std::array map_keys{keys.map,           keys.emissive_map, keys.normal_map, keys.roughness_map,
                              keys.metalness_map, keys.ao_map,       keys.alpha_map};
    for (std::size_t map = 0; map < map_keys.size(); ++map) {
        plain.maps[map] = textures_->read(slot->maps[map], value[map_keys[map]]);
    }
    if (plain.maps[ObjectMaterial::Normal]) {
        const Value scale = value[keys.normal_scale];
        plain.normal_scale = {reader_->number(scale[keys.x], 1), reader_->number(scale[keys.y], 1)};
    }
    if (const double version = value[keys.version].to_number(0); version != slot->version) {
        find_other_textures(*slot);
        slot->version = version;
    }
    publish(slot->plain, plain);
    slot->pass = reader_->pass;
}

} // namespace troupe::objects
