#include "troupe/backends/lua/declared.hpp"

#include "troupe/backends/lua/values.hpp"
#include "troupe/base/text.hpp"
#include "troupe/vm/fault.hpp"

#include <algorithm>
#include <forward_list>

namespace troupe::lua {
namespace {

/// Reading a vector may run a script's `__index`, so it is done before the C++ side is entered. Others than the first
/// few are copied into true vectors on the stack, which the C++ side can read.
using VectorArguments = std::array<Vec3, 4>;
constexpr VectorArguments no_vectors{};

/// What a function gave. Anything that owns memory waits in `Runtime::results`.
struct Given {
    enum class Kind : std::uint8_t { Nil, Bool, Int, Float, Vec3, Entity, Value, Pair };

    Kind kind = Kind::Nil;
    std::int64_t whole = 0;
    double number = 0;
    Vec3 vector;
};

/// On the C++ side.
class StackCall final : public ScriptCall {
public:
    StackCall(lua_State* lua, const VectorArguments& vectors, Given& given)
        : lua_(lua), runtime_(&Runtime::of(lua)), vectors_(&vectors), given_(&given) {}

    WorldContext& context() override {
        if (runtime_->call.context == nullptr) vm::fail("HostException", "this can be called only from a script");
        return *runtime_->call.context;
    }

    bool is_nil_at(std::size_t index) override { return lua_isnoneornil(lua_, slot(index)); }
    bool bool_at(std::size_t index) override { return lua_toboolean(lua_, slot(index)) != 0; }
    std::int64_t int_at(std::size_t index) override { return lua_tointeger(lua_, slot(index)); }
    double float_at(std::size_t index) override { return lua_tonumber(lua_, slot(index)); }
    Entity entity_at(std::size_t index) override { return lua::entity_at(lua_, slot(index)); }
    ScriptValue value_at(std::size_t index) override { return lua::value_at(lua_, slot(index)); }

    Vec3 vec3_at(std::size_t index) override {
        return index < vectors_->size() ? (*vectors_)[index] : *true_vec3_at(lua_, slot(index));
    }

    std::string_view string_at(std::size_t index) override {
        const std::string_view text = text_at(lua_, slot(index));
        runtime_->charge(text.size() / bytes_per_operation);
        return find_invalid_utf8(text) ? mended_.emplace_front(as_utf8(text)) : text;
    }

    ScriptName name_at(std::size_t index) override {
        if (lua_type(lua_, slot(index)) == LUA_TNUMBER) return {number_text(lua_, slot(index))};
        return {std::string{string_at(index)}};
    }

    Who who_at(std::size_t index) override {
        if (lua_islightuserdata(lua_, slot(index))) return {entity_at(index)};
        return {name_at(index).text};
    }

    void give_bool(bool result) override { *given_ = {.kind = Given::Kind::Bool, .whole = result ? 1 : 0}; }
    void give_int(std::int64_t result) override { *given_ = {.kind = Given::Kind::Int, .whole = result}; }
    void give_float(double result) override { *given_ = {.kind = Given::Kind::Float, .number = result}; }
    void give_vec3(Vec3 result) override { *given_ = {.kind = Given::Kind::Vec3, .vector = result}; }
    void give_string(std::string_view result) override { give_value(result); }

    void give_entity(Entity result) override {
        *given_ = {.kind = Given::Kind::Entity, .whole = static_cast<std::int64_t>(result.id)};
    }

    void give_value(const ScriptValue& result) override {
        runtime_->results[0] = result;
        given_->kind = Given::Kind::Value;
    }

    void give_pair(const ScriptValue& first, const ScriptValue& second) override {
        runtime_->results = {first, second};
        given_->kind = Given::Kind::Pair;
    }

private:
    static int slot(std::size_t index) { return static_cast<int>(index) + 1; }

