#pragma once

// The stores that a scene keeps for itself, outside any registry.

#include "troupe/world/component_store.hpp"
#include "troupe/world/entity_table.hpp"

#include <memory>
#include <utility>

namespace troupe {
struct TypeInfo;
}

namespace troupe::detail {

/// For a component that every entity has. It is found by slot, and so needs no index of its own.
template <class T>
class SlotStore final : public ComponentStore {
public:
    explicit SlotStore(const EntityTable& table) : table_(table) {}

    [[nodiscard]] bool contains(Handle handle) const override { return table_.contains(handle); }
    [[nodiscard]] void* find(Handle handle) override { return contains(handle) ? &rows_[slot_of(handle)] : nullptr; }
    void put(Handle handle, void* value) override {
        rows_.assure(slot_of(handle)) = std::move(*static_cast<T*>(value));
    }

    void erase(Handle handle) override {
        // Assigning an empty value would leave a string its buffer.
        [[maybe_unused]] const T released = std::exchange(rows_[slot_of(handle)], T{});
    }

    void each(FunctionRef<void(Handle)> visit) const override {
        for (const Handle handle : table_.in_order()) visit(handle);
    }

private:
    const EntityTable& table_;
    PagedArray<T> rows_;
};

/// An EnTT sparse set with values of a type that is known only through reflection.
[[nodiscard]] std::unique_ptr<ComponentStore> make_reflected_store(const TypeInfo& type);

} // namespace troupe::detail
