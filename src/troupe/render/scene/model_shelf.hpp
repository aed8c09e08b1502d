#pragma once

#include "troupe/base/asset_ref.hpp"
#include "troupe/render/scene/model.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::rendering {

/// The models that a scene's entities name, each kept while one does.
class ModelShelf {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0xFFFF'FFFF;

    /// All three must outlive it.
    ModelShelf(App& app, WarnOnce& warnings, RevisionSource& revisions)
        : app_(app), warnings_(warnings), revisions_(revisions) {}

    /// Counts one more user of the file. `user` is named in its warnings.
    [[nodiscard]] Id take(const AssetRef<ModelData>& file, std::string_view user);
    void give_back(Id id) { --entries_[id].users; }
    /// Loads those that are new or have been reloaded, and drops those with no user.
    void refresh();

    /// Null if the file does not load.
    [[nodiscard]] Model* find(Id id) {
        std::optional<Model>& model = entries_[id].model;
        return model ? &*model : nullptr;
    }

private:
    struct Entry {
        std::string first_user;
        std::size_t users = 0;
        std::optional<AssetHandle<ModelData>> asset;
        std::uint64_t version = 0;
        std::optional<Model> model;
    };

    void load(Entry& entry);

    App& app_;
    WarnOnce& warnings_;
    RevisionSource& revisions_;
    std::vector<Entry> entries_;
    std::vector<Id> vacant_;
    /// By `AssetHandle::identity`.
    std::unordered_map<const void*, Id> ids_;
};

} // namespace troupe::rendering
