#include "inventory.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/script/script.hpp"
#include "troupe/world/scene.hpp"

#include <gmock/gmock.h>

TEST(Inventory, AScriptInEitherLanguageFillsIt) {
    troupe::App app;
    app.add_module<troupe::AssetModule>("game");
    app.add_module<troupe::RhaiModule>();
    app.add_module<troupe::LuaModule>();
    app.add_module<InventoryModule>();

    for (const char* script : {"scripts/collector.rhai", "scripts/collector.lua"}) {
        const troupe::Entity hero = app.scene().spawn("Hero").value();
        app.scene().insert(hero, Inventory{});
        app.scene().insert(hero, troupe::Script{script});
        app.step(0.1);
        EXPECT_THAT(app.scene().get<Inventory>(hero)->items, testing::ElementsAre("map", "treasure")) << script;
    }
}
