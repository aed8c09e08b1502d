#include "troupe/player/modules.hpp"

#include "troupe/api/base_api.hpp"
#include "troupe/assets/asset_module.hpp"
#include "troupe/backends/graph/graph_module.hpp"
#include "troupe/backends/rhai/rhai_module.hpp"
#include "troupe/colliders/collider_module.hpp"
#include "troupe/player/clicks.hpp"
#include "troupe/script/script_module.hpp"

#if TROUPE_HAS_IMPORTERS
#include "troupe/importers/importers_module.hpp"
#endif
#if TROUPE_HAS_BACKEND_LUA
#include "troupe/backends/lua/lua_module.hpp"
#endif
#if TROUPE_HAS_BACKEND_WASM
#include "troupe/backends/wasm/wasm_module.hpp"
#endif
#if TROUPE_HAS_PHYSICS
#include "troupe/physics/physics_module.hpp"
#endif
#if TROUPE_HAS_NAVIGATION
#include "troupe/navigation/navigation_module.hpp"
#endif
#if TROUPE_HAS_ANIMATION
#include "troupe/animation/animation_module.hpp"
#endif
#if TROUPE_HAS_OBJECTS
#include "troupe/objects/script_object_module.hpp"
#endif
#if TROUPE_HAS_AUDIO
#include "troupe/audio/audio_module.hpp"
#endif

namespace troupe::player {

void add_standard_modules(App& app, const std::filesystem::path& root, const ScriptOptions& options) {
    app.add_module<AssetModule>(root);
#if TROUPE_HAS_IMPORTERS
    app.add_module<ImportersModule>();
#endif
    app.add_module<ScriptModule>(options);
    app.add_module<BaseApiModule>();
    app.add_module<RhaiModule>();
#if TROUPE_HAS_BACKEND_LUA
    app.add_module<LuaModule>();
#endif
    app.add_module<GraphModule>();
#if TROUPE_HAS_BACKEND_WASM
    app.add_module<WasmModule>();
#endif
    // In the order in which they run in a frame.
    app.add_module<ClickModule>();
    app.add_module<ColliderModule>();
#if TROUPE_HAS_PHYSICS
    app.add_module<PhysicsModule>();
#endif
#if TROUPE_HAS_NAVIGATION
    app.add_module<NavigationModule>();
#endif
#if TROUPE_HAS_ANIMATION
    app.add_module<AnimationModule>();
#endif
#if TROUPE_HAS_OBJECTS
    app.add_module<ScriptObjectModule>();
#endif
#if TROUPE_HAS_AUDIO
    app.add_module<AudioModule>();
#endif
}

void add_game_modules(App& app, const std::filesystem::path& root, const Setup& setup, const ScriptOptions& options) {
    add_standard_modules(app, root, options);
    if (setup) setup(app);
}

} // namespace troupe::player
