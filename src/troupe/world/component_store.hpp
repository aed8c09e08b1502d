#pragma once

// The seam between a scene and the places where its components live. Not for direct use: it is public only because the
// templates of borrowed_registry.hpp implement it.

#include "troupe/base/function_ref.hpp"
#include "troupe/base/math.hpp"
#include "troupe/world/handle.hpp"

#include <cstddef>
#include <span>

namespace troupe::detail {

/// Hears what a host does to a store behind the scene's back. The handles need not be the scene's.
class StoreListener {
public:
    virtual void changed(Handle handle) = 0;
    virtual void removed(Handle handle) = 0;

protected:
    ~StoreListener() = default;
};

/// All the components of one type.
class ComponentStore {
public:
    ComponentStore() = default;
    virtual ~ComponentStore() = default;
    ComponentStore(const ComponentStore&) = delete;
    ComponentStore& operator=(const ComponentStore&) = delete;

    [[nodiscard]] virtual bool contains(Handle handle) const = 0;
    /// Null if the entity has none, or if it is kept as another type.
    [[nodiscard]] virtual void* find(Handle handle) = 0;
    /// Adds or replaces, moving from `value`.
    virtual void put(Handle handle, void* value) = 0;
    /// Gives the entity a default one unless it has one, to be filled in. Null if the store takes only whole values.
    [[nodiscard]] virtual void* assure(Handle /*handle*/) { return nullptr; }
    /// The entity must have the component.
    virtual void erase(Handle handle) = 0;
    /// In no particular order. `visit` must not change the store.
    virtual void each(FunctionRef<void(Handle)> visit) const = 0;
    virtual void reserve(std::size_t /*count*/) {}
    /// A hint that these live entities are about to lose their components.
    virtual void prefetch(std::span<const Handle> /*handles*/) const {}

    /// Tells a host's listeners that the component was edited in place.
    virtual void announce_edit(Handle /*handle*/) {}
    /// The registry that it lives in is gone, and its destructor must not touch it.
    virtual void abandon() {}
};

/// Takes and gives `Transform`s, whatever it keeps. See `Scene::load_transforms` for the contract.
class TransformStore : public ComponentStore {
public:
    [[nodiscard]] virtual Transform* load(std::span<const Handle> handles, Transform* scratch) = 0;
    virtual void store(std::span<const Handle> handles, const Transform* rows) = 0;
    [[nodiscard]] virtual const void* address_of(Handle handle) const = 0;
};

} // namespace troupe::detail
