#pragma once

// For an engine that has an EnTT registry of its own. This is the only public header that includes EnTT.

#include "troupe/world/component_store.hpp"

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <typeindex>
#include <utility>

#ifdef TROUPE_ENTT_VERSION
static_assert((ENTT_VERSION_MAJOR * 100) + ENTT_VERSION_MINOR == TROUPE_ENTT_VERSION,
              "The installed Troupe was built with another version of EnTT. Build it with yours, by FetchContent.");
#endif

namespace troupe {

[[nodiscard]] constexpr Handle to_handle(entt::entity entity) {
    return static_cast<Handle>(entity);
}

[[nodiscard]] constexpr entt::entity to_entt(Handle handle) {
    return static_cast<entt::entity>(handle);
}

namespace detail {

class RegistryLink;

/// What every store over a registry's `entt::storage<T>` does alike.
template <class T, class Interface>
class PoolStore : public Interface {
public:
    PoolStore(entt::registry& registry, StoreListener& listener) : pool_(&registry.storage<T>()), listener_(listener) {
        pool_->on_construct().template connect<&PoolStore::on_changed>(*this);
        pool_->on_update().template connect<&PoolStore::on_changed>(*this);
        pool_->on_destroy().template connect<&PoolStore::on_removed>(*this);
    }

    ~PoolStore() override {
        if (pool_ == nullptr) return;
        pool_->on_construct().disconnect(this);
        pool_->on_update().disconnect(this);
        pool_->on_destroy().disconnect(this);
    }

    [[nodiscard]] bool contains(Handle handle) const final { return pool_->contains(to_entt(handle)); }
    void erase(Handle handle) final { pool_->erase(to_entt(handle)); }
    void reserve(std::size_t count) final { pool_->reserve(count); }
    void announce_edit(Handle handle) final { pool_->patch(to_entt(handle)); }
    void abandon() final { pool_ = nullptr; }

    void each(FunctionRef<void(Handle)> visit) const final {
        for (const entt::entity entity : std::span(pool_->data(), pool_->size())) visit(to_handle(entity));
    }

protected:
    [[nodiscard]] entt::storage_for_t<T>& pool() const { return *pool_; }
    [[nodiscard]] T* row_of(Handle handle) const { return contains(handle) ? &pool_->get(to_entt(handle)) : nullptr; }

private:
    void on_changed(entt::registry& /*registry*/, entt::entity entity) { listener_.changed(to_handle(entity)); }
    void on_removed(entt::registry& /*registry*/, entt::entity entity) { listener_.removed(to_handle(entity)); }

    entt::storage_for_t<T>* pool_;
    StoreListener& listener_;
};

template <class T>
class SharedStore final : public PoolStore<T, ComponentStore> {
public:
    using PoolStore<T, ComponentStore>::PoolStore;

    [[nodiscard]] void* find(Handle handle) override {
        if constexpr (is_tag) {
            return this->contains(handle) ? &tag_ : nullptr;
        } else {
            return this->row_of(handle);
        }
    }

    void put(Handle handle, [[maybe_unused]] void* value) override {
        if (this->contains(handle)) {
            if constexpr (!is_tag) *this->row_of(handle) = std::move(*static_cast<T*>(value));
            this->announce_edit(handle);
        } else if constexpr (is_tag) {
            this->pool().emplace(to_entt(handle));
        } else {
            this->pool().emplace(to_entt(handle), std::move(*static_cast<T*>(value)));
        }
    }

private:
    // EnTT keeps no object for an empty type.
    static constexpr bool is_tag = entt::component_traits<T>::page_size == 0;
    [[no_unique_address]] std::conditional_t<is_tag, T, std::nullptr_t> tag_{};
};

template <class T, class Read, class Write>
class SharedTransforms final : public PoolStore<T, TransformStore> {
public:
    SharedTransforms(entt::registry& registry, StoreListener& listener, Read read, Write write)
        : PoolStore<T, TransformStore>(registry, listener), read_(std::move(read)), write_(std::move(write)) {}

    [[nodiscard]] void* find(Handle handle) override { return is_native ? this->row_of(handle) : nullptr; }
    [[nodiscard]] const void* address_of(Handle handle) const override { return this->row_of(handle); }

    void put(Handle handle, void* value) override {
        const Transform& transform = *static_cast<const Transform*>(value);
        if (T* row = this->row_of(handle)) {
            assign(*row, transform);
            this->announce_edit(handle);
            return;
        }
        T made{};
        write_(made, transform);
        this->pool().emplace(to_entt(handle), std::move(made));
    }

