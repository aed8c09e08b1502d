#include "troupe/backends/lua/values.hpp"

#include "troupe/base/float_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/vm/fault.hpp"

#include <algorithm>
#include <new>

namespace troupe::lua {
namespace {

constexpr std::size_t bytes_per_copied_value = 16;
/// Whatever `limits.nesting` says, copying recurses no deeper than this.
constexpr std::uint64_t deepest_copy = 2000;

/// Copies one value and all that it holds.
class Copier {
public:
    explicit Copier(lua_State* lua) : lua_(lua), runtime_(&Runtime::of(lua)) {}

    ScriptValue copy(int index, std::uint64_t depth) {
        count(bytes_per_copied_value);
        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL: return {};
        case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, index) != 0 ? ScriptValue{lua_tointeger(lua_, index)}
                                                   : ScriptValue{lua_tonumber(lua_, index)};
        case LUA_TSTRING: return copy_text(index);
        case LUA_TLIGHTUSERDATA: return entity_at(lua_, index);
        case LUA_TTABLE: return copy_table(index, depth + 1);
        default: vm::fail("TypeMismatch", std::format("a {} cannot leave its script", luaL_typename(lua_, index)));
        }
    }

private:
    void count(std::size_t bytes) {
        runtime_->charge(((bytes_ % bytes_per_operation) + bytes) / bytes_per_operation);
        bytes_ += bytes;
        const std::uint64_t limit = runtime_->limits().value_bytes;
        if (bytes_ > limit) vm::fail_limit("ValueSizeLimit", "the size of one value, in bytes,", limit, "value_bytes");
    }

    std::string copy_text(int index) {
        const std::string_view text = text_at(lua_, index);
        count(text.size());
        return as_utf8(text);
    }

    /// The length of a table whose keys are 1 to n, with n at least 1.
    [[nodiscard]] std::optional<lua_Integer> length_as_list(int table) const {
        lua_Integer keys = 0;
        lua_Integer highest = 0;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            if (lua_isinteger(lua_, -2) == 0 || lua_tointeger(lua_, -2) < 1) {
                lua_pop(lua_, 2);
                return std::nullopt;
            }
            ++keys;
            highest = std::max(highest, lua_tointeger(lua_, -2));
        }
        return keys == highest ? std::optional{keys} : std::nullopt;
    }

    ScriptValue copy_table(int table, std::uint64_t depth) {
        const std::uint64_t nesting = std::min(runtime_->limits().nesting, deepest_copy);
        if (depth > nesting) vm::fail_limit("NestingLimit", "the nesting of this value", nesting, "nesting");
        if (lua_checkstack(lua_, 4) == 0) throw std::bad_alloc{};
        if (const std::optional<Vec3> vector = true_vec3_at(lua_, table)) return *vector;
        // Each container is an allocation, which takes as long as many items do.
        runtime_->charge(1);
        const int top = lua_gettop(lua_);
        if (const std::optional<lua_Integer> length = length_as_list(table)) {
            ScriptValue::List items;
            items.reserve(static_cast<std::size_t>(*length));
            for (lua_Integer key = 1; key <= *length; ++key) {
                lua_rawgeti(lua_, table, key);
                items.push_back(copy(top + 1, depth));
                lua_pop(lua_, 1);
            }
            return items;
        }
        ScriptValue::Map entries;
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            std::string key = copy_key(top + 1);
            if (entries.contains(key)) vm::fail("TypeMismatch", "two keys of this table are the same as text");
            entries.emplace(std::move(key), copy(top + 2, depth));
        }
        return entries;
    }

    std::string copy_key(int index) {
        runtime_->charge(1);
        count(bytes_per_copied_value);
        if (lua_type(lua_, index) == LUA_TSTRING) return copy_text(index);
        if (lua_type(lua_, index) == LUA_TNUMBER) return number_text(lua_, index);
        vm::fail("TypeMismatch", "a table that leaves its script may have only strings and numbers as keys");
    }

    lua_State* lua_;
    Runtime* runtime_;
    std::size_t bytes_ = 0;
};

} // namespace

void push_vec3(lua_State* lua, Vec3 vector) {
    lua_createtable(lua, 0, 3);
    lua_pushnumber(lua, vector.x);
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, vector.y);
    lua_setfield(lua, -2, "y");
    lua_pushnumber(lua, vector.z);
    lua_setfield(lua, -2, "z");
    Runtime::of(lua).push(lua, Slot::Vec3Metatable);
    lua_setmetatable(lua, -2);
}

void push_value(lua_State* lua, const ScriptValue& value) {
    luaL_checkstack(lua, 4, "a value nests too deeply");
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: return lua_pushnil(lua);
    case ScriptValue::Kind::Bool: return lua_pushboolean(lua, *value.as_bool() ? 1 : 0);
    case ScriptValue::Kind::Int: return lua_pushinteger(lua, *value.as_int());
    case ScriptValue::Kind::Float: return lua_pushnumber(lua, *value.as_float());
    case ScriptValue::Kind::String: return push_text(lua, *value.as_string());
    case ScriptValue::Kind::Vec3: return push_vec3(lua, *value.as_vec3());
    case ScriptValue::Kind::Entity: return push_entity(lua, *value.as_entity());
    case ScriptValue::Kind::List: {
        const ScriptValue::List& items = *value.as_list();
        charge(lua, 1 + (items.size() / items_per_operation));
        lua_createtable(lua, static_cast<int>(items.size()), 0);
        lua_Integer key = 0;
        for (const ScriptValue& item : items) {
            push_value(lua, item);
            lua_rawseti(lua, -2, ++key);
        }
        return;
    }
    case ScriptValue::Kind::Map:
        charge(lua, 1 + (value.as_map()->size() / 4));
        lua_createtable(lua, 0, static_cast<int>(value.as_map()->size()));
        for (const auto& [key, item] : *value.as_map()) {
            push_text(lua, key);
            push_value(lua, item);
            lua_rawset(lua, -3);
        }
        return;
    }
}

std::optional<Vec3> vec3_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TTABLE) return std::nullopt;
    if (index < 0) index = lua_absindex(lua, index);
    const auto read = [&](const char* name, float& part) {
        const bool is_number = lua_getfield(lua, index, name) == LUA_TNUMBER;
        part = static_cast<float>(lua_tonumber(lua, -1));
        lua_pop(lua, 1);
        return is_number;
    };
    Vec3 vector;
    if (read("x", vector.x) && read("y", vector.y) && read("z", vector.z)) return vector;
    return std::nullopt;
}

std::optional<Vec3> true_vec3_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TTABLE || lua_getmetatable(lua, index) == 0) return std::nullopt;
    Runtime::of(lua).push(lua, Slot::Vec3Metatable);
    const bool is_ours = lua_rawequal(lua, -1, -2) != 0;
    lua_pop(lua, 2);
    // This cannot raise: our metatable runs no code for a missing field, and keeps the three names interned.
    return is_ours ? vec3_at(lua, index) : std::nullopt;
}

const char* type_name_at(lua_State* lua, int index) {
    if (lua_isnone(lua, index)) return "nothing";
    if (lua_islightuserdata(lua, index)) return "Entity";
    return true_vec3_at(lua, index) ? "Vec3" : luaL_typename(lua, index);
}

std::string number_text(lua_State* lua, int index) {
    if (lua_isinteger(lua, index) != 0) return std::to_string(lua_tointeger(lua, index));
    return std::string{FloatText{lua_tonumber(lua, index)}.view()};
}

ScriptValue value_at(lua_State* lua, int index) {
    return Copier{lua}.copy(lua_absindex(lua, index), 0);
}

} // namespace troupe::lua
