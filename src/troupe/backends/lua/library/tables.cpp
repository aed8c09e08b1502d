#include "troupe/backends/lua/library/library.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace troupe::lua {
namespace {

/// As an unsigned difference, which cannot overflow.
std::uint64_t gap_between(lua_Integer first, lua_Integer last) {
    return static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
}

lua_Integer length_of_table(lua_State* lua) {
    if (!lua_isuserdata(lua, 1)) luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/// Copies the items from `first` to `last` of one table to those from `to` of another or the same.
void copy_items(lua_State* lua, int source, lua_Integer first, lua_Integer last, int target, lua_Integer to) {
    if (last < first) return;
    charge(lua, gap_between(first, last) / items_per_operation);
    luaL_argcheck(lua, gap_between(first, last) < LUA_MAXINTEGER, 3, "too many elements to move");
    const lua_Integer highest = last - first;
    luaL_argcheck(lua, to <= LUA_MAXINTEGER - highest, 4, "destination wrap around");
    const bool is_backwards = to > first && to <= last && lua_rawequal(lua, source, target) != 0;
    for (lua_Integer step = 0; step <= highest; ++step) {
        const lua_Integer offset = is_backwards ? highest - step : step;
        lua_geti(lua, source, first + offset);
        lua_seti(lua, target, to + offset);
    }
}

int table_insert(lua_State* lua) {
    const lua_Integer length = length_of_table(lua);
    luaL_argcheck(lua, length < LUA_MAXINTEGER, 1, "too long");
    lua_Integer position = length + 1;
    if (lua_gettop(lua) == 3) {
        position = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, position >= 1 && position <= length + 1, 2, "position out of bounds");
        copy_items(lua, 1, position, length, 1, position + (position <= length ? 1 : 0));
    } else if (lua_gettop(lua) != 2) {
        refuse(lua, "FunctionNotFound", "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, position);
    return 0;
}

int table_remove(lua_State* lua) {
    const lua_Integer length = length_of_table(lua);
    const lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position - 1 <= length), 2, "position out of bounds");
    lua_geti(lua, 1, position);
    if (position < length) copy_items(lua, 1, position + 1, length, 1, position);
    lua_pushnil(lua);
    lua_seti(lua, 1, std::max(position, length));
    return 1;
}

int table_move(lua_State* lua) {
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    const lua_Integer first = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    copy_items(lua, 1, first, last, target, luaL_checkinteger(lua, 4));
    lua_pushvalue(lua, target);
    return 1;
}

/// Settles the range, so that Lua's own function joins only what has been paid for.
int table_concat(lua_State* lua) {
    const lua_Integer length = length_of_table(lua);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer last = luaL_optinteger(lua, 4, length);
    if (first < last) charge(lua, gap_between(first, last) / items_per_operation);
    lua_settop(lua, 3);
    lua_pushinteger(lua, last);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Whether one of the items in the table at index 3 goes before another.
bool sorts_before(lua_State* lua, std::uint32_t left, std::uint32_t right) {
    const bool has_order = !lua_isnil(lua, 2);
    if (has_order) lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, left);
    lua_rawgeti(lua, 3, right);
    if (has_order) lua_call(lua, 2, 1);
    const bool is_before = (has_order ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT)) != 0;
    lua_pop(lua, has_order ? 1 : 2);
    return is_before;
}

/// A stable merge sort: Lua's picks its pivots by the clock, which shows in the order of equal items. The standard
/// algorithms will not do, as a comparison may raise, and need not be an order at all.
int table_sort(lua_State* lua) {
    const lua_Integer length = length_of_table(lua);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (length < 2) return 0;
    const auto count = static_cast<std::size_t>(length);
    charge(lua, count / items_per_operation);
    luaL_argcheck(lua, length < std::numeric_limits<int>::max(), 1, "array too big");
    lua_settop(lua, 2);
    lua_createtable(lua, static_cast<int>(length), 0);
    for (lua_Integer key = 1; key <= length; ++key) {
        lua_geti(lua, 1, key);
        lua_rawseti(lua, 3, key);
    }
    auto* order = static_cast<std::uint32_t*>(lua_newuserdatauv(lua, 2 * count * sizeof(std::uint32_t), 0));
    std::uint32_t* merged = order + count;
    std::iota(order, merged, 1U);

    for (std::size_t width = 1; width < count; width *= 2, std::swap(order, merged)) {
        charge(lua, count / 4);
        for (std::size_t begin = 0; begin < count; begin += 2 * width) {
            const std::size_t middle = std::min(begin + width, count);
            const std::size_t end = std::min(middle + width, count);
            for (std::size_t left = begin, right = middle, out = begin; out < end; ++out) {
                const bool takes_right =
                    left == middle || (right < end && sorts_before(lua, order[right], order[left]));
                merged[out] = order[takes_right ? right++ : left++];
            }
        }
    }
    for (lua_Integer key = 1; key <= length; ++key) {
        lua_rawgeti(lua, 3, order[key - 1]);
        lua_seti(lua, 1, key);
    }
    return 0;
}

} // namespace

void adapt_tables(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>({{"insert", table_insert},
                                                               {"move", table_move},
                                                               {"remove", table_remove},
                                                               {"sort", table_sort},
                                                               {nullptr, nullptr}});
    luaL_setfuncs(lua, functions.data(), 0);
    lua_getfield(lua, -1, "concat");
    lua_pushcclosure(lua, table_concat, 1);
    lua_setfield(lua, -2, "concat");
    charge_for(lua, "unpack", false);
}

} // namespace troupe::lua
