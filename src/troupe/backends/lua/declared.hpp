#pragma once

// Calls from Lua to functions that extensions declare.

#include "troupe/backends/lua/runtime.hpp"
#include "troupe/script/script_api.hpp"

namespace troupe::lua {

/// Whether `longer` has parameters of the types that `shorter` has, and then more.
[[nodiscard]] bool extends(const ScriptFunction& longer, const ScriptFunction& shorter);

/// All the ways to call one name.
class Overloads {
public:
    struct Form {
        ScriptApi::Function function;
        /// A longer form begins with the same parameters, so arguments past these are meant for it, and not surplus.
        bool is_extended = false;
    };

    /// Of two that fit a call equally well, the later wins.
    void add(ScriptApi::Function function);
    /// Longest first.
    [[nodiscard]] std::span<const Form> forms() const { return forms_; }
    /// The one form that takes `count` arguments, if they are all floats and no other form takes as many.
    [[nodiscard]] const ScriptFunction* numeric_form(std::size_t count) const {
        return count < numeric_forms_.size() ? numeric_forms_[count] : nullptr;
    }

private:
    std::vector<Form> forms_;
    std::array<const ScriptFunction*, 5> numeric_forms_{};
};

/// `overloads` must outlive the state.
void push_function(lua_State* lua, const Overloads& overloads);

/// What `push_function` was given for the value at `index`; null for any other value. It needs room for one more.
[[nodiscard]] const Overloads* overloads_at(lua_State* lua, int index);

/// "a number", "an Entity or a name".
[[nodiscard]] std::string_view phrase_for(ScriptType type);

/// Calls a function with the arguments at the bottom of the stack, which fit it, and returns how many results it
/// pushed.
int invoke(lua_State* lua, const ScriptFunction& function);

} // namespace troupe::lua
