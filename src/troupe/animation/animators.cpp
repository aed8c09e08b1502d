#include "troupe/animation/animators.hpp"

#include "troupe/script/script_host.hpp"
#include "troupe/world/components.hpp"

#include <utility>

namespace troupe::animation {

Animators::Animators(App& app, AssetServer assets)
    : app_(app), scene_(app.scene()), warnings_(app, "animation"), library_(std::move(assets), app.types(), warnings_),
      watch_(scene_.watch<Animator>()), stage_{scene_} {}

void Animators::warn(Entity entity, std::string_view message) {
    warnings_.of_entity(scene_.name_of(entity), message);
}

const Animator* Animators::animator_of(Handle handle) {
    const auto* animator = std::as_const(scene_).get<Animator>(handle);
    if (animator == nullptr || count_parts(*animator) <= most_animator_parts) return animator;
    warn(scene_.entity_of(handle), too_many_parts() + ", so this one is ignored");
    return &blank_;
}

const std::optional<AssetRef<ModelData>>& Animators::mesh_of(Handle handle) const {
    const auto* renderer = std::as_const(scene_).get<MeshRenderer>(handle);
    return renderer != nullptr ? renderer->mesh : no_mesh_;
}

std::shared_ptr<const Machine> Animators::machine_for(Entity entity, const Animator& animator,
                                                      std::shared_ptr<const ClipSet> set) {
    for (const std::weak_ptr<const Machine>& recent : recent_) {
        std::shared_ptr<const Machine> machine = recent.lock();
        if (machine && machine->set == set && machine->source == animator) return machine;
    }
    auto made = std::make_shared<const Machine>(animator, std::move(set),
                                                [&](std::string_view message) { warn(entity, message); });
    constexpr std::size_t most_recent = 16;
    recent_.insert(recent_.begin(), made);
    if (recent_.size() > most_recent) recent_.pop_back();
    return made;
}

void Animators::admit(Handle handle) {
    const Entity entity = scene_.entity_of(handle);
    if (const auto known = index_.find(entity); known != index_.end()) return review(known->second->second, false);
    const Animator* animator = animator_of(handle);
    if (animator == nullptr) return;
    const std::optional<AssetRef<ModelData>>& mesh = mesh_of(handle);
    auto machine = machine_for(entity, *animator, library_.clips_for(*animator, mesh, scene_.name_of(entity)));
    const auto place = members_.emplace_hint(members_.end(), *scene_.creation_number(handle),
                                             Member{{stage_, entity, std::move(machine)}, handle, mesh});
    index_.emplace(entity, place);
    publish(place->second);
}

void Animators::review(Member& member, bool is_reloaded) {
    const Animator* animator = animator_of(member.handle);
    if (animator == nullptr) return;
    Performer& performer = member.performer;
    const Entity entity = performer.entity();
    const Machine& last = performer.machine();
    const std::optional<AssetRef<ModelData>>& mesh = mesh_of(member.handle);
    const bool has_same_clips = !is_reloaded && mesh == member.mesh && animator->clips == last.source.clips &&
                                animator->markers == last.source.markers;
    member.mesh = mesh;
    auto set = has_same_clips ? last.set : library_.clips_for(*animator, mesh, scene_.name_of(entity));
    if (set == last.set && *animator == last.source) return;
    performer.change_machine(machine_for(entity, *animator, std::move(set)),
                             [&](std::string_view message) { warn(entity, message); });
    publish(member);
}

void Animators::follow_mesh(Member& member) {
    if (mesh_of(member.handle) != member.mesh) review(member, false);
}

void Animators::publish(Member& member) {
    const Entity entity = member.performer.entity();
    if (auto* state = scene_.get<AnimatorReadState>(entity)) return member.performer.publish(*state, false);
    AnimatorReadState state;
    member.performer.publish(state, true);
    scene_.insert(entity, std::move(state));
}

void Animators::sync() {
    const Changes changes = watch_.drain();
    for (const Changes::Removal& removal : changes.removed) {
        if (const auto known = index_.find(removal.entity); known != index_.end()) {
            members_.erase(known->second);
            index_.erase(known);
        }
        scene_.remove<AnimatorReadState>(removal.entity);
    }
    if (members_.empty() && changes.changed.empty()) return;
    if (library_.refresh()) {
        for (auto& [number, member] : members_) review(member, true);
    }
    for (const Handle handle : changes.changed) admit(handle);
}

void Animators::advance() {
    sync();
    if (members_.empty()) return;
    auto* host = app_.resource<ScriptHost>();
    const double dt = app_.time().dt;
    for (auto& [number, member] : members_) {
        const Entity entity = member.performer.entity();
        const auto pass = [&](const std::string& marker) {
            const auto id = static_cast<std::int64_t>(entity.id & ~chosen_id_bit);
            if (host != nullptr) host->post(ScriptHook::AnimationEvent, {}, {marker, id});
        };
        follow_mesh(member);
        member.performer.advance(dt, pass, [&](std::string_view message) { warn(entity, message); });
        publish(member);
    }
}

bool Animators::control(Entity entity, FunctionRef<void(Performer&)> act) {
    sync();
    const auto known = index_.find(entity);
    if (known == index_.end()) return false;
    Member& member = known->second->second;
    follow_mesh(member);
    act(member.performer);
    publish(member);
    return true;
}

std::span<const Transform> Animators::node_pose(Entity entity) const {
    const auto known = index_.find(entity);
    return known != index_.end() ? known->second->second.performer.nodes() : std::span<const Transform>{};
}

} // namespace troupe::animation
