#include "troupe/importers/model_import.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/base/text_faults.hpp"
#include "troupe/importers/gltf_repair.hpp"
#include "troupe/importers/model_conversion.hpp"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <format>
#include <map>

namespace troupe::importers {
namespace {

/// glTF writes a file's name as a URI.
std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const char* digits = &uri[at] + 1;
        unsigned char byte = 0;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += is_escape ? static_cast<char>(byte) : uri[at];
        if (is_escape) at += 2;
    }
    return text;
}

/// assimp finds no material in UTF-16, and says nothing. It does read Latin-1.
std::expected<std::string_view, std::string> unless_utf16(std::string_view text) {
    const std::string_view start = text.substr(0, 2);
    if (start != "\xFF\xFE" && start != "\xFE\xFF" && !start.contains('\0')) return text;
    const std::optional<Diagnostic> fault = find_encoding_fault(SourceFile{"", std::string{text}}, Phase::Load);
    if (!fault) return text;
    return std::unexpected{message_with_hint(*fault)};
}

/// All that assimp may open. It is given the model under a plain name, and so asks for other files as from its folder.
class ProjectFiles final : public Assimp::IOSystem {
public:
    using Content = std::expected<std::string, Diagnostic>;

    ProjectFiles(const AssetDatabase& project, const std::string& path, std::string_view bytes)
        : project_(&project), folder_(std::filesystem::path{path}.parent_path().generic_string()),
          own_name_("troupe-model." + extension_of(path)),
          own_bytes_(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

    std::expected<void, std::string> repair() {
        if (!own_name_.ends_with(".gltf") && !own_name_.ends_with(".glb")) return {};
        return repair_gltf(own_bytes_, [this](std::string_view name) { return read(name); })
            .transform([this](std::string bytes) { own_bytes_ = std::move(bytes); });
    }

    [[nodiscard]] const std::string& own_name() const { return own_name_; }
    /// Why the first file that could not be read could not, or empty.
    [[nodiscard]] const std::string& first_failure() const { return first_failure_; }

    [[nodiscard]] std::vector<std::string> wanted() const {
        std::vector<std::string> paths;
        for (const auto& [path, content] : files_) {
            if (project_->normalise(path)) paths.push_back(path);
        }
        return paths;
    }

    std::expected<std::string_view, std::string> read(std::string_view name) const {
        if (name == own_name_) return own_bytes_;
        std::string path = join_path(folder_, name);
        if (!project_->find(path)) path = join_path(folder_, percent_decoded(name));
        auto file = files_.find(path);
        if (file == files_.end()) file = files_.emplace(path, read_asset(*project_, path, {})).first;
        if (file->second) return *file->second;
        const Diagnostic& error = file->second.error();
        if (first_failure_.empty()) first_failure_ = message_with_hint(error);
        return std::unexpected{error.message};
    }

    [[nodiscard]] std::vector<std::string> material_warnings() const {
        std::vector<std::string> warnings;
        for (const auto& [name, fault] : material_faults_) {
            if (!fault.empty()) warnings.push_back(std::format("the materials of `{}` are left out: {}", name, fault));
        }
        return warnings;
    }

    bool Exists(const char* name) const override { return read(name).has_value(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto bytes = own_name_.ends_with(".obj") && name != own_name_ ? read_materials(name) : read(name);
        if (!bytes) return nullptr;
        return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size()};
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    /// assimp tries several spellings of a path, and at last the model's own name with `.mtl`.
    std::expected<std::string_view, std::string> read_materials(std::string_view path) {
        const std::expected<std::string_view, std::string> bytes = read(path);
        std::expected<std::string_view, std::string> text = bytes.and_then(unless_utf16);
        const std::string name = percent_decoded(path.substr(path.find_last_of("/\\") + 1));
        if (name != "troupe-model.mtl" && (bytes || !material_faults_.contains(name))) {
            material_faults_[name] = text.error_or("");
        }
        return text;
    }

    const AssetDatabase* project_;
    std::string folder_;
    std::string own_name_;
    std::string own_bytes_;
    mutable std::map<std::string, Content> files_;
    mutable std::string first_failure_;
    /// By the file's name. Empty for one that was read.
    std::map<std::string, std::string> material_faults_;
};

} // namespace

ModelImport import_model(const AssetDatabase& project, const std::string& path, std::string_view bytes) {
    Assimp::Importer importer;
    auto* files = new ProjectFiles{project, path, bytes};
    importer.SetIOHandler(files);
    if (const auto repaired = files->repair(); !repaired) return {.error = repaired.error(), .files = files->wanted()};
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFile(files->own_name(), aiProcess_Triangulate | aiProcess_LimitBoneWeights | aiProcess_FlipUVs);
    // To make normals assimp splits vertices, and gives the copies no weights. A skin is better off with no normals.
    const auto is_bare_skin = [](const aiMesh* mesh) { return mesh->HasBones() && !mesh->HasNormals(); };
    if (scene != nullptr && std::ranges::none_of(std::span{scene->mMeshes, scene->mNumMeshes}, is_bare_skin)) {
        scene = importer.ApplyPostProcessing(aiProcess_GenNormals);
    }
    ModelImport imported;
    if (scene != nullptr) {
        imported.model = convert_model(*scene, [files](std::string_view name) { return files->read(name); });
        imported.model.warnings.append_range(files->material_warnings());
    } else if (!files->first_failure().empty()) {
        imported.error = files->first_failure();
    } else {
        imported.error = importer.GetErrorString();
        // What assimp says when the content is not what the extension promised.
        if (imported.error.empty() || imported.error.contains(files->own_name())) {
            imported.error = "it is damaged, or is not a ." + extension_of(path) + " file";
        }
    }
    imported.files = files->wanted();
    return imported;
}

} // namespace troupe::importers
