#pragma once

// Lua is built as C, so its errors are long jumps, which skip destructors; and no exception may pass through it. Each
// function in this room therefore keeps to one side:
//
// - On the *Lua side* it may raise. It owns nothing that has a destructor, and never throws. Whatever takes a
//   `lua_State*` is on this side, unless it says otherwise.
// - On the *C++ side* it may throw, and uses only those of Lua's functions that never raise.
//
// `guarded` and `Runtime::protect` are the only ways across.

#include "troupe/backends/lua/meter.hpp"
#include "troupe/backends/lua/version.hpp"
#include "troupe/script/script_backend.hpp"

#include <lua.hpp>

#include <array>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::lua {

/// The values that a runtime keeps in the registry.
enum class Slot : std::uint8_t {
    /// The standard globals as Lua made them, which no script can reach.
    Stock,
    /// The globals that all instances see, behind their own.
    Shared,
    EnvironmentMetatable,
    /// That of the instance which is running; and after its top level, the closure over its locals, or false.
    Environment,
    Locals,
    /// The names of the hooks, by `number_of_name`.
    HookNames,
    /// The names that an environment treats specially. Under that of a context global is its declaration; under that
    /// of a hook, that name's bit; and under `_G`, true.
    Watched,
    /// Globals that last for one hook call; and those among them that had to be put in the environment itself.
    Transient,
    Planted,
    /// From an environment to what else its instance owns.
    Belongings,
    Vec3Metatable,
    /// From each read-only view to the table that it shows.
    Views,
    /// From a table to its keys in order, while `next` walks it.
    Traversals,
    /// A value on its way into `protect`.
    Handover,
    /// The function that carries variables over to a new version.
    Migration,
};

/// Why something failed, without its place.
struct Failure {
    std::string code;
    std::string message;
    std::string hint;
    bool is_limit = false;
};

struct CallError {
    Diagnostic diagnostic;
    bool passed_limit = false;
};

/// The hook call that is in progress.
struct Call {
    WorldContext* context = nullptr;
    /// The code that it began in.
    Version* version = nullptr;
    /// It was suspended before the last reload.
    bool is_stale = false;
    bool is_top_level = false;
    /// Where it is, if that is a place in which it cannot wait: "at the top level".
    const char* no_waiting = nullptr;
    /// The thread that the host resumed, and the one that last called a binding, which may be a script's coroutine.
    lua_State* thread = nullptr;
    lua_State* caller = nullptr;
    double wait_seconds = 0;
};

/// The Lua state of one script file, which its versions share for as long as their variables are kept.
class Runtime final : public CallSite {
public:
    /// `limits` must outlive it. The state starts with no libraries.
    Runtime(const Limits& limits, std::shared_ptr<const ScriptBindings> bindings);
    ~Runtime();
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;

    [[nodiscard]] static Runtime& of(lua_State* lua) { return **static_cast<Runtime**>(lua_getextraspace(lua)); }

    /// No script runs on it.
    [[nodiscard]] lua_State* main() const { return main_; }
    [[nodiscard]] const Limits& limits() const { return *limits_; }
    [[nodiscard]] const ScriptBindings& bindings() const { return *bindings_; }

    /// Neither raises. `set` pops the value.
    int push(lua_State* lua, Slot slot) const {
        if (slot != Slot::Environment || environment_at_.first == LUA_NOREF) {
            return lua_rawgeti(lua, LUA_REGISTRYINDEX, key_of(slot));
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, environment_at_.first);
        const int type = lua_rawgeti(lua, -1, environment_at_.second);
        lua_replace(lua, -2);
        return type;
    }
    void set(lua_State* lua, Slot slot) {
        if (slot == Slot::Environment) point_at_environment(LUA_NOREF, 0);
        lua_rawseti(lua, LUA_REGISTRYINDEX, key_of(slot));
    }
    /// Says where `Slot::Environment` is to be fetched from, which few calls need: an item of a table in the registry.
    void point_at_environment(int table, lua_Integer item) { environment_at_ = {table, item}; }

    /// Whether any instance may have a function under one of a hook's names.
    [[nodiscard]] bool may_have(ScriptHook hook, int which) const {
        return ((versions.back()->hooks_named | hooks_assigned) & bit_of_name(hook, which)) != 0;
    }

