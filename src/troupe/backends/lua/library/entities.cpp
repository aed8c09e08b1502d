#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/values.hpp"

namespace troupe::lua {
namespace {

int entity_less(lua_State* lua) {
    if (!lua_islightuserdata(lua, 1) || !lua_islightuserdata(lua, 2)) {
        refuse(lua, "TypeMismatch", "attempt to compare {} with {}", type_name_at(lua, 1), type_name_at(lua, 2));
    }
    lua_pushboolean(lua, entity_at(lua, 1) < entity_at(lua, 2) ? 1 : 0);
    return 1;
}

int refuse_entity_field(lua_State* lua) {
    refuse(lua, "TypeMismatch", "an Entity has no fields or methods; pass it to `name_of`, `get_on` or `set_on`");
}

} // namespace

void open_entities(lua_State* lua) {
    push_entity(lua, {});
    lua_createtable(lua, 0, 3);
    lua_pushcfunction(lua, join_as_text);
    lua_setfield(lua, -2, "__concat");
    lua_pushcfunction(lua, entity_less);
    lua_setfield(lua, -2, "__lt");
    for (const char* event : {"__index", "__newindex"}) {
        lua_pushcfunction(lua, refuse_entity_field);
        lua_setfield(lua, -2, event);
    }
    lua_pushliteral(lua, "Entity");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

} // namespace troupe::lua
