#include "troupe/backends/rhai/rhai_module.hpp"

#include "troupe/backends/rhai/rhai_backend.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {

void RhaiModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.resource<ScriptHost>()->add_backend(rhai::make_backend());
}

void RhaiModule::remove(App& app) {
    if (auto* host = app.resource<ScriptHost>()) host->remove_backend(rhai::backend_name);
}

} // namespace troupe