    [[nodiscard]] Transform* load(std::span<const Handle> handles, Transform* scratch) override {
        if (Transform* rows = contiguous_rows(handles)) return rows;
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const T* row = this->row_of(handles[i]);
            scratch[i] = row != nullptr ? read_(*row) : Transform{};
        }
        return scratch;
    }

    void store(std::span<const Handle> handles, const Transform* rows) override {
        if (handles.empty() || rows == address_of(handles.front())) return;
        for (std::size_t i = 0; i < handles.size(); ++i) {
            if (T* row = this->row_of(handles[i])) assign(*row, rows[i]);
        }
    }

private:
    static constexpr bool is_native = std::same_as<T, Transform>;

    /// A conversion may lose something, so a row is left alone if it would read the same.
    void assign(T& row, const Transform& value) const {
        using Bits = std::array<std::uint32_t, sizeof(Transform) / sizeof(std::uint32_t)>;
        if (is_native || std::bit_cast<Bits, Transform>(read_(row)) != std::bit_cast<Bits>(value)) write_(row, value);
    }

    /// Checked afresh on each call, so nothing has to be told when the storage is sorted or changes.
    [[nodiscard]] Transform* contiguous_rows([[maybe_unused]] std::span<const Handle> handles) const {
        if constexpr (is_native) {
            if (handles.empty() || !this->contains(handles.front())) return nullptr;
            constexpr std::size_t page_size = entt::component_traits<T>::page_size;
            const std::size_t first = this->pool().index(to_entt(handles.front()));
            const bool fits =
                first + handles.size() <= this->pool().size() && (first % page_size) + handles.size() <= page_size;
            if (fits && std::memcmp(this->pool().data() + first, handles.data(), handles.size_bytes()) == 0) {
                return this->pool().raw()[first / page_size] + (first % page_size);
            }
        }
        return nullptr;
    }

    Read read_;
    Write write_;
};

} // namespace detail

/// Tells a `Scene`, or an `App` through `AppOptions::borrowed`, to live in a host's registry:
///
///     BorrowedRegistry host{registry};
///     host.transform<Pose>(read_pose, write_pose).component<Health>();
///     App app{{.borrowed = &host}};
///     Entity player = app.scene().adopt(to_handle(host_entity)).value();
///
/// The scene is made of the entities that it spawns or adopts, and leaves the others alone. Whenever no call into the
/// scene is reading them, the host may destroy entities (their children become roots), add and remove components,
/// sort, clear, move or destroy the registry. It must not discard a storage with `entt::registry::reset`. A scene that
/// is destroyed leaves its entities, with their shared components, to the host.
class BorrowedRegistry {
public:
    explicit BorrowedRegistry(entt::registry& registry) : registry_(&registry) {}

    /// Keeps transforms as the host's `T`, not as `Transform`. `read(const T&)` gives a `Transform`, and
    /// `write(T&, const Transform&)` stores one; both are called from several threads at once.
    template <std::default_initializable T, class Read, class Write>
        requires std::is_invocable_r_v<Transform, Read, const T&> && std::invocable<Write, T&, const Transform&>
    BorrowedRegistry& transform(Read read, Write write) {
        make_transforms_ = [read, write](entt::registry& registry, detail::StoreListener& listener) {
            return std::make_unique<detail::SharedTransforms<T, Read, Write>>(registry, listener, read, write);
        };
        return *this;
    }

    /// Keeps `T` in the registry's own `entt::storage<T>`, where the host's views and listeners see it, and where the
    /// scene sees the host's `emplace`, `replace`, `patch` and `remove`. Other types, and `Node` and `Layer` always,
    /// are kept by the scene. `T` is declared in the `TypeRegistry` like any other.
    template <class T>
    BorrowedRegistry& component() {
        components_.emplace(typeid(T), [](entt::registry& registry, detail::StoreListener& listener) {
            return std::make_unique<detail::SharedStore<T>>(registry, listener);
        });
        return *this;
    }

private:
    friend class detail::RegistryLink;

    template <class Store>
    using Factory = std::function<std::unique_ptr<Store>(entt::registry&, detail::StoreListener&)>;

    entt::registry* registry_;
    Factory<detail::TransformStore> make_transforms_;
    std::map<std::type_index, Factory<detail::ComponentStore>> components_;
};

} // namespace troupe
