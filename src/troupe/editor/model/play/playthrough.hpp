#pragma once

#include "troupe/editor/model/play/live_edits.hpp"
#include "troupe/editor/model/play/worlds.hpp"

#include <memory>
#include <unordered_map>

namespace troupe::editor::model {

/// The world that exists from Play to Stop.
class Playthrough {
public:
    /// Loads `text` as a run would load the file `name`. `sources` are the editor's entities, in the order of loading.
    [[nodiscard]] static Outcome<std::unique_ptr<Playthrough>> start(const WorldSetup& setup, const std::string& name,
                                                                     std::string text, std::span<const Entity> sources);
    explicit Playthrough(std::unique_ptr<App> app);
    ~Playthrough();
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;

    [[nodiscard]] App& app() { return *app_; }
    [[nodiscard]] SceneEdits& edits() { return edits_; }

    /// For entities of the editor, those that play them, and the other way round. Those with none are left out.
    [[nodiscard]] std::vector<Entity> counterparts_of(std::span<const Entity> entities) const;

private:
    std::unique_ptr<App> app_;
    LiveEdits edits_;
    /// In both directions, since no id of the editor's is one that a scene hands out.
    std::unordered_map<Entity, Entity> counterparts_;
};

} // namespace troupe::editor::model