    /// From the C++ side: runs Lua-side `work` on the main thread, with an empty stack and outside the limits.
    /// Throws a `vm::Fault` if it raises.
    void protect(FunctionRef<void(lua_State*)> work);
    /// Keeps an object that Lua points into until the state has closed.
    template <class T>
    T& own(T object) {
        auto held = std::make_shared<T>(std::move(object));
        owned_.push_back(held);
        return *held;
    }

    /// Whether the call has passed a limit. Nothing that a script does can undo that.
    [[nodiscard]] bool is_stopped() const { return stop_.has_value() || meter.breach() != Meter::Breach::None; }
    /// Notes where the limit was passed, if that is the first place to be known, and lets `thread` run no further.
    void halt(lua_State* thread) noexcept;
    [[nodiscard]] static bool is_halted(lua_State* thread) { return lua_gethookcount(thread) == 1; }
    /// Makes a thread's instructions count, from 0.
    static void start_counting(lua_State* thread) {
        lua_sethook(thread, count_instructions, LUA_MASKCOUNT, instructions_per_tick);
    }

    /// In a `catch`: keeps the exception for `raise`.
    void note_exception(lua_State* lua) noexcept;
    /// Raises the limit that was passed, or else what was noted last.
    [[noreturn]] void raise(lua_State* lua);
    /// On the C++ side: describes the error that ended `thread`, and forgets it.
    [[nodiscard]] CallError take_error(lua_State* thread);
    void clear_stop();

    [[nodiscard]] ScriptPlace place() const override;
    void charge(std::uint64_t operations) const override;

    mutable Meter meter;
    Call call;
    /// Whether `Slot::Transient` or `Slot::Planted` holds anything.
    bool has_transients = false;
    /// Oldest first. All are kept, since a variable may hold a function of any of them.
    std::vector<std::unique_ptr<Version>> versions;
    /// The modules whose top levels are running, outermost first.
    std::vector<const Chunk*> loading;
    /// A bit for each name of a hook that some instance has given a value.
    std::uint32_t hooks_assigned = 0;
    /// The thread that the next call will run on, if there is one to spare, and its key in the registry.
    std::pair<lua_State*, int> spare_thread{nullptr, LUA_NOREF};
    /// A result on its way from the C++ side to the stack.
    std::array<ScriptValue, 2> results;
    /// The last name that was not found and the hint for it, since a crowd mostly fails alike.
    std::pair<std::string, std::string> last_hint;

private:
    static constexpr std::size_t slot_count = std::to_underlying(Slot::Migration) + 1;

    static void count_instructions(lua_State* lua, lua_Debug* event);
    [[nodiscard]] int key_of(Slot slot) const { return keys_[std::to_underlying(slot)]; }
    [[nodiscard]] Failure breach() const;

    const Limits* limits_;
    std::shared_ptr<const ScriptBindings> bindings_;
    std::vector<std::shared_ptr<void>> owned_;
    lua_State* main_ = nullptr;
    std::array<int, slot_count> keys_{};
    std::pair<int, lua_Integer> environment_at_{LUA_NOREF, 0};
    /// The last error of a binding that a script may catch. Lua carries only its text.
    Failure raised_;
    std::optional<Diagnostic> stop_;
};

/// From the Lua side: runs C++-side `work`, and raises what it throws once its objects are gone.
template <class Work>
void guarded(lua_State* lua, const Work& work) {
    Runtime& runtime = Runtime::of(lua);
    if (!runtime.is_stopped()) [[likely]] {
        runtime.call.caller = lua;
        try {
            work();
            return;
        } catch (...) {
            runtime.note_exception(lua);
        }
    }
    runtime.raise(lua);
}

/// On the C++ side: throws a `vm::Fault`.
[[noreturn]] void throw_error(const char* code, std::string message);

/// Raises an error that a script may catch.
template <class... Args>
    requires(std::is_trivially_destructible_v<Args> && ...)
[[noreturn]] void refuse(lua_State* lua, const char* code, std::format_string<const Args&...> text,
                         const Args&... args) {
    guarded(lua, [&] { throw_error(code, std::format(text, args...)); });
    std::unreachable();
}

inline void charge(lua_State* lua, std::uint64_t operations) {
    Runtime& runtime = Runtime::of(lua);
    if (!runtime.meter.charge(operations)) runtime.raise(lua);
}

/// For whatever catches errors: a limit goes on up.
inline void pass_on_limit(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    if (runtime.is_stopped()) runtime.raise(lua);
}

/// On either side, for a value that is known to be a string.
[[nodiscard]] inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

} // namespace troupe::lua
