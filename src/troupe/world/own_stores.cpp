#include "troupe/world/own_stores.hpp"

#include "troupe/world/value_column.hpp"

#include <entt/entity/sparse_set.hpp>

namespace troupe::detail {
namespace {

class ReflectedStore final : public ComponentStore {
public:
    explicit ReflectedStore(const TypeInfo& type) : values_(type) {}

    [[nodiscard]] bool contains(Handle handle) const override { return owners_.contains(handle); }

    [[nodiscard]] void* find(Handle handle) override {
        return contains(handle) ? values_.at(owners_.index(handle)) : nullptr;
    }

    void put(Handle handle, void* value) override { values_.ops().move(assure(handle), value); }

    [[nodiscard]] void* assure(Handle handle) override {
        if (void* held = find(handle)) return held;
        void* place = values_.append();
        owners_.push(handle);
        return place;
    }

    void prefetch(std::span<const Handle> handles) const override {
        if (owners_.empty()) return;
        for (const Handle handle : handles) {
            if (!contains(handle)) continue;
            __builtin_prefetch(owners_.data() + owners_.index(handle));
            __builtin_prefetch(values_.at(owners_.index(handle)));
        }
    }

    void erase(Handle handle) override {
        // The set fills the gap with its last member too, which keeps the two in step.
        values_.swap_remove(owners_.index(handle));
        owners_.erase(handle);
    }

    void each(FunctionRef<void(Handle)> visit) const override {
        for (const Handle handle : std::span(owners_.data(), owners_.size())) visit(handle);
    }

private:
    entt::basic_sparse_set<Handle> owners_;
    ValueColumn values_;
};

} // namespace

std::unique_ptr<ComponentStore> make_reflected_store(const TypeInfo& type) {
    return std::make_unique<ReflectedStore>(type);
}

} // namespace troupe::detail
