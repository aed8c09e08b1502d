#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/entity.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <utility>
#include <vector>

namespace troupe {

class Log;
class Scene;
class TypeRegistry;

namespace detail {
struct FilePrefabs;
} // namespace detail

/// Where a name was written, for diagnostics. `file` is null for what was made in code.
struct Origin {
    std::shared_ptr<const SourceFile> file;
    Span span;
};

/// One component as data: a type's name, and RON to merge into it field by field. `None` removes the component.
struct ComponentSpec {
    std::string type;
    /// An error here is logged, and the spec skipped, when a prefab that has it is spawned.
    std::expected<ron::Value, Diagnostic> value;
    /// Of the type's name. The spans of `value` are places in the same file.
    Origin origin;

    [[nodiscard]] static ComponentSpec from_text(std::string type, std::string_view ron);
    /// Gives every field. Throws `std::logic_error` if `T` was never declared as a component.
    template <class T>
    [[nodiscard]] static ComponentSpec from_value(const TypeRegistry& types, const T& component) {
        return from_value(types, typeid(T), &component);
    }
    [[nodiscard]] static ComponentSpec from_value(const TypeRegistry& types, std::type_index type,
                                                  const void* component);
};

/// An entity and its children as data: a prefab, or an entity of a scene file.
///
///     Prefab{"Door"}.based_on("Cube").with("Transform", "(scale: (1, 2, 0.2))").with_child(Prefab{"Knob"})
struct Prefab {
    /// The entity takes it; if empty, the base's.
    std::string name;
    /// A registered prefab whose components and children this one starts with, or empty.
    std::string base;
    std::vector<ComponentSpec> components;
    std::vector<Prefab> children;
    /// The heading that menus list it under.
    std::string category;
    /// Of the base's name, or else of the whole entity.
    Origin origin;

    template <class Self>
    Self&& based_on(this Self&& self, std::string prefab) {
        self.base = std::move(prefab);
        return std::forward<Self>(self);
    }
    template <class Self>
    Self&& in_category(this Self&& self, std::string heading) {
        self.category = std::move(heading);
        return std::forward<Self>(self);
    }
    template <class Self>
    Self&& with(this Self&& self, ComponentSpec spec) {
        self.components.push_back(std::move(spec));
        return std::forward<Self>(self);
    }
    template <class Self>
    Self&& with(this Self&& self, std::string type, std::string_view ron = "()") {
        return std::forward<Self>(self).with(ComponentSpec::from_text(std::move(type), ron));
    }
    template <class Self>
    Self&& without(this Self&& self, std::string type) {
        return std::forward<Self>(self).with(std::move(type), "None");
    }
    template <class Self>
    Self&& with_child(this Self&& self, Prefab child) {
        self.children.push_back(std::move(child));
        return std::forward<Self>(self);
    }
};

/// A spec whose type is not a declared component, and the registered prefab that has it.
struct UnknownSpec {
    std::string prefab;
    std::string type;

    bool operator==(const UnknownSpec&) const = default;
};

/// Prefabs by name, and the making of entities from them.
///
/// A spec that cannot apply is skipped, as is an unknown field and a child whose base is unknown, and the entity is
/// still made. Each such problem is logged once for a registered prefab: through `Log::report` if it has a place in a
/// file, else as a warning on the channel `world`. A spawn that fails makes nothing and only returns its error:
/// `UnknownPrefab`, `PrefabCycle`, `NestingLimit`, or one of `Scene::spawn`.
class PrefabRegistry {
public:
    /// Starts with `Empty`, `Cube`, `Sphere`, `Plane`, `Capsule` and `Cylinder`. `types` are the scene's.
    PrefabRegistry(TypeRegistry& types, Scene& scene, Log& log);
    ~PrefabRegistry();
    PrefabRegistry(const PrefabRegistry&) = delete;
    PrefabRegistry& operator=(const PrefabRegistry&) = delete;

    /// Takes the place of any prefab of the same name. Bases and types are looked up when it is spawned.
    void add(Prefab prefab);
    bool remove(std::string_view name);
    /// Lasts until the next `add` or `remove`, as does the listing. Null if there is none.
    [[nodiscard]] const Prefab* find(std::string_view name) const;
    /// For menus: by category, then by name.
    [[nodiscard]] std::vector<const Prefab*> list() const;
    [[nodiscard]] std::vector<UnknownSpec> unknown_specs() const;

    std::expected<Entity, Diagnostic> spawn(std::string_view name);
    /// A root if `parent` is none. `id` is as in `SpawnOptions`, and goes to the topmost entity.
    std::expected<Entity, Diagnostic> spawn_child(std::string_view name, Entity parent, Entity id = {});
    /// Spawns a description that need not be registered.
    std::expected<Entity, Diagnostic> instantiate(const Prefab& prefab, Entity parent = {}, Entity id = {});
    /// Every problem of the description and of the prefabs that it uses. Spawns and logs nothing.
    [[nodiscard]] Diagnostics check(const Prefab& prefab) const;
    /// Readies a registered prefab for spawning, and returns what its first spawn would have logged or failed with.
    [[nodiscard]] Diagnostics prepare(std::string_view name);

private:
    friend class App;
    friend struct detail::FilePrefabs;
    /// What is added from now on belongs to `module`, and only hides the prefabs of others.
    void set_owner(std::uint64_t module);
    void remove_all_of(std::uint64_t module);

    struct State;
    std::shared_ptr<State> state_;
};

} // namespace troupe
