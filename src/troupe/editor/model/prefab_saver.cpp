#include "troupe/editor/model/prefab_saver.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/editor/model/edits/refusal.hpp"
#include "troupe/editor/model/files/project_folder.hpp"
#include "troupe/editor/model/open_file.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <format>

namespace troupe::editor::model {

std::string PrefabSaver::registered_name() const {
    for (const Prefab* prefab : world_.prefabs().list()) {
        if (prefab->origin.file && prefab->origin.file->name() == file_.path()) return prefab->name;
    }
    return {};
}

Outcome<> PrefabSaver::check_name_is_free(std::string_view name) const {
    if (world_.prefabs().find(name) == nullptr) return {};
    return refusal(std::format("there is a prefab named `{}` already", name));
}

Outcome<> PrefabSaver::save() {
    if (const Diagnostic* error = file_.load_error()) return std::unexpected{*error};
    reload_prefabs_();
    const std::string before = registered_name();
    const Entity root = file_.edits().children_of({}).front();
    const std::string_view wanted = world_.scene().name_of(root);
    if (wanted != before && file_.edits().is_written(root, *world_.types().find<Node>(), "name")) {
        if (Outcome<> is_free = check_name_is_free(wanted); !is_free) return is_free;
    }
    return file_.save().transform([&] {
        reload_prefabs_();
        const std::string now = registered_name();
        if (!before.empty() && !now.empty() && now != before) folder_.rename_instances(before, now);
    });
}

Outcome<> PrefabSaver::save_as(const std::string& path) {
    if (const Diagnostic* error = file_.load_error()) return std::unexpected{*error};
    const std::string name = stem_of(path);
    return check_name_is_free(name)
        .and_then([&] { return file_.edits().rename(file_.edits().children_of({}).front(), name); })
        .and_then([&] { return file_.save_as(path); });
}

Outcome<Entity> PrefabSaver::make_from(std::span<const Entity> entities, std::string_view name) {
    if (name.empty() || name.find_first_of("/\\") != std::string_view::npos) {
        return refusal("a prefab needs a name, with no slash in it");
    }
    reload_prefabs_();
    if (Outcome<> is_free = check_name_is_free(name); !is_free) return std::unexpected{is_free.error()};
    const std::string path = std::format("{}/{}.ron", folder_of(AssetKind::Prefab), name);
    if (kind_of(path) != AssetKind::Prefab) return refusal(std::format("`{}` would not be a prefab", path));
    return disk_.check_new_path(path).and_then([&](const std::string& normal) {
        return file_.edits().make_prefab(entities, name, [&](const std::string& content) {
            return disk_.write(normal, content).transform([&] {
                folder_.refresh();
                reload_prefabs_();
            });
        });
    });
}

} // namespace troupe::editor::model
