#include "troupe/api/base_api.hpp"

#include "troupe/api/declarations.hpp"
#include "troupe/script/script_extension.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {
namespace {

class BaseApi final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "base"; }

    // In the order of the reference.
    void declare(ScriptApi& api) override {
        api::declare_transforms(api);

        api::declare_entities(api);

        api::declare_messages(api);
        api::declare_timers(api);

        api::declare_math(api);
        api::declare_random(api);
    }
};

} // namespace

void BaseApiModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.resource<ScriptExtensions>()->add_base<BaseApi>();
}

} // namespace troupe