    lua_State* lua_;
    Runtime* runtime_;
    const VectorArguments* vectors_;
    Given* given_;
    std::forward_list<std::string> mended_;
};

int invoke_with(lua_State* lua, const ScriptFunction& function, const VectorArguments& vectors) {
    charge(lua, 1);
    Given given;
    guarded(lua, [&] {
        StackCall call{lua, vectors, given};
        function(call);
    });
    switch (given.kind) {
    case Given::Kind::Nil:
        if (function.result == ScriptType::Nil) return 0;
        lua_pushnil(lua);
        return 1;
    case Given::Kind::Bool: lua_pushboolean(lua, static_cast<int>(given.whole)); return 1;
    case Given::Kind::Int: lua_pushinteger(lua, given.whole); return 1;
    case Given::Kind::Float: lua_pushnumber(lua, given.number); return 1;
    case Given::Kind::Vec3: push_vec3(lua, given.vector); return 1;
    case Given::Kind::Entity: push_entity(lua, {static_cast<std::uint64_t>(given.whole)}); return 1;
    default: break;
    }
    const std::size_t count = given.kind == Given::Kind::Pair ? 2 : 1;
    for (ScriptValue& result : std::span{Runtime::of(lua).results}.first(count)) {
        push_value(lua, result);
        result = {};
    }
    return static_cast<int>(count);
}

/// Each suits a parameter better than those before it.
enum class Fit : std::uint8_t { No, Loosely, Converted, Exactly };

Fit fit_of_vector(lua_State* lua, int index, VectorArguments& vectors) {
    const std::optional<Vec3> vector = vec3_at(lua, index);
    if (!vector) return Fit::No;
    if (std::cmp_less_equal(index, vectors.size())) {
        vectors[static_cast<std::size_t>(index) - 1] = *vector;
    } else if (!true_vec3_at(lua, index)) {
        push_vec3(lua, *vector);
        lua_replace(lua, index);
    }
    return Fit::Exactly;
}

Fit fit_of(lua_State* lua, int index, const ScriptParameter& parameter, VectorArguments& vectors) {
    const int type = lua_type(lua, index);
    const auto fit_if = [](bool holds, Fit fit) { return holds ? fit : Fit::No; };
    if (type == LUA_TNONE) return Fit::No;
    if (type == LUA_TNIL && (parameter.is_optional || parameter.type == ScriptType::Nil)) return Fit::Exactly;
    switch (parameter.type) {
    case ScriptType::Float: return fit_if(type == LUA_TNUMBER, Fit::Converted);
    case ScriptType::Int: {
        if (lua_isinteger(lua, index) != 0) return Fit::Exactly;
        int is_whole = 0;
        lua_tointegerx(lua, index, &is_whole);
        return fit_if(type == LUA_TNUMBER && is_whole != 0, Fit::Loosely);
    }
    case ScriptType::Bool: return type == LUA_TBOOLEAN ? Fit::Exactly : Fit::Loosely;
    case ScriptType::String: return fit_if(type == LUA_TSTRING, Fit::Exactly);
    case ScriptType::Vec3: return fit_of_vector(lua, index, vectors);
    case ScriptType::Entity: return fit_if(type == LUA_TLIGHTUSERDATA, Fit::Exactly);
    case ScriptType::Who:
        if (type == LUA_TLIGHTUSERDATA) return Fit::Converted;
        [[fallthrough]];
    case ScriptType::Name: return type == LUA_TSTRING ? Fit::Converted : fit_if(type == LUA_TNUMBER, Fit::Loosely);
    case ScriptType::Pair:
    case ScriptType::List:
        return fit_if(type == LUA_TTABLE,
                      type == LUA_TTABLE && lua_rawlen(lua, index) != 0 ? Fit::Exactly : Fit::Loosely);
    case ScriptType::Map: return fit_if(type == LUA_TTABLE, Fit::Converted);
    case ScriptType::Any: return Fit::Loosely;
    case ScriptType::Nil: break;
    }
    return Fit::No;
}

struct Rating {
    /// How many of the first parameters the arguments suit.
    std::size_t suited = 0;
    int score = 0;
};

Rating rate(lua_State* lua, const ScriptFunction& function, VectorArguments& vectors) {
    Rating rating;
    for (const ScriptParameter& parameter : function.parameters) {
        const Fit fit = fit_of(lua, static_cast<int>(rating.suited) + 1, parameter, vectors);
        if (fit == Fit::No) break;
        ++rating.suited;
        rating.score += std::to_underlying(fit);
    }
    return rating;
}

/// Blames the form that the call came nearest to: by the arguments that suit it, and then by their number.
[[noreturn]] void refuse_arguments(lua_State* lua, const Overloads& overloads) {
    const auto given = static_cast<std::size_t>(lua_gettop(lua));
    const ScriptFunction* nearest = overloads.forms().front().function.get();
    std::pair<std::size_t, bool> best{0, false};
    VectorArguments vectors;
    for (const Overloads::Form& form : overloads.forms()) {
        const std::size_t arity = form.function->parameters.size();
        const std::pair closeness{rate(lua, *form.function, vectors).suited, arity == given};
        if (closeness.first == arity || closeness < best) continue;
        nearest = form.function.get();
        best = closeness;
    }
    const std::size_t wrong = std::min(best.first, nearest->parameters.size() - 1);
    const ScriptParameter& parameter = nearest->parameters[wrong];
    refuse(lua, "FunctionNotFound", "parameter `{}` of `{}` must be {}, not {}", std::string_view{parameter.name},
           std::string_view{nearest->name}, phrase_for(parameter.type), type_name_at(lua, static_cast<int>(wrong) + 1));
}

bool has_arguments_past(lua_State* lua, std::size_t count) {
    for (int index = lua_gettop(lua); std::cmp_greater(index, count); --index) {
        if (!lua_isnil(lua, index)) return true;
    }
    return false;
}

[[gnu::noinline]] int choose_and_invoke(lua_State* lua, const Overloads& overloads) {
    const auto given = static_cast<std::size_t>(lua_gettop(lua));
    const ScriptFunction* chosen = nullptr;
    int best_score = -1;
    VectorArguments vectors;
    for (const Overloads::Form& form : overloads.forms()) {
        const std::size_t arity = form.function->parameters.size();
        if (arity > given) continue;
        if (chosen != nullptr && arity < chosen->parameters.size()) break;
        if (arity < given && form.is_extended && has_arguments_past(lua, arity)) continue;
        const Rating rating = rate(lua, *form.function, vectors);
        if (rating.suited < arity || rating.score <= best_score) continue;
        chosen = form.function.get();
        best_score = rating.score;
    }
    if (chosen == nullptr) refuse_arguments(lua, overloads);
    return invoke_with(lua, *chosen, vectors);
}

/// Most calls pass a few numbers or nothing, and need no choosing.
int call_declared(lua_State* lua) {
    const auto& overloads = *static_cast<const Overloads*>(lua_touserdata(lua, lua_upvalueindex(1)));
    int unchecked = lua_gettop(lua);
    const ScriptFunction* numeric = overloads.numeric_form(static_cast<std::size_t>(unchecked));
    while (numeric != nullptr && unchecked > 0 && lua_type(lua, unchecked) == LUA_TNUMBER) --unchecked;
    return numeric != nullptr && unchecked == 0 ? invoke_with(lua, *numeric, no_vectors)
                                                : choose_and_invoke(lua, overloads);
}

} // namespace

bool extends(const ScriptFunction& longer, const ScriptFunction& shorter) {
    return longer.parameters.size() > shorter.parameters.size() &&
           std::ranges::equal(std::span{longer.parameters}.first(shorter.parameters.size()), shorter.parameters, {},
                              &ScriptParameter::type, &ScriptParameter::type);
}

void Overloads::add(ScriptApi::Function function) {
    if (const std::size_t arity = function->parameters.size(); arity < numeric_forms_.size()) {
        const auto is_rival = [&](const Form& form) { return form.function->parameters.size() == arity; };
        const auto is_float = [](const ScriptParameter& parameter) { return parameter.type == ScriptType::Float; };
        const bool is_numeric =
            std::ranges::none_of(forms_, is_rival) && std::ranges::all_of(function->parameters, is_float);
        numeric_forms_[arity] = is_numeric ? function.get() : nullptr;
    }
    const auto place = std::ranges::find_if(
        forms_, [&](const Form& form) { return form.function->parameters.size() <= function->parameters.size(); });
    forms_.insert(place, {std::move(function)});
    for (Form& form : forms_) {
        form.is_extended =
            std::ranges::any_of(forms_, [&](const Form& other) { return extends(*other.function, *form.function); });
    }
}

void push_function(lua_State* lua, const Overloads& overloads) {
    lua_pushlightuserdata(lua, const_cast<Overloads*>(&overloads));
    lua_pushcclosure(lua, call_declared, 1);
}

const Overloads* overloads_at(lua_State* lua, int index) {
    if (lua_tocfunction(lua, index) != call_declared) return nullptr;
    lua_getupvalue(lua, index, 1);
    const auto* overloads = static_cast<const Overloads*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    return overloads;
}

std::string_view phrase_for(ScriptType type) {
    switch (type) {
    case ScriptType::Int: return "an integer";
    case ScriptType::Float: return "a number";
    case ScriptType::String: return "a string";
    case ScriptType::Vec3: return "a Vec3";
    case ScriptType::Entity: return "an Entity";
    case ScriptType::Name: return "a string or a number";
    case ScriptType::Who: return "an Entity or a name";
    case ScriptType::Pair:
    case ScriptType::List:
    case ScriptType::Map: return "a table";
    case ScriptType::Bool: return "a flag";
    case ScriptType::Any: return "a value";
    case ScriptType::Nil: break;
    }
    return "nil";
}

int invoke(lua_State* lua, const ScriptFunction& function) {
    return invoke_with(lua, function, no_vectors);
}

} // namespace troupe::lua
