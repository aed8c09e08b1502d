#pragma once

// The templates behind `ScriptApi::function`. Nothing here is for direct use.

#include "troupe/script/script_function.hpp"

#include <concepts>
#include <functional>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace troupe::detail {

template <class T>
consteval ScriptType script_type_of() {
    if constexpr (std::is_void_v<T>) {
        return ScriptType::Nil;
    } else if constexpr (std::same_as<T, bool>) {
        return ScriptType::Bool;
    } else if constexpr (std::integral<T>) {
        return ScriptType::Int;
    } else if constexpr (std::floating_point<T>) {
        return ScriptType::Float;
    } else if constexpr (std::convertible_to<T, std::string_view>) {
        return ScriptType::String;
    } else if constexpr (std::same_as<T, Vec3>) {
        return ScriptType::Vec3;
    } else if constexpr (std::same_as<T, Entity>) {
        return ScriptType::Entity;
    } else if constexpr (std::same_as<T, ScriptName>) {
        return ScriptType::Name;
    } else {
        static_assert(std::same_as<T, Who>, "this type cannot pass between C++ and a script");
        return ScriptType::Who;
    }
}

template <std::integral To, std::integral From>
To exactly(From value) {
    if (!std::in_range<To>(value)) throw std::out_of_range{std::to_string(value) + " is out of range"};
    return static_cast<To>(value);
}

template <class T>
T argument_at(ScriptCall& call, std::size_t index) {
    constexpr ScriptType type = script_type_of<T>();
    if constexpr (type == ScriptType::Bool) return call.bool_at(index);
    if constexpr (type == ScriptType::Int) return exactly<T>(call.int_at(index));
    if constexpr (type == ScriptType::Float) return static_cast<T>(call.float_at(index));
    if constexpr (type == ScriptType::String) return T{call.string_at(index)};
    if constexpr (type == ScriptType::Vec3) return call.vec3_at(index);
    if constexpr (type == ScriptType::Entity) return call.entity_at(index);
    if constexpr (type == ScriptType::Name) return call.name_at(index);
    if constexpr (type == ScriptType::Who) return call.who_at(index);
}

template <class T>
void give(ScriptCall& call, const T& result) {
    constexpr ScriptType type = script_type_of<T>();
    static_assert(type != ScriptType::Name && type != ScriptType::Who, "this type is for parameters only");
    if constexpr (type == ScriptType::Bool) call.give_bool(result);
    if constexpr (type == ScriptType::Int) call.give_int(exactly<std::int64_t>(result));
    if constexpr (type == ScriptType::Float) call.give_float(result);
    if constexpr (type == ScriptType::String) call.give_string(result);
    if constexpr (type == ScriptType::Vec3) call.give_vec3(result);
    if constexpr (type == ScriptType::Entity) call.give_entity(result);
}

template <class T>
void give(ScriptCall& call, const std::optional<T>& result) {
    if (result) give(call, *result);
}

template <class T>
struct Unwrapped : std::type_identity<T> {};
template <class T>
struct Unwrapped<std::optional<T>> : std::type_identity<T> {};

template <class T>
inline constexpr ScriptEffect effect_of = ScriptEffect::Pure;
template <>
inline constexpr ScriptEffect effect_of<EntityContext> = ScriptEffect::OwnEntity;
template <>
inline constexpr ScriptEffect effect_of<WorldContext> = ScriptEffect::ReadsWorld;
template <>
inline constexpr ScriptEffect effect_of<CommandContext> = ScriptEffect::QueuesCommand;

template <class Callable, ScriptEffect Effect, class Result, class... Args>
struct TypedBinding {
    template <std::size_t... Index>
    static decltype(auto) forward_call(const Callable& callable, [[maybe_unused]] ScriptCall& call,
                                       std::index_sequence<Index...> /*arguments*/) {
        if constexpr (Effect == ScriptEffect::Pure) {
            return callable(argument_at<Args>(call, Index)...);
        } else {
            return callable(call.context(), argument_at<Args>(call, Index)...);
        }
    }

    static void invoke(const void* erased, ScriptCall& call) {
        const Callable& callable = *static_cast<const Callable*>(erased);
        if constexpr (std::is_void_v<Result>) {
            forward_call(callable, call, std::index_sequence_for<Args...>{});
        } else {
            give(call, forward_call(callable, call, std::index_sequence_for<Args...>{}));
        }
    }

    static ScriptFunction describe() {
        using Plain = Unwrapped<Result>::type;
        ScriptFunction function;
        function.parameters = {ScriptParameter{{}, script_type_of<Args>()}...};
        function.result = script_type_of<Plain>();
        function.result_is_optional = !std::same_as<Plain, Result>;
        function.effect = Effect;
        function.invoke = invoke;
        return function;
    }
};

template <class Callable, class Signature>
struct Binding;

template <class Callable, class Result, class... Args>
struct Binding<Callable, std::function<Result(Args...)>>
    : TypedBinding<Callable, ScriptEffect::Pure, std::remove_cvref_t<Result>, std::remove_cvref_t<Args>...> {};

template <class Callable, class Result, class Context, class... Args>
    requires(effect_of<std::remove_cvref_t<Context>> != ScriptEffect::Pure)
struct Binding<Callable, std::function<Result(Context, Args...)>>
    : TypedBinding<Callable, effect_of<std::remove_cvref_t<Context>>, std::remove_cvref_t<Result>,
                   std::remove_cvref_t<Args>...> {};

/// All of a declaration but its words.
template <class Callable>
ScriptFunction bind_function(Callable callable) {
    ScriptFunction function = Binding<Callable, decltype(std::function{callable})>::describe();
    function.callable = std::make_shared<const Callable>(std::move(callable));
    return function;
}

} // namespace troupe::detail
