#include "troupe/backends/lua/library/library.hpp"

#include <algorithm>
#include <limits>

namespace troupe::lua {
namespace {

int string_rep(lua_State* lua) {
    luaL_checkstring(lua, 1);
    const std::string_view text = text_at(lua, 1);
    const lua_Integer count = luaL_checkinteger(lua, 2);
    std::size_t separator_size = 0;
    const char* separator = luaL_optlstring(lua, 3, "", &separator_size);
    const std::size_t period = text.size() + separator_size;
    if (count <= 0 || period == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    Runtime& runtime = Runtime::of(lua);
    const auto times = static_cast<std::size_t>(count);
    if (times > std::numeric_limits<std::size_t>::max() / 2 / period ||
        (times * period) - separator_size > runtime.limits().value_bytes) {
        runtime.meter.set_breach(Meter::Breach::ValueSize);
        runtime.raise(lua);
    }
    const std::size_t size = (times * period) - separator_size;
    luaL_Buffer buffer;
    char* const result = luaL_buffinitsize(lua, &buffer, size);
    std::ranges::copy(text, result);
    if (times > 1) std::copy_n(separator, separator_size, result + text.size());
    for (std::size_t filled = period; filled < size; filled *= 2) {
        std::copy_n(result, std::min(filled, size - filled), result + filled);
    }
    luaL_pushresultsize(&buffer, size);
    return 1;
}

/// Lua's own would show addresses, for `%p` and for an object under `%s`.
int string_format(lua_State* lua) {
    luaL_checkstring(lua, 1);
    const std::string_view format = text_at(lua, 1);
    int argument = 1;
    std::size_t bytes = format.size();
    for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #0123456789.", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == '%') continue;
        if (++argument > lua_gettop(lua)) break;
        if (format[at] == 'p') refuse(lua, "Unsupported", "`%p` is not offered, since addresses vary between runs");
        if (format[at] == 's' && lua_isstring(lua, argument) == 0) {
            push_as_text(lua, argument);
            lua_replace(lua, argument);
        }
        bytes += lua_type(lua, argument) == LUA_TSTRING ? lua_rawlen(lua, argument) : bytes_per_operation;
    }
    charge(lua, bytes / bytes_per_operation);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

} // namespace

void adapt_strings(lua_State* lua) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    lua_pushcfunction(lua, string_rep);
    lua_setfield(lua, -2, "rep");
    lua_getfield(lua, -1, "format");
    lua_pushcclosure(lua, string_format, 1);
    lua_setfield(lua, -2, "format");
    for (const char* name : {"char", "pack", "packsize"}) charge_for(lua, name, true);
    for (const char* name : {"byte", "unpack"}) charge_for(lua, name, false);
    adapt_patterns(lua);
}

} // namespace troupe::lua
