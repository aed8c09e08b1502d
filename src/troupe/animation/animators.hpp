#pragma once

#include "troupe/animation/clip_library.hpp"
#include "troupe/animation/performer.hpp"
#include "troupe/base/function_ref.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::animation {

/// Keeps a performer and an `AnimatorReadState` for each `Animator` of an app. A resource.
class Animators {
public:
    Animators(App& app, AssetServer assets);

    /// Follows reloads, and the animators that have come, changed or gone.
    void sync();
    /// Plays one frame, in creation order.
    void advance();
    /// False if the entity has no animator.
    bool control(Entity entity, FunctionRef<void(Performer&)> act);

    /// For drawing and skins: the local transform of each node of the entity's model, in the order of
    /// `ModelData::nodes`. Empty without an animator or a model. It lasts until the next call of any of the above.
    [[nodiscard]] std::span<const Transform> node_pose(Entity entity) const;

    void warn(Entity entity, std::string_view message);

private:
    struct Member {
        Performer performer;
        Handle handle = Handle::Null;
        /// The model that its clips were loaded for.
        std::optional<AssetRef<ModelData>> mesh;
    };

    [[nodiscard]] std::shared_ptr<const Machine> machine_for(Entity entity, const Animator& animator,
                                                             std::shared_ptr<const ClipSet> set);
    void admit(Handle handle);
    void review(Member& member, bool is_reloaded);
    void follow_mesh(Member& member);
    void publish(Member& member);
    /// Null if it has none, and a blank one in place of one that is too large.
    [[nodiscard]] const Animator* animator_of(Handle handle);
    [[nodiscard]] const std::optional<AssetRef<ModelData>>& mesh_of(Handle handle) const;

    App& app_;
    Scene& scene_;
    WarnOnce warnings_;
    ClipLibrary library_;
    Watch watch_;
    Stage stage_;
    /// By creation number.
    std::map<std::uint64_t, Member> members_;
    std::unordered_map<Entity, std::map<std::uint64_t, Member>::iterator> index_;
    /// The last few that were made, for a crowd to share.
    std::vector<std::weak_ptr<const Machine>> recent_;
    const std::optional<AssetRef<ModelData>> no_mesh_;
    const Animator blank_;
};

} // namespace troupe::animation
