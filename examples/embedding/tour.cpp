// The ways in which a game extends and drives Troupe, as docs/embedding.md shows them. Run it from this folder.

#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/backends/rhai/script_engine.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_module.hpp"
#include "troupe/world/prefab.hpp"
#include "troupe/world/scene.hpp"

#include <iostream>

namespace {

void add_scripting(troupe::App& app) {
    app.add_module<troupe::AssetModule>("game");
    app.add_module<troupe::ScriptModule>();
    app.add_module<troupe::BaseApiModule>();
    app.add_module<troupe::RhaiModule>();
}

struct Fuel {
    float litres = 10;
    bool leaks = false;
};

void declare_fuel(troupe::TypeRegistry& types) {
    types.add<Fuel>("Fuel").field<&Fuel::litres>("litres").field<&Fuel::leaks>("leaks").addable();
}

class LampExtension final : public troupe::ScriptExtension {
    [[nodiscard]] std::string_view name() const override { return "lamps"; }

    void declare(troupe::ScriptApi& api) override {
        api.function("half", {"x"}, "Half of x.", [](double x) { return x / 2; });

        api.function("hop", {"height"}, "Moves up.", [](troupe::EntityContext& self, float height) {
            self.set_translation(self.transform().translation + troupe::Vec3{0, height, 0});
        });

        api.function("burn", {"litres"}, "Uses up fuel.", [](troupe::CommandContext& self, float litres) {
            const auto burn = [lamp = self.entity(), litres](troupe::App& app) -> std::expected<void, std::string> {
                if (app.scene().patch<Fuel>(lamp, [&](Fuel& fuel) { fuel.litres -= litres; })) return {};
                return std::unexpected{"burn: the entity has no Fuel"};
            };
            self.queue(burn, 0);
        });
    }
};

void add_lamp_prefab(troupe::PrefabRegistry& prefabs) {
    prefabs.add(troupe::Prefab{"Lamp"}
                    .based_on("Sphere")
                    .with("Fuel", "(leaks: true)")
                    .with("Script", R"((source: "scripts/lamp.rhai"))")
                    .with_child(troupe::Prefab{"Flame"}));
}

class LampModule final : public troupe::Module {
public:
    [[nodiscard]] std::string_view name() const override { return "lamps"; }

    void build(troupe::App& app) override {
        declare_fuel(app.types());
        add_lamp_prefab(app.prefabs());
        app.resource<troupe::ScriptExtensions>()->add<LampExtension>();
        app.add_system(troupe::Schedule::Update, [](troupe::App& game) {
            game.scene().each<Fuel>([&](troupe::Entity /*owner*/, Fuel& fuel) {
                if (fuel.leaks) fuel.litres -= static_cast<float>(game.time().dt);
            });
        });
    }
};

void light_a_lamp(troupe::App& app) {
    app.add_module<LampModule>();

    const troupe::Entity lamp = app.prefabs().spawn("Lamp").value();
    app.step(0.5);
    std::cout << app.scene().component_text(lamp, "Fuel").value() << '\n'; // (litres: 8.0, leaks: true)
}

void reload_by_hand(troupe::App& app) {
    troupe::AssetServer& assets = *app.resource<troupe::AssetServer>();
    assets.reload_changed_assets();
    assets.add("scripts/lamp.rhai", troupe::ScriptAsset{.name = "lamp", .text = "fn update(dt) { hop(1 / 0); }"});
    app.step(0.5);

    if (const auto* error = app.resource<troupe::ScriptHost>()->error_of(app.scene().find("Lamp"))) {
        std::cout << error->message() << '\n'; // scripts/lamp.rhai:1:23: division by zero: 1 / 0
    }
}

void run_without_a_world() {
    const troupe::Log log;
    troupe::ScriptEngine engine{log, {.operations = 1'000}};
    const auto script = engine.compile({.name = "answer", .text = "6 * 7"});
    const auto result = script.and_then([&](const troupe::CompiledScript& code) { return engine.run(code); });
    std::cout << (result ? result->text : result.error().message()) << '\n'; // 42
}

} // namespace

int main() {
    troupe::App app;
    add_scripting(app);
    light_a_lamp(app);
    reload_by_hand(app);
    run_without_a_world();
}
