#include "troupe/backends/lua/extensions.hpp"

#include "troupe/backends/lua/declared.hpp"
#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/lua_extension.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/script/overloads.hpp"
#include "troupe/script/script_bindings.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace troupe {

WorldContext* LuaFunctions::context_of(lua_State* state) {
    return lua::Runtime::of(state).call.context;
}

namespace lua {
namespace {

using OverloadsByName = std::map<std::string_view, Overloads>;

void share_functions(Runtime& runtime, OverloadsByName functions) {
    const OverloadsByName& kept = runtime.own(std::move(functions));
    runtime.protect([&](lua_State* lua) {
        for (const auto& [name, overloads] : kept) {
            push_function(lua, overloads);
            share(lua, name);
        }
    });
}

int call_raw_function(lua_State* lua) {
    int results = 0;
    guarded(lua, [&] { results = lua_tocfunction(lua, lua_upvalueindex(1))(lua); });
    // It may have caught a limit with a `lua_pcall` of its own.
    pass_on_limit(lua);
    return results;
}

/// Pops the value on top of the main thread, and runs Lua-side `use` with it on top of a stack of its own.
void with_popped_value(Runtime& runtime, FunctionRef<void(lua_State*)> use) {
    if (lua_gettop(runtime.main()) == 0) throw std::logic_error{"`set_global` needs a value on Lua's stack"};
    runtime.set(runtime.main(), Slot::Handover);
    runtime.protect([&](lua_State* lua) {
        runtime.push(lua, Slot::Handover);
        use(lua);
    });
}

class Registrar final : public LuaFunctions {
public:
    Registrar(Runtime& runtime, const ScriptExtension& owner)
        : runtime_(&runtime), owner_(&owner), api_(owner.name()) {}

    lua_State* state() override { return runtime_->main(); }

    void set_global(std::string_view name) override {
        const bool wins = runtime_->bindings().admit(*owner_, name);
        with_popped_value(*runtime_, [&](lua_State* lua) {
            if (wins) share(lua, name);
        });
    }

    void raw_function(std::string_view name, lua_CFunction raw) override {
        if (!runtime_->bindings().admit(*owner_, name)) return;
        runtime_->protect([&](lua_State* lua) {
            lua_pushcfunction(lua, raw);
            lua_pushcclosure(lua, call_raw_function, 1);
            share(lua, name);
        });
    }

    void share_typed_functions() {
        OverloadsByName functions;
        for (const ScriptApi::Function& typed : api_.functions()) {
            if (!runtime_->bindings().admit(*owner_, typed->name)) continue;
            Overloads& overloads = functions[typed->name];
            for (ScriptApi::Function& form : script::other_forms_of(typed)) overloads.add(std::move(form));
            overloads.add(typed);
        }
        share_functions(*runtime_, std::move(functions));
    }

private:
    ScriptApi& api() override { return api_; }

    Runtime* runtime_;
    const ScriptExtension* owner_;
    ScriptApi api_;
};

class InstanceScope final : public LuaScope {
public:
    explicit InstanceScope(Runtime& runtime) : runtime_(&runtime) {}
    ~InstanceScope() {
        if (is_raw_) make_global_table(Slot::Shared);
    }
    InstanceScope(const InstanceScope&) = delete;
    InstanceScope& operator=(const InstanceScope&) = delete;

    void set(std::string_view name, const ScriptValue& value) override {
        runtime_->protect([&](lua_State* lua) {
            push_value(lua, value);
            set_transient(lua, name);
        });
    }

    lua_State* state() override {
        is_raw_ = true;
        runtime_->has_transients = true;
        make_global_table(Slot::Transient);
        return runtime_->main();
    }

    void set_global(std::string_view name) override {
        with_popped_value(*runtime_, [&](lua_State* lua) { set_transient(lua, name); });
    }

private:
    void make_global_table(Slot slot) const {
        runtime_->push(runtime_->main(), slot);
        lua_rawseti(runtime_->main(), LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    }

    Runtime* runtime_;
    bool is_raw_ = false;
};

/// An extension may both throw and make Lua raise.
void run_extension(Runtime& runtime, FunctionRef<void()> work) {
    runtime.protect([&](lua_State* lua) { guarded(lua, work); });
}

} // namespace

void add_extensions(Runtime& runtime) {
    const ScriptBindings& bindings = runtime.bindings();
    runtime.protect([&](lua_State* lua) {
        for (const ScriptApi::Function& global : bindings.globals()) add_context_global(lua, *global);
    });
    OverloadsByName functions;
    for (const ScriptApi::Function& function : bindings.overloads()) functions[function->name].add(function);
    share_functions(runtime, std::move(functions));

    for (const ScriptExtensions::Entry& entry : bindings.extensions()) {
        Registrar registrar{runtime, *entry.extension};
        run_extension(runtime, [&] { entry.extension->register_lua_functions(registrar); });
        registrar.share_typed_functions();
    }
}

bool sets_up_scopes(const ScriptBindings& bindings) {
    return std::ranges::any_of(bindings.extensions(), &ScriptExtensions::Entry::sets_up_lua);
}

void set_up_scope(Runtime& runtime, const ExtensionData& data) {
    InstanceScope scope{runtime};
    run_extension(runtime, [&] {
        for (const ScriptExtensions::Entry& entry : runtime.bindings().extensions()) {
            if (entry.sets_up_lua) entry.extension->setup_lua_context(scope, data);
        }
    });
}

} // namespace lua
} // namespace troupe
