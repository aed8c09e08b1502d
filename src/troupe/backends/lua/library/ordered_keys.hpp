#pragma once

// Lua's own order of keys changes from one process to the next. Ours is numbers, strings, bools and entities, each in
// order, and then all else by address.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Pushes a list of the table's keys in that order, and returns their number.
lua_Integer push_ordered_keys(lua_State* lua, int table);

/// On either side: whether a key of this type has the same place in every process.
[[nodiscard]] constexpr bool is_orderly_type(int type) {
    return type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN || type == LUA_TLIGHTUSERDATA;
}

// `lua_CFunction`s.
int ordered_next(lua_State* lua);
int ordered_pairs(lua_State* lua);

} // namespace troupe::lua
