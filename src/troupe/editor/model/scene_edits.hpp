#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"
#include "troupe/ron/value.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class App;
struct TypeInfo;
} // namespace troupe

namespace troupe::editor {

template <class T = void>
using Outcome = std::expected<T, Diagnostic>;

/// Where in the tree something goes.
struct Place {
    /// None makes a root.
    Entity parent;
    /// The sibling that it goes before; none puts it last.
    Entity before;
};

/// What a scene file says of an entity, beyond its components.
struct Provenance {
    /// The prefab that it starts from, or empty.
    std::string prefab;
    /// For a child that a prefab brings: the entity of the file that names that prefab. Such a child cannot be edited.
    Entity instance;
    /// What was skipped in it, and is kept in the file: an unknown component, field or prefab, or a bad value.
    Diagnostics problems;
};

/// Every change that the editor makes to a scene, each of which can be undone. One that fails changes nothing, and its
/// message is for the user. An entity keeps its id through undo and redo.
class SceneEdits {
public:
    virtual ~SceneEdits() = default;

    /// The world that shows the edits. Read it freely, and change it only through here.
    [[nodiscard]] virtual App& app() = 0;

    /// In the order of the file; the roots, for none.
    [[nodiscard]] virtual std::vector<Entity> children_of(Entity parent) = 0;
    /// Changes whenever an entity comes, goes, moves in the tree or is renamed. Cheap enough to ask in each frame.
    [[nodiscard]] virtual std::uint64_t outline_revision() = 0;
    [[nodiscard]] virtual Provenance provenance_of(Entity entity) = 0;
    /// Whether the file gives this field, or with the empty path this component, rather than leave it to the prefab or
    /// the default.
    [[nodiscard]] virtual bool is_written(Entity entity, const TypeInfo& component, std::string_view path) = 0;

    /// Its name is the prefab's, with a number if a sibling has that.
    virtual Outcome<Entity> add(std::string_view prefab, Place place) = 0;
    /// These three take each entity with its descendants.
    virtual Outcome<> remove(std::span<const Entity> entities) = 0;
    virtual Outcome<std::vector<Entity>> duplicate(std::span<const Entity> entities) = 0;
    /// They stay where they are in the world.
    virtual Outcome<> reparent(std::span<const Entity> entities, Place place) = 0;
    virtual Outcome<> rename(Entity entity, std::string_view name) = 0;
    /// Writes out all that the entity has from its prefab, so that its children can be edited.
    virtual Outcome<> unpack(Entity entity) = 0;

    /// For the clipboard: the entities as a scene file writes them.
    [[nodiscard]] virtual std::string copy(std::span<const Entity> entities) = 0;
    virtual Outcome<std::vector<Entity>> paste(std::string_view text, Place place) = 0;

    virtual Outcome<> add_component(Entity entity, const TypeInfo& component) = 0;
    virtual Outcome<> remove_component(Entity entity, const TypeInfo& component) = 0;
    /// As `TypeInfo::set`. The empty path gives the whole component that value.
    virtual Outcome<> set(Entity entity, const TypeInfo& component, std::string_view path, const ron::Value& value) = 0;
    /// Takes back what the file says of a field, a map's key or the whole component, so that the prefab's value or the
    /// default applies.
    virtual Outcome<> revert(Entity entity, const TypeInfo& component, std::string_view path) = 0;
    /// Writes only the parts that differ.
    virtual Outcome<> set_transform(Entity entity, const Transform& transform) = 0;

    /// The edits from here to `end_step` are one step to undo, named `label`: a drag, or a change to many entities.
    /// Steps nest, and the outermost counts. One that leaves everything as it was is dropped.
    virtual void begin_step(std::string_view label) = 0;
    virtual void end_step() = 0;
    /// Ends the outermost step by taking back its edits.
    virtual void cancel_step() = 0;
    /// Each gives the entities that it changed or brought back, to select. An open step is ended first.
    virtual std::vector<Entity> undo() = 0;
    virtual std::vector<Entity> redo() = 0;
    /// Such as "Add Cube"; nothing if there is no such step.
    [[nodiscard]] virtual std::optional<std::string> undo_label() const = 0;
    [[nodiscard]] virtual std::optional<std::string> redo_label() const = 0;
};

} // namespace troupe::editor
