#pragma once

#include "troupe/animation/clip_file.hpp"
#include "troupe/animation/clip_set.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class TypeRegistry;
} // namespace troupe

namespace troupe::animation {

/// Loads the clips of animators, once for all that name the same files, and warns of what is wrong with them.
class ClipLibrary {
public:
    ClipLibrary(AssetServer assets, const TypeRegistry& types, WarnOnce& warnings);
    ~ClipLibrary();
    ClipLibrary(const ClipLibrary&) = delete;
    ClipLibrary& operator=(const ClipLibrary&) = delete;

    /// `mesh` is the entity's model, and `entity` its name.
    [[nodiscard]] std::shared_ptr<const ClipSet>
    clips_for(const Animator& animator, const std::optional<AssetRef<ModelData>>& mesh, std::string_view entity);
    /// Whether, since the last call, a reload or a new component type has changed what `clips_for` gives.
    [[nodiscard]] bool refresh();

private:
    /// A file that stops loading, as one does while it is half written, goes on in its last good version.
    template <class T>
    struct Source {
        AssetHandle<T> handle;
        std::uint64_t version = 0;
        std::shared_ptr<const T> last_good;
    };
    template <class T>
    using Sources = std::map<std::string, Source<T>>;

    struct Entry {
        std::weak_ptr<const ClipSet> set;
        /// The paths of the files that it was made from.
        std::vector<std::string> files;
    };

    template <class T>
    std::shared_ptr<const T> load(Sources<T>& sources, const AssetRef<T>& reference, std::string_view entity);
    /// For an entity with no model: the first of its clips' models that has one node, for which the entity stands.
    [[nodiscard]] std::shared_ptr<const ModelData> stand_in(const Animator& animator, std::string_view entity);
    [[nodiscard]] ClipSet build(const Animator& animator, const std::optional<AssetRef<ModelData>>& mesh,
                                std::string_view entity);
    void add_markers(const Animator& animator, std::string_view entity, ClipSet& set);

    AssetServer assets_;
    const TypeRegistry& types_;
    WarnOnce& warnings_;
    std::shared_ptr<ClipLoader> loader_ = std::make_shared<ClipLoader>();
    Sources<AnimationClip> files_;
    Sources<ModelData> models_;
    std::map<std::string, Entry> sets_;
    /// What `load` has been asked for during this `build`.
    std::vector<std::string> asked_;
    /// The size at which `sets_` is next cleared of those that have gone.
    std::size_t sweep_at_ = 0;
    std::uint64_t revision_ = 0;
    std::vector<const TypeInfo*> components_;
};

} // namespace troupe::animation
