# With Clang, CMake does not search the sysroot for libm, though the linker does.
set(LUA_MATH_LIBRARY m)
find_package(Lua 5.4 EXACT REQUIRED)

# An extension that uses the raw `lua_State` links troupe::lua too.
add_library(troupe_lua INTERFACE)
add_library(troupe::lua ALIAS troupe_lua)
target_include_directories(troupe_lua SYSTEM INTERFACE ${LUA_INCLUDE_DIR})
target_link_libraries(troupe_lua INTERFACE ${LUA_LIBRARIES})

troupe_room(backend_lua USES base ron vm world script PRIVATE troupe::lua HEADERS lua_extension.hpp lua_module.hpp)
