#include "inventory.hpp"

#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <stdexcept>

namespace {

class InventoryExtension final : public troupe::ScriptExtension {
    [[nodiscard]] std::string_view name() const override { return "inventory"; }

    void declare(troupe::ScriptApi& api) override {
        api.action<std::string>("inventory_add", {"item"}, "Puts an item in this entity's inventory.");
        api.global("inventory_items", "What it holds.", [](const Inventory& held) { return held.items; });
        api.function("inventory_has", {"item"}, "Whether it holds one.",
                     [](const troupe::EntityContext& self, const std::string& item) {
                         const auto* held = self.component<Inventory>();
                         return held != nullptr && std::ranges::contains(held->items, item);
                     });
    }
};

void add_item(troupe::Scene& scene, const troupe::ScriptAction& action) {
    auto* held = scene.get<Inventory>(action.target);
    if (held == nullptr || held->items.size() >= held->max_slots) throw std::runtime_error{"there is no room"};
    held->items.push_back(action.get<std::string>("item").value_or("nothing"));
}

} // namespace

void InventoryModule::build(troupe::App& app) {
    app.add_module<troupe::ScriptModule>();
    app.types()
        .add<Inventory>("Inventory")
        .field<&Inventory::items>("items")
        .field<&Inventory::max_slots>("max_slots")
        .addable();
    app.resource<troupe::ScriptExtensions>()->add<InventoryExtension>();
    app.observe("inventory_add", add_item);
}
