#include "troupe/backends/lua/library/ordered_keys.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/backends/lua/variables.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/visitor.hpp"

namespace troupe::lua {
namespace {

/// Well within the nesting that readers of JSON accept.
constexpr int deepest_view = 64;
constexpr std::size_t most_repeated_items = 1U << 16U;
constexpr std::size_t longest_free_text = 256;

/// On the Lua side.
class Viewer {
public:
    /// Pushes a table of what has been shown: true while it is open, and then false.
    Viewer(lua_State* lua, ron::Visitor& visitor) : lua_(lua), visitor_(&visitor), shown_(lua_gettop(lua) + 1) {
        lua_newtable(lua);
    }

    /// Shows the value on top of the stack under that name, and pops it.
    void show_variable(std::string_view name) {
        if (!lua_isfunction(lua_, -1)) {
            say(name);
            show(0, false);
        }
        lua_pop(lua_, 1);
    }

private:
    void say(std::string_view text) const {
        guarded(lua_, [&] { visitor_->string(as_utf8(text)); });
    }

    void show(int depth, bool is_repeat) {
        luaL_checkstack(lua_, 8, nullptr);
        const int type = lua_type(lua_, -1);
        if (type == LUA_TTABLE && !true_vec3_at(lua_, -1)) return show_table(depth, is_repeat);
        if (type == LUA_TSTRING) {
            const std::string_view text = text_at(lua_, -1);
            const bool is_cut = text.size() > longest_free_text &&
                                !may_show(mark(false) != LUA_TNIL || is_repeat, text.size() / items_per_operation);
            return say(is_cut ? "..." : text);
        }
        if (type == LUA_TFUNCTION || type == LUA_TTHREAD || type == LUA_TUSERDATA) return say(lua_typename(lua_, type));
        guarded(lua_, [&] { value_at(lua_, -1).visit(*visitor_); });
    }

    /// Notes the value on top as shown, and returns the type of its earlier note.
    int mark(bool is_open) const {
        lua_pushvalue(lua_, -1);
        const int earlier = lua_rawget(lua_, shown_);
        lua_copy(lua_, -2, -1);
        lua_pushboolean(lua_, is_open ? 1 : 0);
        lua_rawset(lua_, shown_);
        return earlier;
    }

    bool may_show(bool is_repeat, std::size_t items) {
        if (is_repeat && repeated_items_ <= most_repeated_items) repeated_items_ += items;
        return !is_repeat || repeated_items_ <= most_repeated_items;
    }

    void show_table(int depth, bool is_repeat) {
        const int table = lua_gettop(lua_);
        lua_pushvalue(lua_, table);
        is_repeat = lua_rawget(lua_, shown_) != LUA_TNIL || is_repeat;
        const bool is_open = lua_toboolean(lua_, -1) != 0;
        lua_pop(lua_, 1);
        if (is_open || depth >= deepest_view || !may_show(is_repeat, 1)) return say("...");

        mark(true);
        const lua_Integer count = push_ordered_keys(lua_, table);
        if (may_show(is_repeat, static_cast<std::size_t>(count))) {
            show_entries(table, count, depth, is_repeat);
        } else {
            say("...");
        }
        lua_settop(lua_, table);
        mark(false);
    }

    /// The table's keys lie just above it.
    void show_entries(int table, lua_Integer count, int depth, bool is_repeat) {
        bool is_list = true;
        for (lua_Integer place = 1; is_list && place <= count; ++place) {
            is_list = lua_rawgeti(lua_, table, place) != LUA_TNIL;
            lua_pop(lua_, 1);
        }
        const ron::Kind kind = is_list ? ron::Kind::List : ron::Kind::Map;
        guarded(lua_, [&] { visitor_->begin(kind, {}); });
        for (lua_Integer place = 1; place <= count; ++place) {
            if (is_orderly_type(lua_rawgeti(lua_, table + 1, place))) {
                if (!is_list) show_key(is_repeat);
                lua_rawget(lua_, table);
                show(depth + 1, is_repeat);
            }
            lua_pop(lua_, 1);
        }
        guarded(lua_, [&] { visitor_->end(kind); });
    }

    void show_key(bool is_repeat) {
        if (lua_type(lua_, -1) == LUA_TSTRING) return show(0, is_repeat);
        if (lua_isboolean(lua_, -1)) return say(lua_toboolean(lua_, -1) != 0 ? "true" : "false");
        guarded(lua_, [&] {
            visitor_->string(lua_islightuserdata(lua_, -1) ? std::format("Entity({})", entity_at(lua_, -1).id)
                                                           : number_text(lua_, -1));
        });
    }

    lua_State* lua_;
    ron::Visitor* visitor_;
    int shown_;
    std::size_t repeated_items_ = 0;
};

/// Pushes the upvalue of that name, if there is one.
bool push_local(lua_State* lua, int locals, std::string_view name) {
    for (int index = 1; const char* found = lua_getupvalue(lua, locals, index); ++index) {
        if (found == name) return true;
        lua_pop(lua, 1);
    }
    return false;
}

} // namespace

void visit_variables(Runtime& runtime, std::span<const std::string> declared, ron::Visitor& visitor) {
    runtime.protect([&](lua_State* lua) {
        constexpr int environment = 1;
        constexpr int locals = 2;
        constexpr int listed = 3;
        constexpr int globals = 4;
        runtime.push(lua, Slot::Environment);
        runtime.push(lua, Slot::Locals);
        lua_newtable(lua);
        const lua_Integer global_count = push_ordered_keys(lua, environment);
        Viewer viewer{lua, visitor};
        const auto show_once = [&](std::string_view name) {
            push_text(lua, name);
            const int key = lua_gettop(lua);
            lua_pushvalue(lua, key);
            if (lua_rawget(lua, listed) == LUA_TNIL) {
                lua_pushvalue(lua, key);
                lua_pushboolean(lua, 1);
                lua_rawset(lua, listed);
                lua_pushvalue(lua, key);
                if (push_local(lua, locals, name) || lua_rawget(lua, environment) != LUA_TNIL)
                    viewer.show_variable(name);
            }
            lua_settop(lua, key - 1);
        };
        for (const std::string& name : declared) show_once(name);
        for (lua_Integer place = 1; place <= global_count; ++place) {
            if (lua_rawgeti(lua, globals, place) == LUA_TSTRING) show_once(text_at(lua, -1));
            lua_pop(lua, 1);
        }
    });
}

} // namespace troupe::lua
