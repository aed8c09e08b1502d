# An extension that uses the raw `lua_State` links troupe::lua too.
troupe_room(backend_lua USES base ron vm world script PRIVATE troupe::lua HEADERS lua_extension.hpp lua_module.hpp)
