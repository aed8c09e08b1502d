#pragma once

#include "troupe/backends/lua/calls.hpp"
#include "troupe/script/named_calls.hpp"

#include <map>

namespace troupe::lua {

/// Up to 128 instances. Each is an environment and a closure over its top-level locals, in one table of the registry.
class LuaGroup final : public ScriptGroup, public script::NamedCalls {
public:
    explicit LuaGroup(std::shared_ptr<Runtime> runtime);
    ~LuaGroup() override;
    LuaGroup(const LuaGroup&) = delete;
    LuaGroup& operator=(const LuaGroup&) = delete;

    std::size_t run(ScriptHook hook, GroupRun& run) override;
    void release(std::size_t row) override;
    void drop_waits(std::size_t row) override;
    void set_prop(std::size_t row, std::size_t prop, const ScriptValue& value) override;
    /// The next program shares the runtime, so there is nothing to move.
    void switch_to(ScriptProgram& /*program*/) override {}
    void visit_variables(std::size_t row, ron::Visitor& visitor) const override;
    [[nodiscard]] std::uint64_t hash_variables(std::size_t row) const override;

    [[nodiscard]] std::vector<script::NamedFunction> functions(std::size_t row) const override;
    void call(std::string_view name, GroupRun& run) override;
    void note_time_passed() override;

private:
    /// A call that `wait` has suspended, and the registry's key for its thread.
    struct Wait {
        lua_State* thread = nullptr;
        int key = LUA_NOREF;
        Version* version = nullptr;
    };

    /// Opens a call for the row and has `work` close it, unless that throws. False if the script has been stopped.
    template <class Work>
    bool call_row(GroupRun& run, std::size_t row, const Work& work);
    void start(GroupRun& run, std::size_t row, WorldContext& context);
    void carry_over(GroupRun& run, std::size_t row, WorldContext& context);
    void go_on(GroupRun& run, std::size_t row, WorldContext& context);
    void call_hook(ScriptHook hook, GroupRun& run);
    /// Closes a call that has run on `thread`. `key` is that of a thread which is not the spare one.
    void finish(GroupRun& run, std::size_t row, Outcome outcome, lua_State* thread, int key);
    void suspend(GroupRun& run, std::size_t row, const Wait& wait);

    /// Makes the row the running instance; false if it has not started. `store` goes the other way.
    [[nodiscard]] bool select(std::size_t row) const;
    void store(std::size_t row, Slot slot);

    std::shared_ptr<Runtime> runtime_;
    int table_ = LUA_NOREF;
    bool sets_up_scopes_;
    /// For each row, the number of the version whose top level it last ran.
    std::array<std::uint32_t, script_group_size> versions_{};
    /// By row and token.
    std::map<std::pair<std::size_t, std::int64_t>, Wait> waits_;
    std::int64_t last_token_ = 0;
};

} // namespace troupe::lua
