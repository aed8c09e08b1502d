#include "troupe/backends/lua/library/library.hpp"
#include "troupe/backends/lua/library/matcher.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::lua {
namespace {

constexpr std::size_t no_match = Matcher::none;

std::string_view text_argument(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return text_at(lua, index);
}

/// Counts from 0, and may be past the end.
std::size_t start_argument(lua_State* lua, int index, std::size_t size) {
    const lua_Integer position = luaL_optinteger(lua, index, 1);
    if (position >= 0) return static_cast<std::size_t>(std::max<lua_Integer>(position, 1) - 1);
    return static_cast<std::size_t>(std::max<lua_Integer>(static_cast<lua_Integer>(size) + position, 0));
}

bool take_anchor(std::string_view& pattern) {
    const bool is_anchored = pattern.starts_with('^');
    if (is_anchored) pattern.remove_prefix(1);
    return is_anchored;
}

int give_range(lua_State* lua, std::size_t start, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

int give_nil(lua_State* lua) {
    lua_pushnil(lua);
    return 1;
}

int find_plainly(lua_State* lua, std::string_view subject, std::string_view wanted, std::size_t start) {
    // Unlike `find`, this takes linear time whatever the texts.
    const auto* found =
        static_cast<const char*>(memmem(subject.data() + start, subject.size() - start, wanted.data(), wanted.size()));
    const std::size_t at = found != nullptr ? static_cast<std::size_t>(found - subject.data()) : subject.size();
    charge(lua, (at - start + wanted.size()) / bytes_per_operation);
    return found != nullptr ? give_range(lua, at, at + wanted.size()) : give_nil(lua);
}

int search(lua_State* lua, bool gives_range) {
    const std::string_view subject = text_argument(lua, 1);
    std::string_view pattern = text_argument(lua, 2);
    std::size_t start = start_argument(lua, 3, subject.size());
    if (start > subject.size()) return give_nil(lua);
    charge(lua, 1 + (pattern.size() / bytes_per_operation));
    if (gives_range && (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
        return find_plainly(lua, subject, pattern, start);
    }
    const std::size_t last_start = take_anchor(pattern) ? start : subject.size();
    Matcher matcher{lua, subject, pattern};
    for (; start <= last_start; ++start) {
        const std::size_t end = matcher.match_at(start);
        if (end == no_match) continue;
        const int count = gives_range ? give_range(lua, start, end) : 0;
        if (gives_range && !matcher.has_captures()) return count;
        return count + matcher.push_captures(subject.substr(start, end - start));
    }
    return give_nil(lua);
}

/// Its upvalues are the subject, the pattern, where to go on from, and whether a match ended there.
int next_match(lua_State* lua) {
    const std::string_view subject = text_at(lua, lua_upvalueindex(1));
    const auto resume_at = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
    const bool follows_match = lua_toboolean(lua, lua_upvalueindex(4)) != 0;
    Matcher matcher{lua, subject, text_at(lua, lua_upvalueindex(2))};
    for (std::size_t start = resume_at; start <= subject.size(); ++start) {
        const std::size_t end = matcher.match_at(start);
        if (end == no_match || (follows_match && end == resume_at)) continue;
        lua_pushinteger(lua, static_cast<lua_Integer>(end));
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushboolean(lua, 1);
        lua_replace(lua, lua_upvalueindex(4));
        return matcher.push_captures(subject.substr(start, end - start));
    }
    return 0;
}

int string_gmatch(lua_State* lua) {
    const std::size_t size = text_argument(lua, 1).size();
    luaL_checkstring(lua, 2);
    const std::size_t start = start_argument(lua, 3, size);
    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushboolean(lua, 0);
    lua_pushcclosure(lua, next_match, 4);
    return 1;
}

void add_text(luaL_Buffer& result, std::string_view text) {
    luaL_addlstring(&result, text.data(), text.size());
}

void add_template(lua_State* lua, luaL_Buffer& result, const Matcher& matcher, std::string_view whole) {
    std::string_view rest = text_at(lua, 3);
    charge(lua, rest.size() / items_per_operation);
    for (std::size_t escape = rest.find('%'); escape != std::string_view::npos; escape = rest.find('%')) {
        add_text(result, rest.substr(0, escape));
        const char name = escape + 1 < rest.size() ? rest[escape + 1] : '\0';
        if (name == '%' || name == '0') {
            add_text(result, name == '%' ? "%" : whole);
        } else if (name >= '1' && name <= '9') {
            matcher.push_capture(static_cast<std::size_t>(name - '1'), whole);
            luaL_addvalue(&result);
        } else {
            refuse(lua, "InvalidPattern", "invalid use of '%' in replacement string");
        }
        rest.remove_prefix(escape + 2);
    }
    add_text(result, rest);
}

void add_replacement(lua_State* lua, luaL_Buffer& result, const Matcher& matcher, std::string_view whole) {
    if (lua_isstring(lua, 3) != 0) return add_template(lua, result, matcher, whole);
    charge(lua, 1);
    if (lua_istable(lua, 3)) {
        matcher.push_capture(0, whole);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.push_captures(whole), 1);
    }
    if (lua_isstring(lua, -1) != 0) return luaL_addvalue(&result);
    if (lua_toboolean(lua, -1) != 0) {
        refuse(lua, "TypeMismatch", "invalid replacement value (a {})", luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
    add_text(result, whole);
}

int string_gsub(lua_State* lua) {
    const std::string_view subject = text_argument(lua, 1);
    std::string_view pattern = text_argument(lua, 2);
    luaL_argexpected(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const bool is_anchored = take_anchor(pattern);
    charge(lua, 1);
    Matcher matcher{lua, subject, pattern};
    luaL_Buffer result;
    luaL_buffinit(lua, &result);

    lua_Integer count = 0;
    // The end of the last match, up to which the subject has been dealt with.
    std::size_t done = 0;
    for (std::size_t start = 0; start <= subject.size() && count < most;) {
        const std::size_t end = matcher.match_at(start);
        if (end == no_match || (count > 0 && end == done)) {
            ++start;
        } else {
            ++count;
            add_text(result, subject.substr(done, start - done));
            add_replacement(lua, result, matcher, subject.substr(start, end - start));
            start = done = end;
        }
        if (is_anchored) break;
    }
    if (count == 0) {
        lua_pushvalue(lua, 1);
    } else {
        add_text(result, subject.substr(done));
        luaL_pushresult(&result);
    }
    lua_pushinteger(lua, count);
    return 2;
}

} // namespace

void adapt_patterns(lua_State* lua) {
    static constexpr auto functions = std::to_array<luaL_Reg>({
        {"find", [](lua_State* state) { return search(state, true); }},
        {"match", [](lua_State* state) { return search(state, false); }},
        {"gmatch", string_gmatch},
        {"gsub", string_gsub},
        {nullptr, nullptr},
    });
    luaL_setfuncs(lua, functions.data(), 0);
}

} // namespace troupe::lua
