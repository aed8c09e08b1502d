#include "troupe/backends/lua/library/ordered_keys.hpp"

#include "troupe/backends/lua/library/library.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace troupe::lua {
namespace {

/// A key as it is compared. The value that it was read from must be kept alive.
struct SortKey {
    enum class Rank : std::uint8_t { Number, String, Bool, Entity, Other };

    Rank rank = Rank::Other;
    bool is_float = false;
    /// Its place in the list that keeps it alive.
    std::uint32_t source = 0;
    /// The number, the length of the string, or the address.
    std::uint64_t bits = 0;
    const char* text = nullptr;
};

SortKey sort_key_at(lua_State* lua, int index) {
    using Rank = SortKey::Rank;
    switch (const int type = lua_type(lua, index)) {
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index) != 0) {
            return {.rank = Rank::Number, .bits = static_cast<std::uint64_t>(lua_tointeger(lua, index))};
        }
        return {.rank = Rank::Number, .is_float = true, .bits = std::bit_cast<std::uint64_t>(lua_tonumber(lua, index))};
    case LUA_TSTRING: {
        const std::string_view text = text_at(lua, index);
        return {.rank = Rank::String, .bits = text.size(), .text = text.data()};
    }
    case LUA_TBOOLEAN: return {.rank = Rank::Bool, .bits = lua_toboolean(lua, index) != 0 ? 1U : 0U};
    default:
        return {.rank = type == LUA_TLIGHTUSERDATA ? Rank::Entity : Rank::Other,
                .bits = std::bit_cast<std::uint64_t>(lua_topointer(lua, index))};
    }
}

bool goes_before(const SortKey& left, const SortKey& right) {
    if (left.rank != right.rank) return left.rank < right.rank;
    if (left.rank == SortKey::Rank::String) {
        return std::string_view{left.text, left.bits} < std::string_view{right.text, right.bits};
    }
    if (left.rank != SortKey::Rank::Number) return left.bits < right.bits;
    const auto whole = [](const SortKey& key) { return static_cast<std::int64_t>(key.bits); };
    if (!left.is_float && !right.is_float) return whole(left) < whole(right);
    // A float that is a key has a fraction, or lies outside the integers; only the largest of those rounds to one.
    const auto number = [&](const SortKey& key) {
        return key.is_float ? std::bit_cast<double>(key.bits) : static_cast<double>(whole(key));
    };
    return number(left) != number(right) ? number(left) < number(right) : !left.is_float && number(left) >= 0x1p63;
}

/// Pushes the key at or after `position` in the list `keys` that the table still has, and its value. Returns its place,
/// or 0 with nothing pushed.
lua_Integer push_entry_from(lua_State* lua, int table, int keys, lua_Integer position) {
    for (; lua_rawgeti(lua, keys, position) != LUA_TNIL; ++position) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return position;
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    return 0;
}

/// The place in `keys` of the first that goes after the key at index 2.
lua_Integer place_after(lua_State* lua, int keys) {
    const SortKey key = sort_key_at(lua, 2);
    lua_Integer low = 1;
    for (auto high = static_cast<lua_Integer>(lua_rawlen(lua, keys)) + 1; low < high;) {
        const lua_Integer middle = (low + high) / 2;
        lua_rawgeti(lua, keys, middle);
        const bool is_after = goes_before(key, sort_key_at(lua, -1));
        lua_pop(lua, 1);
        (is_after ? high : low) = is_after ? middle : middle + 1;
    }
    return low;
}

bool is_key_at(lua_State* lua, int keys, lua_Integer position) {
    if (position < 1) return false;
    lua_rawgeti(lua, keys, position);
    const bool is_same = lua_rawequal(lua, -1, 2) != 0;
    lua_pop(lua, 1);
    return is_same;
}

/// Its upvalues are the table, its keys, and the place of the one that it gave last.
int step_through_keys(lua_State* lua) {
    constexpr int keys = lua_upvalueindex(2);
    const lua_Integer last = lua_tointeger(lua, lua_upvalueindex(3));
    lua_Integer position = 1;
    if (!lua_isnoneornil(lua, 2)) position = is_key_at(lua, keys, last) ? last + 1 : place_after(lua, keys);
    position = push_entry_from(lua, lua_upvalueindex(1), keys, position);
    if (position == 0) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, position);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

