#include "troupe/editor/ui/symbols.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/theme.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/scene.hpp"

#include <array>
#include <utility>

namespace troupe::editor {
namespace {

constexpr ImU32 violet = IM_COL32(186, 150, 250, 255);
constexpr ImU32 teal = IM_COL32(96, 202, 208, 255);

/// The most telling first.
constexpr auto component_symbols = std::to_array<std::pair<std::string_view, Symbol>>({
    {"Camera", {icon::video, violet}},
    {"Sun", {icon::sun, palette::warning}},
    {"ScriptObject", {icon::shapes, teal}},
    {"MeshRenderer", {icon::box, palette::dim}},
    {"PointLight", {icon::lightbulb, palette::warning}},
    {"SpotLight", {icon::flashlight, palette::warning}},
    {"Script", {icon::file_code, palette::good}},
    {"Scripts", {icon::file_code, palette::good}},
    {"AudioPlayer", {icon::volume, violet}},
    {"Collider", {icon::square_dashed, teal}},
    {"RigidBody", {icon::weight, teal}},
    {"NavMesh", {icon::route, teal}},
    {"NavAgent", {icon::route, teal}},
    {"Animator", {icon::film, violet}},
    {"CameraPresets", {icon::video, violet}},
    {"Health", {icon::heart, palette::error}},
});

} // namespace

Symbol symbol_of_component(std::string_view name) {
    if (name == "Transform") return {icon::move, palette::dim};
    for (const auto& [known, symbol] : component_symbols) {
        if (name == known) return symbol;
    }
    return {icon::component, palette::dim};
}

Symbol symbol_of_entity(const Scene& scene, Entity entity) {
    for (const auto& [name, symbol] : component_symbols) {
        const TypeInfo* type = scene.types().find(name);
        if (type != nullptr && scene.has(entity, type->id)) return symbol;
    }
    return {icon::circle_dashed, palette::faint};
}

Symbol symbol_of_file(std::string_view path) {
    const std::string extension = extension_of(path);
    if (is_script_object_file(path)) return {icon::shapes, teal};
    if (extension == "graph") return {icon::workflow, palette::good};
    switch (kind_of(path)) {
    case AssetKind::Script: return {icon::file_code, palette::good};
    case AssetKind::Scene: return {icon::clapperboard, palette::warning};
    case AssetKind::Prefab: return {icon::package, palette::prefab};
    case AssetKind::Model: return {icon::box, teal};
    case AssetKind::Texture: return {icon::image, violet};
    case AssetKind::Sound: return {icon::music, violet};
    case AssetKind::Font: return {icon::type, palette::dim};
    case AssetKind::Animation: return {icon::film, violet};
    case AssetKind::Other: break;
    }
    return {icon::file, palette::faint};
}

} // namespace troupe::editor
