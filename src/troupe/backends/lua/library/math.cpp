#include "troupe/backends/lua/library/library.hpp"
#include "troupe/base/trig.hpp"

#include <bit>
#include <cmath>

namespace troupe::lua {
namespace {

std::uint64_t next_random_bits(lua_State* lua) {
    WorldContext& context = context_in(lua);
    std::uint64_t bits = 0;
    guarded(lua, [&] { bits = context.random_bits(); });
    return bits;
}

int math_random(lua_State* lua) {
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, EntityContext::unit_interval(next_random_bits(lua)));
        return 1;
    }
    luaL_argcheck(lua, count <= 2, 3, "at most two bounds are taken");
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    // `math.random(0)` is any integer, for which the span below wraps round to the largest.
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    std::uint64_t offset = 0;
    do {
        offset = next_random_bits(lua) >> std::countl_zero(span | 1U);
    } while (offset > span);
    lua_pushinteger(lua, std::bit_cast<lua_Integer>(static_cast<std::uint64_t>(low) + offset));
    return 1;
}

std::uint64_t seed_at(lua_State* lua, int index) {
    int is_whole = 0;
    const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
    if (is_whole != 0) return static_cast<std::uint64_t>(whole);
    const double number = luaL_optnumber(lua, index, 0);
    return std::isnan(number) ? 0 : std::bit_cast<std::uint64_t>(number);
}

/// With no seed, Lua's would take one from the clock; here the stream goes on.
int math_randomseed(lua_State* lua) {
    if (lua_isnone(lua, 1)) return 0;
    const std::uint64_t seed = seed_at(lua, 1) ^ std::rotl(seed_at(lua, 2), 32);
    WorldContext& context = context_in(lua);
    guarded(lua, [&] { context.seed_random(seed); });
    return 0;
}

int give_number(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

} // namespace

void adapt_math(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>({
        {"random", math_random},
        {"randomseed", math_randomseed},
        {"sin", [](lua_State* state) { return give_number(state, sin_cos(luaL_checknumber(state, 1)).sin); }},
        {"cos", [](lua_State* state) { return give_number(state, sin_cos(luaL_checknumber(state, 1)).cos); }},
        {"pow",
         [](lua_State* state) {
             const double base = luaL_checknumber(state, 1);
             return give_number(state, std::pow(base, luaL_checknumber(state, 2)));
         }},
        {nullptr, nullptr},
    });
    luaL_setfuncs(lua, functions.data(), 0);
    lua_getfield(lua, -1, "atan");
    lua_setfield(lua, -2, "atan2");
}

} // namespace troupe::lua
