#include "troupe/player/modules.hpp"

#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/lua/lua_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe::player {

void add_standard_modules(App& app, const std::filesystem::path& root, const ScriptOptions& options) {
    app.add_module<AssetModule>(root);
    app.add_module<ScriptModule>(options);
    app.add_module<BaseApiModule>();
    app.add_module<RhaiModule>();
    app.add_module<LuaModule>();
}

} // namespace troupe::player
