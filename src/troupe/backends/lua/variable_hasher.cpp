#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/library/ordered_keys.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/backends/lua/variables.hpp"
#include "troupe/script/hash.hpp"

namespace troupe::lua {
namespace {

using script::mix;

/// A longer string is hashed once, however often it is met.
constexpr std::size_t longest_inline_text = 256;

/// On the Lua side. An object counts as its number in the order of discovery, and its content is added when its turn
/// comes; so cycles and deep chains need no recursion.
class Hasher {
public:
    /// Pushes two tables: from objects to their numbers, and back.
    explicit Hasher(lua_State* lua) : lua_(lua), numbers_(lua_gettop(lua) + 1) {
        lua_createtable(lua, 0, 8);
        lua_createtable(lua, 8, 0);
    }

    /// Adds the value on top of the stack, and pops it.
    void absorb() {
        const int type = lua_type(lua_, -1);
        const std::uint64_t word = word_for(type);
        sum_ = mix(mix(sum_, static_cast<std::uint64_t>(lua_isinteger(lua_, -1) != 0 ? LUA_NUMTYPES : type)), word);
        lua_pop(lua_, 1);
    }

    std::uint64_t finish() {
        for (lua_Integer number = 1; number <= count_; ++number) {
            const int object = lua_gettop(lua_) + 1;
            switch (lua_rawgeti(lua_, numbers_ + 1, number)) {
            case LUA_TTABLE: absorb_table(object); break;
            case LUA_TFUNCTION: absorb_function(object); break;
            case LUA_TTHREAD: absorb_coroutine(lua_tothread(lua_, object)); break;
            case LUA_TSTRING: sum_ = mix(sum_, text_at(lua_, object)); break;
            default: break;
            }
            lua_settop(lua_, object - 1);
        }
        return sum_;
    }

private:
    std::uint64_t word_for(int type) {
        switch (type) {
        case LUA_TNIL: return 0;
        case LUA_TBOOLEAN: return lua_toboolean(lua_, -1) != 0 ? 1 : 0;
        case LUA_TLIGHTUSERDATA: return entity_at(lua_, -1).id;
        case LUA_TNUMBER: {
            if (lua_isinteger(lua_, -1) != 0) return static_cast<std::uint64_t>(lua_tointeger(lua_, -1));
            return script::word_of(lua_tonumber(lua_, -1));
        }
        case LUA_TSTRING:
            if (lua_rawlen(lua_, -1) <= longest_inline_text) return mix(0, text_at(lua_, -1));
            [[fallthrough]];
        default: return static_cast<std::uint64_t>(number_of_top());
        }
    }

    lua_Integer number_of_top() {
        lua_pushvalue(lua_, -1);
        lua_rawget(lua_, numbers_);
        const lua_Integer known = lua_tointeger(lua_, -1);
        lua_pop(lua_, 1);
        if (known != 0) return known;
        lua_pushvalue(lua_, -1);
        lua_pushinteger(lua_, ++count_);
        lua_rawset(lua_, numbers_);
        lua_pushvalue(lua_, -1);
        lua_rawseti(lua_, numbers_ + 1, count_);
        return count_;
    }

    /// Keys that are objects have no repeatable order, so only their number counts.
    void absorb_table(int table) {
        if (push_viewed(lua_, table)) return;
        const lua_Integer count = push_ordered_keys(lua_, table);
        sum_ = mix(sum_, static_cast<std::uint64_t>(count));
        for (lua_Integer place = 1; is_orderly_type(lua_rawgeti(lua_, table + 1, place)); ++place) {
            lua_pushvalue(lua_, -1);
            absorb();
            lua_rawget(lua_, table);
            absorb();
        }
        if (lua_getmetatable(lua_, table) == 0) return;
        for (const Slot slot : {Slot::EnvironmentMetatable, Slot::Vec3Metatable}) {
            Runtime::of(lua_).push(lua_, slot);
            if (lua_rawequal(lua_, -1, -2) != 0) {
                sum_ = mix(sum_, std::to_underlying(slot));
                return;
            }
            lua_pop(lua_, 1);
        }
        absorb();
    }

    /// The upvalues of a binding are addresses, and only those of `coroutine.wrap` are a script's state.
    void absorb_function(int function) {
        if (lua_iscfunction(lua_, function) != 0) {
            if (lua_getupvalue(lua_, function, 1) != nullptr && lua_isthread(lua_, -1)) absorb();
            return;
        }
        for (int index = 1; lua_getupvalue(lua_, function, index) != nullptr; ++index) absorb();
    }

    /// Where it stands, and its named locals.
    void absorb_coroutine(lua_State* coroutine) {
        constexpr int deepest_level = 200;
        if (coroutine == lua_) return;
        sum_ = mix(sum_, static_cast<std::uint64_t>(lua_status(coroutine)));
        if (lua_status(coroutine) != LUA_YIELD || lua_checkstack(coroutine, 1) == 0) return;
        lua_Debug frame{};
        for (int level = 0; level < deepest_level && lua_getstack(coroutine, level, &frame) != 0; ++level) {
            lua_getinfo(coroutine, "l", &frame);
            sum_ = mix(sum_, static_cast<std::uint64_t>(frame.currentline));
            for (int index = 1; const char* name = lua_getlocal(coroutine, &frame, index); ++index) {
                lua_xmove(coroutine, lua_, 1);
                if (name[0] == '(') {
                    lua_pop(lua_, 1);
                } else {
                    absorb();
                }
            }
        }
    }

    lua_State* lua_;
    int numbers_;
    lua_Integer count_ = 0;
    std::uint64_t sum_ = 0;
};

} // namespace

std::uint64_t hash_variables(Runtime& runtime) {
    std::uint64_t hash = 0;
    runtime.protect([&](lua_State* lua) {
        Hasher hasher{lua};
        for (const Slot slot : {Slot::Environment, Slot::Locals}) {
            runtime.push(lua, slot);
            hasher.absorb();
        }
        // A module's state counts even if no variable holds the module.
        runtime.push(lua, Slot::Belongings);
        runtime.push(lua, Slot::Environment);
        if (lua_rawget(lua, -2) == LUA_TTABLE && lua_getfield(lua, -1, "modules") == LUA_TTABLE) hasher.absorb();
        hash = hasher.finish();
    });
    return hash;
}

} // namespace troupe::lua
