#include "troupe/api/base_api.hpp"

#include "troupe/api/absent_modules.hpp"
#include "troupe/api/declarations.hpp"
#include "troupe/api/game_state.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {
namespace {

class BaseApi final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "base"; }

    // In the order of the reference.
    void declare(ScriptApi& api) override {
        api::declare_context(api);
        api::declare_transforms(api);
        api::declare_hierarchy(api);

        api::declare_lookups(api);
        api::declare_spawning(api);
        api::declare_reflection(api);
        api::declare_appearance(api);
        api::declare_cameras(api);

        api::declare_scenes(api);
        api::declare_game_values(api);
        api::declare_input(api);
        api::declare_gamepads(api);
        api::declare_drawing(api);

        api::declare_messages(api);
        api::declare_timers(api);

        api::declare_math(api);
        api::declare_random(api);
        api::declare_json(api);
        api::declare_logging(api);
        api::declare_absent_functions(api);
    }
};

} // namespace

void BaseApiModule::build(App& app) {
    app.add_module<ScriptModule>();
    api::add_game_state(app);
    api::explain_absent_components(app.types());
    app.resource<ScriptExtensions>()->add_base<BaseApi>();
}

} // namespace troupe
