#include "troupe/backends/lua/named_functions.hpp"

#include "troupe/base/text.hpp"

namespace troupe::lua {
namespace {

/// Pushes a table of the functions by name. A local hides a global.
void push_functions_by_name(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    lua_newtable(lua);
    const int found = lua_gettop(lua);
    const int source = found + 1;
    const auto take = [&](const char* name) {
        lua_isfunction(lua, -1) ? lua_setfield(lua, found, name) : lua_pop(lua, 1);
    };
    runtime.push(lua, Slot::Environment);
    for (lua_pushnil(lua); lua_next(lua, source) != 0;) {
        lua_type(lua, -2) == LUA_TSTRING ? take(lua_tostring(lua, -2)) : lua_pop(lua, 1);
    }
    lua_settop(lua, found);
    runtime.push(lua, Slot::Locals);
    for (int index = 1; const char* name = lua_getupvalue(lua, source, index); ++index) take(name);
    lua_settop(lua, found);
}

/// One of C++, or from `load`, is put at the start of the main file.
ScriptPlace place_of_definition(const Version& version, const lua_Debug& function) {
    const std::string_view source{function.source, function.srclen};
    const auto chunk = source.starts_with('@') ? version.chunks.find(source.substr(1)) : version.chunks.end();
    if (chunk == version.chunks.end()) return {version.main->file, {}};
    return {chunk->second.file, chunk->second.span_of_line(function.linedefined)};
}

} // namespace

std::vector<script::NamedFunction> named_functions(Runtime& runtime) {
    std::vector<script::NamedFunction> functions;
    runtime.protect([&](lua_State* lua) {
        push_functions_by_name(lua);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
            lua_Debug info{};
            lua_getinfo(lua, ">Su", &info);
            guarded(lua, [&] {
                functions.push_back(
                    {as_utf8(text_at(lua, -1)), place_of_definition(*runtime.versions.back(), info), info.nparams});
            });
        }
    });
    return functions;
}

void push_named_function(Runtime& runtime, lua_State* thread, std::string_view name) {
    runtime.protect([&](lua_State* lua) {
        push_functions_by_name(lua);
        push_text(lua, name);
        lua_rawget(lua, -2);
        lua_xmove(lua, thread, 1);
    });
}

} // namespace troupe::lua
