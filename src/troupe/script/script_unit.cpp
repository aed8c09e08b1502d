#include "troupe/script/script_unit.hpp"

#include "troupe/script/library.hpp"
#include "troupe/script/script_host.hpp"

#include <format>

namespace troupe::script {
namespace {

/// Every path that is tried is watched from then on, so a script that computes paths in a loop must be stopped.
constexpr std::size_t max_import_paths = 4096;

} // namespace

ScriptUnit::ScriptUnit(Library& library, AssetHandle<ScriptAsset> asset, std::size_t number)
    : library_(&library), asset_(std::move(asset)), version_(asset_.version()), number_(number) {}

Build& ScriptUnit::compile() {
    if (build_) return *build_;
    build_ = std::make_unique<Build>();
    build_->api_revision = api().revision();
    if (auto program = make_program()) {
        build_->program = std::move(*program);
    } else {
        build_->problems.append_range(program.error());
        build_->failure = std::make_shared<const ScriptError>(path(), std::move(program.error()));
    }
    library_->note_import(*this);
    return *build_;
}

std::expected<std::unique_ptr<ScriptProgram>, Diagnostics> ScriptUnit::make_program() {
    ScriptBackend* backend = library_->backend_for(path());
    build_->backend = backend;
    if (!asset_) return std::unexpected{Diagnostics{*asset_.error()}};
    if (backend == nullptr) {
        return std::unexpected{Diagnostics{{.code = "NoBackend",
                                            .message = "no script backend runs files of this kind",
                                            .hint = "add the module of its language to the app"}}};
    }
    build_->files.emplace(path(), std::make_shared<const SourceFile>(path(), asset_->text));
    return backend->compile(*this);
}

bool ScriptUnit::is_stale() const {
    if (asset_.version() != version_) return true;
    return build_ && (build_->api_revision != api().revision() || build_->backend != library_->backend_for(path()));
}

void ScriptUnit::discard() {
    build_.reset();
    version_ = asset_.version();
    past_limit = 0;
}

void ScriptUnit::declare_imports() {
    std::vector<std::string> imports;
    for (const auto& [file, content] : build_->files) {
        if (file != path()) imports.push_back(file);
    }
    library_->assets().set_dependencies(path(), imports);
}

ScriptCompilation::File ScriptUnit::main_file() const {
    return *build_->files.at(path());
}

std::expected<ScriptCompilation::File, Diagnostic> ScriptUnit::import(std::string_view path,
                                                                      std::string_view importer) {
    const std::scoped_lock lock{library_->import_mutex()};
    const std::string_view folder = importer.substr(0, importer.rfind('/') + 1);
    if (path.starts_with('/')) return load(path);
    auto beside = load(std::format("{}{}", folder, path));
    if (beside || beside.error().code != "FileNotFound") return beside;
    auto from_root = load(path);
    const bool says_more = from_root || (from_root.error().code != "FileNotFound" && //
                                         from_root.error().code != "OutsideProject");
    return says_more ? from_root : beside;
}

std::expected<ScriptCompilation::File, Diagnostic> ScriptUnit::load(std::string_view path) {
    AssetServer& assets = library_->assets();
    const std::expected<std::string, Diagnostic> normal = assets.database().normalise(path);
    if (!normal) return std::unexpected{normal.error()};
    if (const auto known = build_->files.find(*normal); known != build_->files.end()) return known->second;
    if (build_->files.size() >= max_import_paths) {
        return std::unexpected{
            Diagnostic{.code = "TooManyImports",
                       .message = std::format("one script may try to import at most {} paths", max_import_paths),
                       .file = *normal}};
    }
    library_->note_import(*this);
    const AssetHandle<ScriptAsset> asset = assets.load(AssetRef<ScriptAsset>{*normal});
    auto& file = build_->files[*normal];
    if (asset) {
        file = std::make_shared<const SourceFile>(*normal, asset->text);
    } else {
        file = std::unexpected{*asset.error()};
    }
    return file;
}

const ScriptApi& ScriptUnit::api() const {
    return library_->api();
}

void ScriptUnit::warn(const Diagnostic& warning) {
    build_->problems.push_back(warning);
    library_->log().write({.level = LogLevel::Warn,
                           .channel = script_log_channel,
                           .message = ScriptError{path(), warning}.message(),
                           .script = path()});
}

} // namespace troupe::script
