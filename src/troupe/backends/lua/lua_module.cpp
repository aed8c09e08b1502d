#include "troupe/backends/lua/lua_module.hpp"

#include "troupe/backends/lua/lua_backend.hpp"
#include "troupe/backends/lua/source/syntax.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {

void LuaModule::build(App& app) {
    app.add_module<ScriptModule>();
    app.resource<ScriptHost>()->add_backend(lua::make_backend());
}

void LuaModule::remove(App& app) {
    if (auto* host = app.resource<ScriptHost>()) host->remove_backend(lua::backend_name);
}

std::optional<Diagnostic> find_lua_syntax_error(const SourceFile& file) {
    return lua::find_syntax_error(file);
}

} // namespace troupe
