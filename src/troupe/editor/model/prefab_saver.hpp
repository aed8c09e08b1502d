#pragma once

#include "troupe/editor/model/scene_edits.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::editor::model {

class Disk;
class OpenFile;
class ProjectFolder;

/// Writes prefab files, so that no two prefabs have one name and every instance still finds its own.
class PrefabSaver {
public:
    /// The first four must outlive it. `reload_prefabs` brings the registry of `world` up to date with the disk.
    PrefabSaver(App& world, const Disk& disk, OpenFile& file, ProjectFolder& folder,
                std::function<void()> reload_prefabs)
        : world_(world), disk_(disk), file_(file), folder_(folder), reload_prefabs_(std::move(reload_prefabs)) {}

    /// Saves the open file, which is a prefab. Instances know it by its root's name, so they follow a new one.
    Outcome<> save();
    /// The copy is named after its file, so that the original keeps its instances.
    Outcome<> save_as(const std::string& path);
    /// As `Workspace::save_as_prefab`.
    Outcome<Entity> make_from(std::span<const Entity> entities, std::string_view name);

private:
    /// What the open file is registered as; empty unless it is a prefab that loads.
    [[nodiscard]] std::string registered_name() const;
    [[nodiscard]] Outcome<> check_name_is_free(std::string_view name) const;

    App& world_;
    const Disk& disk_;
    OpenFile& file_;
    ProjectFolder& folder_;
    std::function<void()> reload_prefabs_;
};

} // namespace troupe::editor::model
