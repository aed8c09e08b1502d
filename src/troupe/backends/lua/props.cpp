// Only running the top level defines `props` and the locals that it may use, yet the top level may use the props. So it
// is first run without them, and each statement that fails for that is passed over.

#include "troupe/backends/lua/props.hpp"

#include "troupe/backends/lua/calls.hpp"
#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/modules.hpp"
#include "troupe/backends/lua/source/rewrite.hpp"
#include "troupe/backends/lua/values.hpp"

#include <algorithm>

namespace troupe::lua {
namespace {

using FoundProps = std::expected<std::vector<ScriptProp>, Diagnostic>;

int attempt_statement(lua_State* lua) {
    const int status = lua_pcall(lua, 0, LUA_MULTRET, 0);
    pass_on_limit(lua);
    Runtime::of(lua).loading.clear();
    return status == LUA_OK ? lua_gettop(lua) : 0;
}

/// Calls its argument and copies the result into `Runtime::results`, all within one budget.
int call_props(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    lua_call(lua, 0, 1);
    guarded(lua, [&] { runtime.results[0] = value_at(lua, -1); });
    return 0;
}

/// Whether it ran to its end.
bool run_leniently(Runtime& runtime, const SourceFile& file, const std::string& wrapped) {
    const std::optional<int> key = compile_wrapped(runtime, file, wrapped);
    if (!key) return false;
    lua_State* thread = spare_thread(runtime);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, *key);
    luaL_unref(thread, LUA_REGISTRYINDEX, *key);
    runtime.push(thread, Slot::Environment);
    lua_pushcfunction(thread, attempt_statement);
    const bool has_ended = resume(runtime, thread, 2).has_value();
    recycle(runtime, thread);
    return has_ended;
}

Span span_of_props(const Outline& outline) {
    const auto found = std::ranges::find_if(outline.globals, [](const Outline::Mention& global) {
        return global.name.text == "props" && global.is_store();
    });
    return found != outline.globals.end() ? found->name.span() : Span{};
}

FoundProps call_props_in(Runtime& runtime, const SourceFile& file, const Outline& outline) {
    lua_State* thread = spare_thread(runtime);
    bool is_defined = false;
    runtime.protect([&](lua_State* lua) {
        runtime.push(lua, Slot::Environment);
        lua_pushcfunction(lua, call_props);
        lua_pushliteral(lua, "props");
        is_defined = lua_rawget(lua, 1) == LUA_TFUNCTION;
        if (is_defined) lua_xmove(lua, thread, 2);
    });
    if (!is_defined) return {};
    Outcome outcome = resume(runtime, thread, 1);
    recycle(runtime, thread);
    if (!outcome) {
        Diagnostic& error = outcome.error().diagnostic;
        // The last note would tell of `call_props`; with none, the error arose there.
        if (error.notes.empty()) error = file.error(span_of_props(outline), Phase::Runtime, error.code, error.message);
        if (!error.notes.empty()) error.notes.pop_back();
        return std::unexpected{std::move(error)};
    }
    auto props = read_props(std::exchange(runtime.results[0], {}));
    if (props) return std::move(*props);
    return std::unexpected{file.error(span_of_props(outline), Phase::Runtime, "InvalidProps", props.error())};
}

} // namespace

FoundProps find_props(Runtime& runtime, Version& version, std::string_view text, const Outline& outline) {
    const SourceFile& file = *version.main->file;
    FoundProps found;
    version.compilation->rehearse(runtime, [&](WorldContext& context) {
        runtime.call = {.context = &context, .version = &version, .is_top_level = true, .no_waiting = "in `props`"};
        runtime.protect([&](lua_State* lua) {
            push_new_environment(lua);
            runtime.set(lua, Slot::Environment);
        });
        // A loop that waits for a prop never ends. Then the functions are defined, and nothing else is run.
        if (!run_leniently(runtime, file, wrap_ignoring_errors(text, outline, false))) {
            run_leniently(runtime, file, wrap_ignoring_errors(text, outline, true));
        }
        found = call_props_in(runtime, file, outline);
        clear_transients(runtime);
        runtime.call = {};
    });
    return found;
}

} // namespace troupe::lua
