#include "troupe/backends/lua/top_level.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/extensions.hpp"
#include "troupe/backends/lua/values.hpp"

namespace troupe::lua {

Outcome run_top_level(Runtime& runtime, Version& version, WorldContext& context, const GroupRun& run, std::size_t row) {
    std::vector<ScriptValue> values;
    values.reserve(version.props.size());
    for (const ScriptProp& prop : version.props)
        values.push_back(prop.override_in(run.overrides(row)).value_or(prop.value));
    const auto set_props = [&](lua_State* lua) {
        runtime.push(lua, Slot::Environment);
        for (std::size_t prop = 0; prop < values.size(); ++prop)
            set_variable(lua, version.props[prop].name, values[prop]);
    };

    runtime.call = {.context = &context, .version = &version, .is_top_level = true, .no_waiting = "at the top level"};
    runtime.protect([&](lua_State* lua) {
        lua_pushboolean(lua, 0);
        runtime.set(lua, Slot::Locals);
        push_new_environment(lua);
        runtime.set(lua, Slot::Environment);
        set_props(lua);
    });
    if (sets_up_scopes(runtime.bindings())) set_up_scope(runtime, run.extension_data(row));

    lua_State* thread = spare_thread(runtime);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, version.main->top_level);
    runtime.push(thread, Slot::Environment);
    Outcome outcome = resume(runtime, thread, 1);
    if (outcome && version.main->gives_locals && lua_isfunction(thread, 1)) {
        lua_settop(thread, 1);
        runtime.set(thread, Slot::Locals);
    }
    recycle(runtime, thread);
    clear_transients(runtime);
    if (outcome && !values.empty()) runtime.protect(set_props);
    return outcome;
}

void set_variable(lua_State* lua, std::string_view name, const ScriptValue& value) {
    push_text(lua, name);
    push_value(lua, value);
    lua_rawset(lua, -3);
}

} // namespace troupe::lua
