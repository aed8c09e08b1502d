#pragma once

// The stores that a scene keeps for itself, outside any registry.

#include "troupe/world/component_store.hpp"
#include "troupe/world/components.hpp"
#include "troupe/world/entity_table.hpp"

#include <memory>
#include <utility>

namespace troupe {
struct TypeInfo;
}

namespace troupe::detail {

/// What every entity has, apart from its transform. The `Layer` fits in the padding of the `Node`.
struct Basics {
    [[no_unique_address]] Node node;
    Layer layer;
};

/// One member of the `Basics`. They are found by slot, and so need no index of their own.
template <class T, T Basics::* Member>
class SlotStore final : public ComponentStore {
public:
    SlotStore(const EntityTable& table, PagedArray<Basics>& rows) : table_(table), rows_(rows) {}

    [[nodiscard]] bool contains(Handle handle) const override { return table_.contains(handle); }
    [[nodiscard]] void* find(Handle handle) override { return contains(handle) ? &row_of(handle) : nullptr; }
    void put(Handle handle, void* value) override { row_of(handle) = std::move(*static_cast<T*>(value)); }

    void erase(Handle handle) override {
        // Assigning an empty value would leave a string its buffer.
        [[maybe_unused]] const T released = std::move(row_of(handle));
    }

    void each(FunctionRef<void(Handle)> visit) const override {
        for (const Handle handle : table_.in_order()) visit(handle);
    }

private:
    [[nodiscard]] T& row_of(Handle handle) const { return rows_[slot_of(handle)].*Member; }

    const EntityTable& table_;
    PagedArray<Basics>& rows_;
};

/// An EnTT sparse set with values of a type that is known only through reflection.
[[nodiscard]] std::unique_ptr<ComponentStore> make_reflected_store(const TypeInfo& type);

} // namespace troupe::detail
