#pragma once

#include "troupe/editor/model/edits/undoable.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/world/scene.hpp"

#include <chrono>
#include <optional>
#include <set>
#include <variant>

namespace troupe {
struct Prefab;
} // namespace troupe

namespace troupe::editor::model {

/// One component of an entity, or the lack of it.
struct ComponentState {
    const TypeInfo* type = nullptr;
    std::optional<Object> value;
};

/// An entity with its descendants, parents first; empty while they are in the world.
struct SubtreeState {
    struct Member {
        Entity entity;
        Entity parent;
        std::vector<Object> components;
    };

    std::vector<Member> members;
};

struct PlaceState {
    Place place;
    Transform transform;
};

struct LiveChange {
    Entity entity;
    std::variant<ComponentState, SubtreeState, PlaceState> state;
};

/// Edits a playing world. Its scripts change it too, so undo puts back what it still can. A scene never gives one of
/// its own ids twice, so an entity that undo brings back has another.
class LiveEdits final : public Undoable<LiveChange> {
public:
    explicit LiveEdits(App& app);

    [[nodiscard]] App& app() override { return app_; }
    /// The roots are in creation order, whatever a `Place` asks for.
    [[nodiscard]] std::vector<Entity> children_of(Entity parent) override;
    [[nodiscard]] std::uint64_t outline_revision() override;
    [[nodiscard]] Provenance provenance_of(Entity /*entity*/) override { return {}; }
    /// There is no file, so this is true only of a key that a default lacks, such as a prop's.
    [[nodiscard]] bool is_written(Entity entity, const TypeInfo& component, std::string_view path) override;

    Outcome<Entity> add(std::string_view prefab, Place place) override;
    Outcome<> remove(std::span<const Entity> entities) override;
    Outcome<std::vector<Entity>> duplicate(std::span<const Entity> entities) override;
    Outcome<> reparent(std::span<const Entity> entities, Place place) override;
    Outcome<> rename(Entity entity, std::string_view name) override;
    Outcome<> unpack(Entity entity) override;
    [[nodiscard]] std::string copy(std::span<const Entity> entities) override;
    Outcome<std::vector<Entity>> paste(std::string_view text, Place place) override;

    Outcome<> add_component(Entity entity, const TypeInfo& component) override;
    Outcome<> remove_component(Entity entity, const TypeInfo& component) override;
    Outcome<> set(Entity entity, const TypeInfo& component, std::string_view path, const ron::Value& value) override;
    Outcome<> revert(Entity entity, const TypeInfo& component, std::string_view path) override;
    Outcome<> set_transform(Entity entity, const Transform& transform) override;

private:
    using Clock = std::chrono::steady_clock;
    struct Newcomer;

    void flip(LiveChange& change) override;
    std::vector<Entity> after_flips(std::span<const LiveChange> changes) override;
    void settle(std::vector<LiveChange>& changes) override;

    void swap_in(Entity entity, ComponentState& state);
    void swap_in(Entity entity, SubtreeState& state);
    void swap_in(Entity entity, PlaceState& state);
    /// The id that an entity has now, if undo has brought it back.
    [[nodiscard]] Entity current(Entity entity) const;
    [[nodiscard]] std::optional<Object> component_of(Entity entity, const TypeInfo& type) const;

    /// `edit` is given a copy of the component, or nothing if the entity has none.
    Outcome<> edit_component(Entity entity, const TypeInfo& component, std::string_view label,
                             FunctionRef<Outcome<>(std::optional<Object>&, const TypeInfo&)> edit);
    Outcome<std::vector<Entity>> spawn(std::string_view label, std::span<const Newcomer> newcomers);
    void put_at(Entity entity, Place place);

    App& app_;
    Scene& scene_;
    /// The components whose first state the open step has.
    std::set<std::pair<Entity, const TypeInfo*>> recorded_;

    Watch nodes_;
    std::uint64_t outline_revision_ = 1;
    /// Of the tree's shape, in the last frame that it was looked at.
    std::uint64_t shape_hash_ = 0;
    std::uint64_t shape_frame_ = UINT64_MAX;
    Clock::time_point next_shape_check_;
};

} // namespace troupe::editor::model
