#include "troupe/assets/asset_kinds.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace troupe {
namespace {

struct KindInfo {
    AssetKind kind;
    std::string_view name;
    std::string_view folder;
    std::vector<std::string_view> extensions;
};

std::span<const KindInfo> kinds() {
    static const std::array table{
        KindInfo{AssetKind::Script, "Script", "scripts", {"rhai", "lua", "graph", "wasm", "js", "mjs"}},
        KindInfo{AssetKind::Scene, "Scene", "scenes", {"ron"}},
        KindInfo{AssetKind::Prefab, "Prefab", "prefabs", {}},
        KindInfo{AssetKind::Model, "Model", "models", {"gltf", "glb", "obj", "fbx"}},
        KindInfo{AssetKind::Texture, "Texture", "textures", {"png", "jpg", "jpeg"}},
        KindInfo{AssetKind::Sound, "Sound", "sounds", {"wav", "ogg", "flac", "mp3"}},
        KindInfo{AssetKind::Font, "Font", "fonts", {"ttf", "otf"}},
        KindInfo{AssetKind::Animation, "Animation", "animations", {}},
        KindInfo{AssetKind::Other, "Other", "", {}},
    };
    return table;
}

const KindInfo& info_of(AssetKind kind) {
    return *std::ranges::find(kinds(), kind, &KindInfo::kind);
}

} // namespace

std::string_view name_of(AssetKind kind) {
    return info_of(kind).name;
}

std::string_view folder_of(AssetKind kind) {
    return info_of(kind).folder;
}

std::vector<std::string> extensions_of(AssetKind kind) {
    const std::vector<std::string_view>& extensions = info_of(kind).extensions;
    return {extensions.begin(), extensions.end()};
}

AssetKind kind_of(std::string_view path) {
    if (is_project_file(path)) return AssetKind::Other;
    const std::string extension = extension_of(path);
    if (extension == "ron" && ascii_lower(path).ends_with(".anim.ron")) return AssetKind::Animation;
    if (extension == "ron" && is_under(path, folder_of(AssetKind::Prefab))) return AssetKind::Prefab;
    for (const KindInfo& info : kinds()) {
        if (std::ranges::contains(info.extensions, extension)) return info.kind;
    }
    return AssetKind::Other;
}

} // namespace troupe
