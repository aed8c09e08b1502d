#pragma once

// Lua's standard library, less what reaches outside, and with our own form of whatever could run without bound, catch a
// limit, or differ between processes.

#include "troupe/backends/lua/runtime.hpp"

namespace troupe::lua {

/// Fills the shared globals.
void open_libraries(lua_State* lua);

/// Replaces the table on top of the stack with a view of it that cannot be written to.
void make_read_only(lua_State* lua, const char* name);
/// Whether the value is such a view. If so, the table that it shows is pushed.
bool push_viewed(lua_State* lua, int index);

/// Makes a function of the table on top pay for the strings that it is given and the results that it gives.
void charge_for(lua_State* lua, const char* name, bool reads_strings);

// Each changes the table on top of the stack, which starts as Lua's own library.
void adapt_base(lua_State* lua);
void adapt_catching(lua_State* lua);
void adapt_coroutines(lua_State* lua);
void adapt_math(lua_State* lua);
void adapt_strings(lua_State* lua);
void adapt_patterns(lua_State* lua);
void adapt_tables(lua_State* lua);

// Each sets up the metatable of that type.
void open_vec3(lua_State* lua);
void open_entities(lua_State* lua);

/// Pushes a value's text as `tostring` gives it, which never shows an address.
void push_as_text(lua_State* lua, int index);
/// The `__concat` of vectors and entities, so that either can be joined to a string.
int join_as_text(lua_State* lua);

/// Of the call in progress; it raises if there is none.
[[nodiscard]] WorldContext& context_in(lua_State* lua);

} // namespace troupe::lua
