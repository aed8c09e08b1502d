#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/base/float_text.hpp"

#include <functional>

namespace troupe::lua {
namespace {

Vec3 vector_argument(lua_State* lua, int index, const char* method) {
    const std::optional<Vec3> vector = vec3_at(lua, index);
    if (vector) return *vector;
    if (index == 1) refuse(lua, "FunctionNotFound", "`{0}` needs a Vec3 of three numbers, as in `v:{0}()`", method);
    refuse(lua, "FunctionNotFound", "parameter `other` of `{}` must be a Vec3, not {}", method,
           type_name_at(lua, index));
}

/// A number stands for a vector with it in each part.
Vec3 operand_at(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        const auto part = static_cast<float>(lua_tonumber(lua, index));
        return {part, part, part};
    }
    const std::optional<Vec3> vector = vec3_at(lua, index);
    if (vector) return *vector;
    refuse(lua, "TypeMismatch", "arithmetic on a Vec3 takes a number, or a vector of three numbers; this is {}",
           type_name_at(lua, index));
}

int give_vector(lua_State* lua, Vec3 vector) {
    charge(lua, 2);
    push_vec3(lua, vector);
    return 1;
}

int give_scalar(lua_State* lua, float number) {
    lua_pushnumber(lua, number);
    return 1;
}

template <class Operation>
int combine(lua_State* lua) {
    const Vec3 left = operand_at(lua, 1);
    return give_vector(lua, Operation{}(left, operand_at(lua, 2)));
}

std::pair<Vec3, Vec3> both_vectors(lua_State* lua, const char* method) {
    return {vector_argument(lua, 1, method), vector_argument(lua, 2, method)};
}

int vec3_equal(lua_State* lua) {
    const std::optional<Vec3> left = vec3_at(lua, 1);
    lua_pushboolean(lua, left && left == vec3_at(lua, 2) ? 1 : 0);
    return 1;
}

int vec3_to_string(lua_State* lua) {
    const Vec3 vector = vector_argument(lua, 1, "to_string");
    lua_pushfstring(lua, "(%s, %s, %s)", FloatText{vector.x}.c_str(), FloatText{vector.y}.c_str(),
                    FloatText{vector.z}.c_str());
    return 1;
}

constexpr auto vec3_methods = std::to_array<luaL_Reg>({
    {"length", [](lua_State* lua) { return give_scalar(lua, length(vector_argument(lua, 1, "length"))); }},
    {"normalize", [](lua_State* lua) { return give_vector(lua, normalize(vector_argument(lua, 1, "normalize"))); }},
    {"dot", [](lua_State* lua) { return give_scalar(lua, std::apply(dot, both_vectors(lua, "dot"))); }},
    {"cross", [](lua_State* lua) { return give_vector(lua, std::apply(cross, both_vectors(lua, "cross"))); }},
    {"distance",
     [](lua_State* lua) { return give_scalar(lua, length(std::apply(std::minus{}, both_vectors(lua, "distance")))); }},
    {"to_string", vec3_to_string},
    {nullptr, nullptr},
});

constexpr auto vec3_operators = std::to_array<luaL_Reg>({
    {"__add", combine<std::plus<>>},
    {"__sub", combine<std::minus<>>},
    {"__mul", combine<std::multiplies<>>},
    {"__div", combine<std::divides<>>},
    {"__unm", [](lua_State* lua) { return give_vector(lua, -operand_at(lua, 1)); }},
    {"__eq", vec3_equal},
    {"__concat", join_as_text},
    {"__tostring", vec3_to_string},
    {nullptr, nullptr},
});

} // namespace

void open_vec3(lua_State* lua) {
    lua_newtable(lua);
    luaL_setfuncs(lua, vec3_operators.data(), 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, vec3_methods.data(), 0);
    make_read_only(lua, "the table of Vec3's methods");
    lua_setfield(lua, -2, "__index");
    // Reading a part then never has to allocate its name.
    for (const char* part : {"x", "y", "z"}) {
        lua_pushstring(lua, part);
        luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_pushvalue(lua, -1);
    make_read_only(lua, "the metatable of Vec3");
    lua_setfield(lua, -2, "__metatable");
    Runtime::of(lua).set(lua, Slot::Vec3Metatable);
}

} // namespace troupe::lua
