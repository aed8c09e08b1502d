#include "troupe/api/base_api.hpp"

#include "troupe/api/declarations.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {

void declare_base_api(ScriptApi& api) {
    api::declare_math(api);
    api::declare_transforms(api);
    api::declare_entities(api);
}

void BaseApiModule::build(App& app) {
    app.add_module<ScriptModule>();
    ScriptApi& api = app.resource<ScriptHost>()->api();
    const std::size_t earlier = api.functions().size();
    declare_base_api(api);
    const std::span<const ScriptApi::Function> added = api.functions().subspan(earlier);
    declared_.assign(added.begin(), added.end());
}

void BaseApiModule::remove(App& app) {
    auto* host = app.resource<ScriptHost>();
    if (host == nullptr) return;
    for (const ScriptApi::Function& function : declared_) host->api().remove(*function);
}

} // namespace troupe
