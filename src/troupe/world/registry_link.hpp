#pragma once

#include "troupe/world/component_store.hpp"

#include <memory>
#include <typeindex>
#include <vector>

namespace troupe {
class BorrowedRegistry;
}

namespace troupe::detail {

/// Where a scene's handles come from: a host's EnTT registry or, if it borrows none, a list that is kept as EnTT would.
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

    /// `borrowed` may be null.
    RegistryLink(const BorrowedRegistry* borrowed, Listener& listener);
    ~RegistryLink();
    RegistryLink(const RegistryLink&) = delete;
    RegistryLink& operator=(const RegistryLink&) = delete;

    // These three are for a borrowed registry.
    [[nodiscard]] std::unique_ptr<TransformStore> make_transforms(StoreListener& listener) const;
    [[nodiscard]] std::vector<std::type_index> shared_types() const;
    /// `type` is one of `shared_types`.
    [[nodiscard]] std::unique_ptr<ComponentStore> make_shared_store(std::type_index type,
                                                                    StoreListener& listener) const;

    [[nodiscard]] bool is_borrowed() const { return state_ != nullptr; }
    /// False once a borrowed one is gone.
    [[nodiscard]] bool has_registry() const;
    /// How many more entities the registry has indices for.
    [[nodiscard]] std::size_t room() const;
    /// Whether it is an entity of the borrowed registry.
    [[nodiscard]] bool is_valid(Handle handle) const;
    /// There must be room.
    [[nodiscard]] Handle create();
    void destroy(Handle handle);
    void reserve(std::size_t count);

private:
    struct State;
    /// Null if nothing is borrowed, and only then are the last two used.
    std::unique_ptr<State> state_;
    Listener& listener_;
    /// The next handle of each slot that has been freed.
    std::vector<Handle> spare_;
    std::uint32_t slots_ = 0;
};

} // namespace troupe::detail
