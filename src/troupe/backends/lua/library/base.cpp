#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/library/ordered_keys.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/base/text.hpp"

#include <charconv>

namespace troupe::lua {
namespace {

/// Numbers the objects that an instance turns into text, in the order in which it first does so.
lua_Integer serial_number_of(lua_State* lua, int index) {
    if (push_belonging(lua, "serial_numbers")) {
        Runtime::of(lua).push(lua, Slot::Belongings);
        lua_getmetatable(lua, -1);
        lua_setmetatable(lua, -3);
        lua_pop(lua, 1);
    }
    const int numbers = lua_gettop(lua);
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, numbers) == LUA_TNIL) {
        lua_rawgeti(lua, numbers, 0);
        lua_pushinteger(lua, lua_tointeger(lua, -1) + 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, numbers, 0);
        lua_pushvalue(lua, index);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, numbers);
    }
    const lua_Integer number = lua_tointeger(lua, -1);
    lua_settop(lua, numbers - 1);
    return number;
}

int base_tostring(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_as_text(lua, 1);
    return 1;
}

int write_line(lua_State* lua, LogLevel level, const char* separator) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int index = 1; index <= count; ++index) {
        if (index > 1) luaL_addstring(&line, separator);
        push_as_text(lua, index);
        luaL_addvalue(&line);
    }
    const std::string_view text{luaL_buffaddr(&line), luaL_bufflen(&line)};
    charge(lua, 1 + (text.size() / bytes_per_operation));
    WorldContext& context = context_in(lua);
    guarded(lua, [&] { context.log(level, as_utf8(text)); });
    return 0;
}

int base_setmetatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
        refuse(lua, "ConstantModified", "the metatable of this table is protected");
    }
    if (lua_istable(lua, 2)) {
        // `getmetatable` of a vector gives a view, and here that stands for what it shows.
        if (push_viewed(lua, 2)) lua_replace(lua, 2);
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            refuse(lua, "Unsupported", "`__gc` is not offered, since no limit could stop it; use `on_destroy`");
        }
        lua_pop(lua, 1);
    }
    lua_setmetatable(lua, 1);
    return 1;
}

int base_rawset(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 3);
    lua_settop(lua, 3);
    if (push_viewed(lua, 1)) refuse(lua, "ConstantModified", "this table is read-only, since all instances share it");
    lua_rawset(lua, 1);
    return 1;
}

/// The collector serves all instances, and its figures vary between runs.
int base_collectgarbage(lua_State* lua) {
    static constexpr std::array<const char*, 11> options{"count",        "step",       "isrunning", "incremental",
                                                         "generational", "collect",    "stop",      "restart",
                                                         "setpause",     "setstepmul", nullptr};
    const int option = luaL_checkoption(lua, 1, "collect", options.data());
    if (option == 0) {
        lua_pushnumber(lua, 0);
    } else if (option <= 2) {
        lua_pushboolean(lua, 1);
    } else if (option <= 4) {
        lua_pushliteral(lua, "incremental");
    } else {
        lua_pushinteger(lua, 0);
    }
    return 1;
}

/// Replaces the reader function in the first argument with all that it gives.
void read_pieces(lua_State* lua) {
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    while (true) {
        charge(lua, 1);
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) break;
        if (lua_type(lua, -1) != LUA_TSTRING) refuse(lua, "TypeMismatch", "the reader of `load` must give strings");
        if (lua_rawlen(lua, -1) == 0) break;
        luaL_addvalue(&text);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&text);
    lua_replace(lua, 1);
}

int base_load(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    const bool has_environment = !lua_isnone(lua, 4);
    lua_settop(lua, 4);
    const bool is_reader = lua_isfunction(lua, 1);
    if (is_reader) read_pieces(lua);
    const char* name = luaL_optstring(lua, 2, is_reader ? "=(load)" : luaL_checkstring(lua, 1));
    const char* mode = std::string_view{luaL_optstring(lua, 3, "t")}.contains('t') ? "t" : "";
    const std::string_view text = text_at(lua, 1);
    // Compiling a byte takes about as long as copying 64.
    charge(lua, 1 + (text.size() / 4));
    const int status = luaL_loadbufferx(lua, text.data(), text.size(), name, mode);
    pass_on_limit(lua);
    if (status != LUA_OK) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(lua, 4);
    } else {
        runtime.push(lua, Slot::Environment);
    }
    lua_setupvalue(lua, -2, 1);
    return 1;
}

} // namespace

void push_as_text(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int type = lua_type(lua, index);
    if (type == LUA_TLIGHTUSERDATA) {
        std::array<char, 24> digits{};
        std::to_chars(digits.data(), &digits.back(), entity_at(lua, index).id);
        lua_pushfstring(lua, "Entity(%s)", digits.data());
        return;
    }
    const bool is_object = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA || type == LUA_TTHREAD;
    if (is_object && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        const lua_Integer number = serial_number_of(lua, index);
        const int name_type = luaL_getmetafield(lua, index, "__name");
        lua_pushfstring(lua, "%s: #%I", name_type == LUA_TSTRING ? lua_tostring(lua, -1) : lua_typename(lua, type),
                        number);
        if (name_type != LUA_TNIL) lua_replace(lua, -2);
        return;
    }
    if (is_object) lua_pop(lua, 1);
    luaL_tolstring(lua, index, nullptr);
}

int join_as_text(lua_State* lua) {
    for (const int index : {1, 2}) {
        if (lua_isstring(lua, index) == 0 && !lua_islightuserdata(lua, index) && !true_vec3_at(lua, index)) {
            refuse(lua, "TypeMismatch", "attempt to concatenate a {} value", luaL_typename(lua, index));
        }
        push_as_text(lua, index);
    }
    lua_concat(lua, 2);
    return 1;
}

void adapt_base(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>({
        {"collectgarbage", base_collectgarbage},
        {"debug", [](lua_State* state) { return write_line(state, LogLevel::Debug, "\t"); }},
        {"load", base_load},
        {"next", ordered_next},
        {"pairs", ordered_pairs},
        {"print", [](lua_State* state) { return write_line(state, LogLevel::Info, "\t"); }},
        {"rawset", base_rawset},
        {"setmetatable", base_setmetatable},
        {"tostring", base_tostring},
        {"warn", [](lua_State* state) { return write_line(state, LogLevel::Warn, ""); }},
        {nullptr, nullptr},
    });
    luaL_setfuncs(lua, functions.data(), 0);
}

} // namespace troupe::lua
