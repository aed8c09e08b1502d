#pragma once

#include "troupe/world/component_store.hpp"

#include <memory>
#include <typeindex>
#include <vector>

namespace troupe {
class BorrowedRegistry;
}

namespace troupe::detail {

/// A scene's tie to its EnTT registry, which is a host's or its own. Both kinds take the same paths.
class RegistryLink {
public:
    class Listener {
    public:
        /// Any entity of the registry, whoever destroys it.
        virtual void entity_destroyed(Handle handle) = 0;
        /// Its storages may be gone already.
        virtual void registry_destroyed() = 0;

    protected:
        ~Listener() = default;
    };

    /// Makes a registry if `borrowed` is null.
    RegistryLink(const BorrowedRegistry* borrowed, Listener& listener);
    ~RegistryLink();
    RegistryLink(const RegistryLink&) = delete;
    RegistryLink& operator=(const RegistryLink&) = delete;

    [[nodiscard]] std::unique_ptr<TransformStore> make_transforms(StoreListener& listener) const;
    [[nodiscard]] std::vector<std::type_index> shared_types() const;
    /// `type` is one of `shared_types`.
    [[nodiscard]] std::unique_ptr<ComponentStore> make_shared_store(std::type_index type,
                                                                    StoreListener& listener) const;

    [[nodiscard]] bool is_borrowed() const;
    [[nodiscard]] bool has_registry() const;
    /// How many more entities the registry has indices for.
    [[nodiscard]] std::size_t room() const;
    [[nodiscard]] bool is_valid(Handle handle) const;
    /// There must be room.
    [[nodiscard]] Handle create();
    void destroy(Handle handle);
    void reserve(std::size_t count);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::detail
