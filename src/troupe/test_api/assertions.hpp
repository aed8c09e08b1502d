#pragma once

namespace troupe {
class LuaFunctions;
class ScriptApi;
} // namespace troupe

namespace troupe::test_api {

void declare_assertions(ScriptApi& api);

/// Lua's takes any value and returns its arguments, as the stock one does.
void register_lua_assert(LuaFunctions& lua);

} // namespace troupe::test_api
