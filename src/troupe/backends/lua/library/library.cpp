#include "troupe/backends/lua/library/library.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/modules.hpp"

namespace troupe::lua {
namespace {

int refuse_change(lua_State* lua) {
    refuse(lua, "ConstantModified", "{} is read-only, since all instances share it", text_at(lua, lua_upvalueindex(1)));
}

int call_and_charge(lua_State* lua) {
    if (lua_toboolean(lua, lua_upvalueindex(2)) != 0) {
        std::size_t bytes = 0;
        for (int index = lua_gettop(lua); index > 0; --index) {
            bytes += lua_type(lua, index) == LUA_TSTRING ? lua_rawlen(lua, index) : items_per_operation;
        }
        charge(lua, bytes / bytes_per_operation);
    }
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    charge(lua, static_cast<std::size_t>(results) / items_per_operation);
    return results;
}

void adapt_utf8(lua_State* lua) {
    charge_for(lua, "len", true);
    charge_for(lua, "char", true);
    charge_for(lua, "codepoint", false);
}

struct Library {
    const char* name;
    const char* phrase;
    lua_CFunction open;
    void (*adapt)(lua_State*);
};

constexpr std::array libraries{
    Library{"coroutine", "`coroutine`", luaopen_coroutine, adapt_coroutines},
    Library{"math", "`math`", luaopen_math, adapt_math}, Library{"string", "`string`", luaopen_string, adapt_strings},
    Library{"table", "`table`", luaopen_table, adapt_tables}, Library{"utf8", "`utf8`", luaopen_utf8, adapt_utf8}};

constexpr std::array harmless_globals{"_VERSION", "assert", "error",  "getmetatable", "ipairs",  "rawequal",
                                      "rawget",   "rawlen", "select", "type",         "tonumber"};

void protect_string_metatable(lua_State* lua) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_createtable(lua, 0, 1);
    lua_getglobal(lua, "string");
    lua_setfield(lua, -2, "__index");
    make_read_only(lua, "the metatable of strings");
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

} // namespace

void open_libraries(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    open_environments(lua);
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 1);
    runtime.push(lua, Slot::Shared);
    for (const char* name : harmless_globals) {
        lua_getfield(lua, -2, name);
        lua_setfield(lua, -2, name);
    }
    charge_for(lua, "tonumber", true);
    adapt_base(lua);
    adapt_catching(lua);
    lua_pushcfunction(lua, require_module);
    lua_setfield(lua, -2, "require");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    runtime.set(lua, Slot::Stock);

    for (const Library& library : libraries) {
        lua_pushcfunction(lua, library.open);
        lua_call(lua, 0, 1);
        library.adapt(lua);
        make_read_only(lua, library.phrase);
        share(lua, library.name);
    }
    protect_string_metatable(lua);
    open_vec3(lua);
    open_entities(lua);
}

void make_read_only(lua_State* lua, const char* name) {
    const int table = lua_gettop(lua);
    lua_newtable(lua);
    lua_createtable(lua, 0, 3);
    lua_pushvalue(lua, table);
    lua_setfield(lua, -2, "__index");
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, refuse_change, 1);
    lua_setfield(lua, -2, "__newindex");
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);

    Runtime::of(lua).push(lua, Slot::Views);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, table);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    lua_replace(lua, table);
}

bool push_viewed(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_getmetatable(lua, index) == 0) return false;
    Runtime::of(lua).push(lua, Slot::Views);
    lua_pushvalue(lua, index);
    const bool is_view = lua_rawget(lua, -2) != LUA_TNIL;
    lua_replace(lua, -3);
    lua_pop(lua, is_view ? 1 : 2);
    return is_view;
}

void charge_for(lua_State* lua, const char* name, bool reads_strings) {
    lua_getfield(lua, -1, name);
    lua_pushboolean(lua, reads_strings ? 1 : 0);
    lua_pushcclosure(lua, call_and_charge, 2);
    lua_setfield(lua, -2, name);
}

WorldContext& context_in(lua_State* lua) {
    WorldContext* context = Runtime::of(lua).call.context;
    if (context == nullptr) refuse(lua, "HostException", "this can be called only from a script");
    return *context;
}

} // namespace troupe::lua
