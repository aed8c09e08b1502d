#include "inventory.hpp"

void setup(troupe::App& app) {
    app.add_module<InventoryModule>();
}
