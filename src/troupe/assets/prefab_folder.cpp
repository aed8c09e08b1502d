#include "troupe/assets/prefab_folder.hpp"

#include "troupe/assets/asset_module.hpp"
#include "troupe/assets/entity_reader.hpp"
#include "troupe/base/log.hpp"
#include "troupe/world/file_prefabs.hpp"

#include <format>
#include <stdexcept>
#include <utility>

namespace troupe {
namespace {

template <class Resource>
Resource& required_resource(App& app) {
    auto* resource = app.resource<Resource>();
    if (resource == nullptr) throw std::logic_error{"reading a project's files needs an AssetModule"};
    return *resource;
}

std::string_view text_of(const std::shared_ptr<const SourceFile>& source) {
    return source ? source->text() : std::string_view{};
}

} // namespace

std::vector<std::string> PrefabFolder::update(App& app) {
    loaded_ = true;
    problems_ = {};
    std::vector<std::string> changed;
    std::map<std::string, File> earlier = std::exchange(files_, {});
    for (const AssetRecord& record : database_of(app).list(folder_of(AssetKind::Prefab))) {
        if (record.kind != AssetKind::Prefab) continue;
        files_.insert(earlier.extract(record.path));
        File& file = files_[record.path];
        const std::shared_ptr<const SourceFile> before = file.source;
        read(app, record.path, file);
        if (text_of(file.source) != text_of(before)) changed.push_back(record.path);
    }
    for (const auto& [path, removed] : earlier) changed.push_back(path);

    unregister_all(app.prefabs());
    register_all(app.prefabs());
    for (const auto& [name, path] : owners_) problems_.add(app.prefabs().prepare(name));
    return changed;
}

void PrefabFolder::update_and_report(App& app) {
    const bool is_reload = loaded_;
    const ProblemList known = std::exchange(problems_, {});
    const std::vector<std::string> changed = update(app);
    for (const Diagnostic& problem : problems_.all()) {
        if (!known.contains(problem)) app.log().report(problem);
    }
    if (!is_reload) return;
    for (const std::string& path : changed) {
        const std::string message = std::format("{} {}", files_.contains(path) ? "reloaded" : "dropped", path);
        app.log().write(
            {.level = LogLevel::Debug, .channel = AssetModule::module_name, .message = message, .file = path});
    }
}

void PrefabFolder::unregister_all(PrefabRegistry& registry) {
    owners_.clear();
    detail::FilePrefabs::remove_all(registry);
}

void PrefabFolder::read(App& app, const std::string& path, File& file) {
    std::expected<Document, Diagnostic> document = read_document(database_of(app), path, app.limits());
    if (!document) {
        problems_.add(document.error());
        return;
    }
    const ron::Value* name = document->root.find("name");
    file.name_span = name != nullptr ? name->span() : document->root.span();
    file.source = document->file;
    Diagnostics problems;
    file.prefab = EntityReader{*document, problems}.read_prefab();
    problems_.add(problems);
}

void PrefabFolder::register_all(PrefabRegistry& registry) {
    for (const auto& [path, file] : files_) {
        if (!file.prefab) continue;
        const std::string& name = file.prefab->name;
        const auto [owner, is_first] = owners_.try_emplace(name, path);
        if (!is_first) {
            problems_.add(file.source->error(file.name_span, Phase::Load, "DuplicatePrefab",
                                             std::format("{} already defines a prefab named `{}`", owner->second, name),
                                             "give this one another `name`"));
            continue;
        }
        detail::FilePrefabs::add(registry, *file.prefab);
    }
}

AssetDatabase& database_of(App& app) {
    return required_resource<AssetDatabase>(app);
}

PrefabFolder& prefab_folder_of(App& app) {
    return required_resource<PrefabFolder>(app);
}

} // namespace troupe
