#include "troupe/player/target.hpp"

#include "troupe/assets/asset_database.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"

#include <format>

namespace troupe::player {
namespace {

namespace fs = std::filesystem;

Diagnostic not_found(const fs::path& path, std::error_code cause) {
    Diagnostic error{.code = "FileNotFound",
                     .message = std::format("cannot open `{}`: {}", path.string(), cause.message())};
    if (const auto nearest = AssetDatabase{path.parent_path()}.nearest_file(path.filename().string())) {
        error.hint = std::format("did you mean `{}`?", (path.parent_path() / *nearest).string());
    }
    return error;
}

} // namespace

std::expected<Target, Diagnostic> find_target(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return std::unexpected{not_found(path, error)};

    Target target{.root = find_project_root(path)};
    const fs::path full = absolute_path(path);
    if (leads_outside(target.root, full) && !has_project_file(target.root)) {
        // A lone link has no project to leave, and the user has named it.
        if (const fs::path real = fs::canonical(full, error); !error && real != full) return find_target(real);
    }
    if (full != target.root) target.path = full.lexically_relative(target.root).generic_string();
    if (fs::is_directory(status)) return target;

    switch (kind_of(target.path)) {
    case AssetKind::Script:
        target.kind = is_script_object_file(target.path) ? Target::Kind::ScriptObject : Target::Kind::Script;
        return target;
    case AssetKind::Scene: target.kind = Target::Kind::Scene; return target;
    case AssetKind::Prefab: target.kind = Target::Kind::Prefab; return target;
    case AssetKind::Animation: target.kind = Target::Kind::Clip; return target;
    default: break;
    }
    target.kind = Target::Kind::ProjectFile;
    if (is_project_file(target.path)) return target;
    return std::unexpected{Diagnostic{
        .code = "UnknownFileKind",
        .message = std::format("cannot tell what `{}` is", path.string()),
        .hint = "give a project's folder, a `.ron` scene or a `.rhai`, `.lua`, `.graph`, `.wasm` or `.js` script"}};
}

std::expected<Target, Diagnostic> find_playable(const fs::path& path) {
    std::expected<Target, Diagnostic> target = find_target(path);
    if (!target || (target->kind != Target::Kind::Clip && target->kind != Target::Kind::Prefab)) return target;
    const char* const kind = target->kind == Target::Kind::Clip ? "clip" : "prefab";
    return std::unexpected{Diagnostic{.code = "UnknownFileKind",
                                      .message = std::format("`{}` is a {}", path.string(), kind),
                                      .hint = "run a scene that uses it"}};
}

} // namespace troupe::player
