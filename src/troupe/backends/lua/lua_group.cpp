#include "troupe/backends/lua/lua_group.hpp"

#include "troupe/backends/lua/environment.hpp"
#include "troupe/backends/lua/extensions.hpp"
#include "troupe/backends/lua/migration.hpp"
#include "troupe/backends/lua/named_functions.hpp"
#include "troupe/backends/lua/top_level.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/backends/lua/variables.hpp"

#include <new>

namespace troupe::lua {
namespace {

/// In the group's table, which has room for all from the start, so that storing never allocates.
lua_Integer key_in_group(std::size_t row, Slot slot) {
    return static_cast<lua_Integer>(2 * row) + (slot == Slot::Environment ? 1 : 2);
}

void close_call(GroupRun& run, Outcome outcome) {
    if (outcome) return run.end_call();
    run.fail_call(std::move(outcome.error().diagnostic), outcome.error().passed_limit);
}

/// Returns their number.
int push_arguments(Runtime& runtime, lua_State* thread, std::span<const ScriptValue> arguments) {
    if (arguments.empty()) return 0;
    runtime.protect([&](lua_State* lua) {
        for (const ScriptValue& argument : arguments) push_value(lua, argument);
        lua_xmove(lua, thread, lua_gettop(lua));
    });
    return static_cast<int>(arguments.size());
}

/// Leaves the runtime as it is between runs.
class RunScope {
public:
    explicit RunScope(Runtime& runtime) : runtime_(&runtime), top_(lua_gettop(runtime.main())) {}
    ~RunScope() {
        runtime_->call = {};
        runtime_->point_at_environment(LUA_NOREF, 0);
        lua_settop(runtime_->main(), top_);
    }
    RunScope(const RunScope&) = delete;
    RunScope& operator=(const RunScope&) = delete;

private:
    Runtime* runtime_;
    int top_;
};

} // namespace

LuaGroup::LuaGroup(std::shared_ptr<Runtime> runtime)
    : runtime_(std::move(runtime)), sets_up_scopes_(sets_up_scopes(runtime_->bindings())) {
    runtime_->protect([this](lua_State* lua) {
        lua_createtable(lua, 2 * script_group_size, 0);
        table_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    });
}

LuaGroup::~LuaGroup() {
    for (const auto& [name, wait] : waits_) luaL_unref(runtime_->main(), LUA_REGISTRYINDEX, wait.key);
    luaL_unref(runtime_->main(), LUA_REGISTRYINDEX, table_);
}

template <class Work>
bool LuaGroup::call_row(GroupRun& run, std::size_t row, const Work& work) {
    WorldContext* context = run.begin_call(row, *runtime_);
    if (context == nullptr) return false;
    try {
        work(*context);
    } catch (...) {
        if (lua_State* spare = runtime_->spare_thread.first) recycle(*runtime_, spare);
        clear_transients(*runtime_);
        close_call(run, std::unexpected{error_of_host(*runtime_)});
    }
    return true;
}

std::size_t LuaGroup::run(ScriptHook hook, GroupRun& run) {
    const RunScope scope{*runtime_};
    if (hook >= ScriptHook::Init) {
        call_hook(hook, run);
        return 0;
    }
    const auto step = hook == ScriptHook::TopLevel  ? &LuaGroup::start
                      : hook == ScriptHook::Migrate ? &LuaGroup::carry_over
                                                    : &LuaGroup::go_on;
    for (std::size_t row = 0; row < script_group_size; ++row) {
        if (run.rows()[row] == 0) continue;
        if (!call_row(run, row, [&](WorldContext& context) { (this->*step)(run, row, context); })) break;
    }
    return 0;
}

void LuaGroup::start(GroupRun& run, std::size_t row, WorldContext& context) {
    Version& version = *runtime_->versions.back();
    Outcome outcome = run_top_level(*runtime_, version, context, run, row);
    store(row, Slot::Environment);
    store(row, Slot::Locals);
    versions_[row] = static_cast<std::uint32_t>(version.number);
    close_call(run, std::move(outcome));
}

void LuaGroup::carry_over(GroupRun& run, std::size_t row, WorldContext& context) {
    if (!select(row)) return start(run, row, context);
    Outcome outcome = migrate(*runtime_, *runtime_->versions[versions_[row]], context, run, row);
    if (outcome) {
        store(row, Slot::Locals);
        versions_[row] = static_cast<std::uint32_t>(runtime_->versions.back()->number);
    }
    close_call(run, std::move(outcome));
}

void LuaGroup::go_on(GroupRun& run, std::size_t row, WorldContext& context) {
    const auto found = waits_.find({row, run.arguments(row).front().as_int().value_or(0)});
    if (found == waits_.end() || !select(row)) return run.end_call();
    const Wait wait = found->second;
    const bool is_stale = wait.version != runtime_->versions.back().get();
    runtime_->call = {.context = &context, .version = wait.version, .is_stale = is_stale};
    if (sets_up_scopes_) set_up_scope(*runtime_, run.extension_data(row));
    waits_.erase(found);
    finish(run, row, resume(*runtime_, wait.thread, 0), wait.thread, wait.key);
}

void LuaGroup::call_hook(ScriptHook hook, GroupRun& run) {
    Runtime& runtime = *runtime_;
    lua_State* const main = runtime.main();
    // Each row leaves what it looked up on the stack, which is cleared once at the end.
    if (lua_checkstack(main, (3 * script_group_size) + LUA_MINSTACK) == 0) throw std::bad_alloc{};
    const int instances = lua_gettop(main) + 1;
    lua_rawgeti(main, LUA_REGISTRYINDEX, table_);
    runtime.push(main, Slot::HookNames);
    for (const int which : {0, 1}) {
        if (runtime.may_have(hook, which)) lua_rawgeti(main, instances + 1, number_of_name(hook, which));
    }
    const int last_name = lua_gettop(main);
    const auto push_function = [&](std::size_t row) {
        if (lua_rawgeti(main, instances, key_in_group(row, Slot::Environment)) != LUA_TTABLE) return false;
        for (int name = instances + 2, environment = -2; name <= last_name; ++name, --environment) {
            lua_pushvalue(main, name);
            if (lua_rawget(main, environment) == LUA_TFUNCTION) return true;
        }
        return false;
    };

    const bool takes_dt = hook == ScriptHook::Update || hook == ScriptHook::FixedUpdate;
    const double dt = takes_dt ? run.dt() : 0;
    runtime.call = {.version = runtime.versions.back().get(),
                    .no_waiting = hook == ScriptHook::Destroy ? "in `on_destroy`" : nullptr};
    const GroupRows& rows = run.rows();
    for (std::size_t row = 0; row < script_group_size; ++row) {
        if (rows[row] == 0 || !push_function(row)) continue;
        const bool goes_on = call_row(run, row, [&](WorldContext& context) {
            runtime.call.context = &context;
            runtime.point_at_environment(table_, key_in_group(row, Slot::Environment));
            lua_State* thread = runtime.spare_thread.first;
            if (thread == nullptr) thread = spare_thread(runtime);
            lua_xmove(main, thread, 1);
            if (sets_up_scopes_) set_up_scope(runtime, run.extension_data(row));
            if (takes_dt) lua_pushnumber(thread, dt);
            const int arguments = takes_dt ? 1 : push_arguments(runtime, thread, run.arguments(row));
            int results = 0;
            const bool has_returned = run_thread(runtime, thread, arguments, results);
            if (has_returned && results == 0 && !runtime.has_transients) [[likely]]
                return run.end_call();
            finish(run, row, has_returned ? Ending::Returned : outcome_of(runtime, thread), thread, LUA_NOREF);
        });
        if (!goes_on) return;
    }
}

void LuaGroup::finish(GroupRun& run, std::size_t row, Outcome outcome, lua_State* thread, int key) {
    Runtime& runtime = *runtime_;
    clear_transients(runtime);
    if (outcome == Ending::Waiting) [[unlikely]] {
        if (key == LUA_NOREF) key = std::exchange(runtime.spare_thread, {nullptr, LUA_NOREF}).second;
        return suspend(run, row, {thread, key, runtime.call.version});
    }
    recycle(runtime, thread, key);
    close_call(run, std::move(outcome));
}

void LuaGroup::suspend(GroupRun& run, std::size_t row, const Wait& wait) {
    const std::int64_t token = ++last_token_;
    waits_.emplace(std::pair{row, token}, wait);
    if (!run.suspend_call(runtime_->call.wait_seconds, token) && waits_.erase({row, token}) != 0) {
        recycle(*runtime_, wait.thread, wait.key);
    }
}

bool LuaGroup::select(std::size_t row) const {
    lua_State* const main = runtime_->main();
    lua_rawgeti(main, LUA_REGISTRYINDEX, table_);
    const bool has_started = lua_rawgeti(main, -1, key_in_group(row, Slot::Environment)) == LUA_TTABLE;
    if (has_started) {
        runtime_->set(main, Slot::Environment);
        lua_rawgeti(main, -1, key_in_group(row, Slot::Locals));
        runtime_->set(main, Slot::Locals);
    }
    lua_pop(main, has_started ? 1 : 2);
    return has_started;
}

void LuaGroup::store(std::size_t row, Slot slot) {
    lua_State* const main = runtime_->main();
    lua_rawgeti(main, LUA_REGISTRYINDEX, table_);
    runtime_->push(main, slot);
    lua_rawseti(main, -2, key_in_group(row, slot));
    lua_pop(main, 1);
}

void LuaGroup::release(std::size_t row) {
    drop_waits(row);
    for (const Slot slot : {Slot::Environment, Slot::Locals}) {
        lua_pushboolean(runtime_->main(), 0);
        runtime_->set(runtime_->main(), slot);
        store(row, slot);
    }
}

void LuaGroup::drop_waits(std::size_t row) {
    for (auto wait = waits_.lower_bound({row, 0}); wait != waits_.end() && wait->first.first == row;) {
        luaL_unref(runtime_->main(), LUA_REGISTRYINDEX, wait->second.key);
        wait = waits_.erase(wait);
    }
}

void LuaGroup::set_prop(std::size_t row, std::size_t prop, const ScriptValue& value) {
    if (!select(row)) return;
    const std::string_view name = runtime_->versions.back()->props.at(prop).name;
    runtime_->protect([&](lua_State* lua) {
        runtime_->push(lua, Slot::Environment);
        set_variable(lua, name, value);
    });
}

void LuaGroup::visit_variables(std::size_t row, ron::Visitor& visitor) const {
    if (select(row)) lua::visit_variables(*runtime_, runtime_->versions[versions_[row]]->declared, visitor);
}

std::uint64_t LuaGroup::hash_variables(std::size_t row) const {
    return select(row) ? lua::hash_variables(*runtime_) : 0;
}

std::vector<script::NamedFunction> LuaGroup::functions(std::size_t row) const {
    return select(row) ? named_functions(*runtime_) : std::vector<script::NamedFunction>{};
}

void LuaGroup::call(std::string_view name, GroupRun& run) {
    Runtime& runtime = *runtime_;
    const RunScope scope{runtime};
    for (std::size_t row = 0; row < script_group_size; ++row) {
        if (run.rows()[row] == 0 || !select(row)) continue;
        const bool goes_on = call_row(run, row, [&](WorldContext& context) {
            runtime.call = {.context = &context, .version = runtime.versions.back().get(), .no_waiting = "here"};
            if (sets_up_scopes_) set_up_scope(runtime, run.extension_data(row));
            lua_State* const thread = spare_thread(runtime);
            push_named_function(runtime, thread, name);
            finish(run, row, resume(runtime, thread, 0), thread, LUA_NOREF);
        });
        if (!goes_on) return;
    }
}

// The globals that the call has built are out of date, and the time that the frames took is not the script's.
void LuaGroup::note_time_passed() {
    clear_transients(*runtime_);
    runtime_->meter.begin_call();
}

} // namespace troupe::lua
