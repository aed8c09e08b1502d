// The least that runs a script on an entity. Run it from this folder.

#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/base/log.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/scene.hpp"

#include <iostream>

int main() {
    troupe::App app;
    app.add_module<troupe::AssetModule>("game"); // the project's folder
    app.add_module<troupe::ScriptModule>();
    app.add_module<troupe::BaseApiModule>();
    app.add_module<troupe::RhaiModule>();
    app.log().on_line([](const troupe::LogLine& line) { std::cerr << line.message << '\n'; });

    const troupe::Entity balloon = app.scene().spawn("Balloon").value();
    app.scene().insert(balloon, troupe::Script{"scripts/rise.rhai"});
    for (int frame = 0; frame < 4; ++frame) app.step(0.5);

    std::cout << "height " << app.scene().transform(balloon)->translation.y << '\n'; // height 2
}