/// Needs no list, so a test for an empty table makes no garbage.
int give_first_entry(lua_State* lua) {
    std::size_t count = 0;
    SortKey least;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        const SortKey key = sort_key_at(lua, -2);
        if (count++ != 0 && !goes_before(key, least)) continue;
        least = key;
        lua_copy(lua, -2, 2);
    }
    charge(lua, count / 4);
    lua_settop(lua, 2);
    if (count == 0) return 1;
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

lua_Integer integer_under(lua_State* lua, int table, lua_Integer key) {
    lua_rawgeti(lua, table, key);
    const lua_Integer value = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return value;
}

} // namespace

lua_Integer push_ordered_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, 6, nullptr);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) ++count;
    const auto size = static_cast<std::size_t>(count);
    charge(lua, 1 + (size * static_cast<std::size_t>(std::bit_width(size)) / items_per_operation));

    lua_createtable(lua, static_cast<int>(count), 0);
    const int list = lua_gettop(lua);
    constexpr std::size_t few = 32;
    alignas(SortKey) std::array<std::byte, few * sizeof(SortKey)> nearby;
    auto* keys = static_cast<SortKey*>(size <= few ? nearby.data() : lua_newuserdatauv(lua, size * sizeof(SortKey), 0));
    // Allocating may have emptied a weak table.
    std::uint32_t found = 0;
    for (lua_pushnil(lua); found < size && lua_next(lua, table) != 0; ++found) {
        lua_pop(lua, 1);
        std::construct_at(keys + found, sort_key_at(lua, -1))->source = found;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, list, found + 1);
    }
    const std::span order{keys, found};
    if (!std::ranges::is_sorted(order, goes_before)) {
        std::ranges::sort(order, goes_before);
        // Follows each cycle of the permutation, with its first key held on the stack.
        for (std::uint32_t start = 0; start < found; ++start) {
            lua_rawgeti(lua, list, start + 1);
            std::uint32_t at = start;
            for (; order[at].source != start; at = std::exchange(order[at].source, at)) {
                lua_rawgeti(lua, list, order[at].source + 1);
                lua_rawseti(lua, list, at + 1);
            }
            order[at].source = at;
            lua_rawseti(lua, list, at + 1);
        }
    }
    lua_settop(lua, list);
    return found;
}

/// Keeps the keys of a table while it is being walked, with the places of the last two that it gave under 0 and -1: a
/// loop may look one key ahead. Any other key starts a new walk, which sees keys that have been added since.
int ordered_next(lua_State* lua) {
    constexpr int walks = 3;
    constexpr int keys = 4;
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (push_viewed(lua, 1)) lua_replace(lua, 1);
    if (lua_type(lua, 2) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, 2))) luaL_argerror(lua, 2, "invalid key");
    Runtime::of(lua).push(lua, Slot::Traversals);
    const auto remember = [lua](int value) {
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, value);
        lua_rawset(lua, walks);
    };
    if (lua_isnil(lua, 2)) {
        remember(2);
        return give_first_entry(lua);
    }

    lua_pushvalue(lua, 1);
    lua_Integer from = 0;
    if (lua_rawget(lua, walks) != LUA_TNIL) {
        from = integer_under(lua, keys, 0);
        if (!is_key_at(lua, keys, from)) from = integer_under(lua, keys, -1);
        if (!is_key_at(lua, keys, from)) from = 0;
    }
    if (from == 0) {
        push_ordered_keys(lua, 1);
        lua_replace(lua, keys);
        remember(keys);
        from = place_after(lua, keys) - 1;
    }
    const lua_Integer position = push_entry_from(lua, 1, keys, from + 1);
    if (position == 0) {
        lua_pushnil(lua);
        remember(lua_gettop(lua));
        return 1;
    }
    lua_pushinteger(lua, position);
    lua_rawseti(lua, keys, 0);
    lua_pushinteger(lua, from);
    lua_rawseti(lua, keys, -1);
    return 2;
}

int ordered_pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, [](lua_State* /*state*/, int /*status*/, lua_KContext /*context*/) { return 3; });
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!push_viewed(lua, 1)) lua_pushvalue(lua, 1);
    push_ordered_keys(lua, 2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step_through_keys, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

} // namespace troupe::lua
