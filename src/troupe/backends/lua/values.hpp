#pragma once

// How the host's values look in Lua. An entity is a light userdata that holds its id, so it costs no memory, compares
// by value and serves as a key. A `Vec3` is a table with a metatable of ours.

#include "troupe/backends/lua/runtime.hpp"

#include <bit>

namespace troupe::lua {

inline void push_entity(lua_State* lua, Entity entity) {
    lua_pushlightuserdata(lua, std::bit_cast<void*>(entity.id));
}
void push_vec3(lua_State* lua, Vec3 vector);
void push_value(lua_State* lua, const ScriptValue& value);

/// Any table with the numbers `x`, `y` and `z`, its own or inherited.
[[nodiscard]] std::optional<Vec3> vec3_at(lua_State* lua, int index);

// These serve on either side, given two free slots on the stack.

[[nodiscard]] inline Entity entity_at(lua_State* lua, int index) {
    return {std::bit_cast<std::uint64_t>(lua_touserdata(lua, index))};
}
/// Only a table that has our metatable, and still has its three numbers.
[[nodiscard]] std::optional<Vec3> true_vec3_at(lua_State* lua, int index);
/// As `type` gives it, but for "Vec3", "Entity" and "nothing".
[[nodiscard]] const char* type_name_at(lua_State* lua, int index);

// These are on the C++ side.

/// A whole float ends in ".0".
[[nodiscard]] std::string number_text(lua_State* lua, int index);
/// A copy, which is charged for. A table whose keys are 1 to n is a list; in any other, a number as a key becomes text.
[[nodiscard]] ScriptValue value_at(lua_State* lua, int index);

} // namespace troupe::lua
