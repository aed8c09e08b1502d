// How the changes of `LiveEdits` are made and taken back.

#include "troupe/editor/model/play/live_edits.hpp"

#include <algorithm>

namespace troupe::editor::model {

Entity LiveEdits::current(Entity entity) const {
    return !entity || scene_.is_alive(entity) ? entity : Entity{entity.id | chosen_id_bit};
}

std::optional<Object> LiveEdits::component_of(Entity entity, const TypeInfo& type) const {
    std::optional<Object> copy;
    scene_.read(entity, type.id, [&](const void* held) { copy.emplace(type, held); });
    return copy;
}

void LiveEdits::flip(LiveChange& change) {
    std::visit([&](auto& state) { swap_in(current(change.entity), state); }, change.state);
}

void LiveEdits::swap_in(Entity entity, ComponentState& state) {
    if (!scene_.is_alive(entity)) return;
    std::optional<Object> wanted = std::exchange(state.value, component_of(entity, *state.type));
    wanted ? scene_.insert(entity, state.type->id, wanted->data()) : scene_.remove(entity, state.type->id);
}

void LiveEdits::swap_in(Entity entity, SubtreeState& state) {
    if (state.members.empty()) {
        for (const Entity member : scene_.subtree_of(entity)) {
            std::vector<Object>& components = state.members.emplace_back(member, scene_.parent_of(member)).components;
            for (const TypeInfo* type : scene_.components_of(member))
                components.push_back(*component_of(member, *type));
        }
        scene_.despawn(entity);
        return;
    }
    for (SubtreeState::Member& member : std::exchange(state.members, {})) {
        const Scene::Result<Entity> made =
            scene_.spawn({.parent = current(member.parent), .id = current(member.entity)});
        if (!made) continue;
        for (Object& component : member.components) scene_.insert(*made, component.type().id, component.data());
    }
}

void LiveEdits::swap_in(Entity entity, PlaceState& state) {
    const Place wanted{current(state.place.parent), current(state.place.before)};
    if (!scene_.is_alive(entity) || (wanted.parent && !scene_.is_alive(wanted.parent))) return;
    const Entity parent = scene_.parent_of(entity);
    const std::vector<Entity> siblings = scene_.children_of(parent);
    const auto at = std::ranges::find(siblings, entity);
    const PlaceState now{{parent, siblings.end() - at > 1 ? at[1] : Entity{}}, *scene_.transform(entity)};
    put_at(entity, wanted);
    scene_.set_transform(entity, state.transform);
    state = now;
}

void LiveEdits::put_at(Entity entity, Place place) {
    ++outline_revision_;
    if (!scene_.set_parent(entity, place.parent) || !place.before) return;
    const std::vector<Entity> siblings = scene_.children_of(place.parent);
    for (auto later = std::ranges::find(siblings, place.before); later != siblings.end() && *later != entity; ++later) {
        std::ignore = scene_.set_parent(*later, place.parent);
    }
}

std::vector<Entity> LiveEdits::after_flips(std::span<const LiveChange> changes) {
    std::vector<Entity> touched;
    std::set<Entity> seen;
    for (const LiveChange& change : changes) {
        const Entity entity = current(change.entity);
        if (scene_.is_alive(entity) && seen.insert(entity).second) touched.push_back(entity);
    }
    return touched;
}

void LiveEdits::settle(std::vector<LiveChange>& changes) {
    recorded_.clear();
    std::erase_if(changes, [&](const LiveChange& change) {
        const auto* before = std::get_if<ComponentState>(&change.state);
        if (before == nullptr || !scene_.is_alive(change.entity)) return false;
        const std::optional<Object> now = component_of(change.entity, *before->type);
        return now && before->value ? before->type->equal(now->data(), before->value->data()) : !now && !before->value;
    });
}

} // namespace troupe::editor::model
