#include "troupe/backends/lua/modules.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/errors.hpp"
#include "troupe/backends/lua/source/rewrite.hpp"
#include "troupe/backends/lua/source/syntax.hpp"
#include "troupe/base/problem_text.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>

namespace troupe::lua {
namespace {

/// One file has any number of spellings.
constexpr std::size_t most_remembered_names = 4096;

/// "lib/util", "lib/util.lua" and "lib.util" are all one file, and a folder stands for its `init.lua`.
std::vector<std::string> paths_for(std::string_view name) {
    if (ascii_lower(name).ends_with(".lua")) return {std::string{name}};
    std::string stem{name};
    if (!name.contains('/')) std::ranges::replace(stem, '.', '/');
    std::vector paths{stem + ".lua", stem + ".LUA", stem + "/init.lua", stem + "/init.LUA"};
    if (stem != name) paths.push_back(std::format("{}.lua", name));
    return paths;
}

/// On the C++ side.
const Chunk& module_for_call(Runtime& runtime, lua_State* lua, std::string_view name) {
    Version& version = runtime.call.is_stale ? *runtime.versions.back() : *runtime.call.version;
    lua_Debug caller{};
    const bool is_from_host = lua_getstack(lua, 1, &caller) == 0;
    const auto chunk = find_module(runtime, version, name, is_from_host ? "" : place_in(runtime, lua).file->name());
    if (!chunk) throw_error("ModuleNotFound", chunk.error());
    if (*chunk == version.main || std::ranges::contains(runtime.loading, *chunk)) {
        std::vector<const Chunk*> chain{version.main};
        chain.append_range(runtime.loading);
        throw_error("ImportCycle", describe_cycle(chain, **chunk));
    }
    if ((*chunk)->top_level == 0) runtime.charge((*chunk)->file->text().size() / bytes_per_operation);
    if (const auto compiled = compile_module(runtime, **chunk); !compiled) {
        const Diagnostic& error = compiled.error();
        throw_error(error.code.c_str(),
                    std::format("{}:{}:{}: {}", error.file, error.line, error.column, message_with_hint(error)));
    }
    return **chunk;
}

} // namespace

std::optional<int> compile_wrapped(Runtime& runtime, const SourceFile& file, const std::string& wrapped) {
    const std::string name = "@" + file.name();
    std::optional<int> key;
    runtime.protect([&](lua_State* lua) {
        const int status = luaL_loadbufferx(lua, wrapped.data(), wrapped.size(), name.c_str(), "t");
        if (status == LUA_ERRMEM) lua_error(lua);
        if (status != LUA_OK) return;
        lua_call(lua, 0, 1);
        key = luaL_ref(lua, LUA_REGISTRYINDEX);
    });
    return key;
}

std::expected<void, Diagnostic> compile_module(Runtime& runtime, Chunk& chunk) {
    if (chunk.top_level != 0) return {};
    if (std::optional<Diagnostic> error = find_syntax_error(*chunk.file)) return std::unexpected{std::move(*error)};
    const std::optional<int> key = compile_wrapped(runtime, *chunk.file, wrap_plainly(text_for_lua(*chunk.file)));
    if (!key) {
        return std::unexpected{chunk.file->error({}, Phase::Compile, "NestingTooDeep",
                                                 "this file is too close to Lua's limits on nesting and locals")};
    }
    chunk.top_level = *key;
    return {};
}

std::expected<Chunk*, std::string> find_module(Runtime& runtime, Version& version, std::string_view name,
                                               std::string_view importer) {
    std::pair<std::string, std::string> request{importer, name};
    if (const auto known = version.required.find(request); known != version.required.end()) return known->second;
    std::optional<Diagnostic> refusal;
    for (const std::string& path : paths_for(name)) {
        const auto file = runtime.versions.back()->compilation->import(path, importer);
        if (file) {
            Chunk* chunk = &version.chunks.try_emplace((*file)->name(), *file).first->second;
            if (version.required.size() < most_remembered_names) version.required.emplace(std::move(request), chunk);
            return chunk;
        }
        if (!refusal) refusal = file.error();
        if (file.error().code != "FileNotFound") break;
    }
    return std::unexpected{std::format("cannot require `{}`: {}", as_utf8(name), message_with_hint(*refusal))};
}

std::string describe_cycle(std::span<const Chunk* const> chain, const Chunk& chunk) {
    std::string message = "the imports form a cycle: ";
    for (auto link = std::ranges::find(chain, &chunk); link != chain.end(); ++link) {
        message += (*link)->file->name() + " -> ";
    }
    return message + chunk.file->name();
}

int require_module(lua_State* lua) {
    constexpr int modules = 2;
    constexpr int path = 3;
    constexpr std::size_t longest_name = 1024;
    Runtime& runtime = Runtime::of(lua);
    luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    const std::string_view name = text_at(lua, 1);
    luaL_argcheck(lua, name.size() <= longest_name, 1, "name too long");
    if (runtime.call.version == nullptr) refuse(lua, "HostException", "this can be called only from a script");
    charge(lua, 8);
    const Chunk* chunk = nullptr;
    guarded(lua, [&] { chunk = &module_for_call(runtime, lua, name); });

    push_belonging(lua, "modules");
    push_text(lua, chunk->file->name());
    lua_pushvalue(lua, path);
    if (lua_rawget(lua, modules) != LUA_TNIL) return 1;

    guarded(lua, [&] { runtime.loading.push_back(chunk); });
    lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk->top_level);
    runtime.push(lua, Slot::Environment);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, path);
    lua_call(lua, 3, 1);
    runtime.loading.pop_back();
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
    const int result = lua_gettop(lua);
    lua_pushvalue(lua, path);
    lua_pushvalue(lua, result);
    lua_rawset(lua, modules);
    if (!runtime.call.is_top_level) {
        push_belonging(lua, "late_modules");
        lua_pushboolean(lua, 1);
        lua_setfield(lua, -2, chunk->file->name().c_str());
    }
    lua_settop(lua, result);
    return 1;
}

} // namespace troupe::lua
