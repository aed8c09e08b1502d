#pragma once

// The templates behind `ScriptApi`. Nothing here is for direct use.

#include "troupe/script/script_function.hpp"

#include <concepts>
#include <functional>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace troupe::detail {

template <class T>
struct Unwrapped : std::type_identity<T> {};
template <class T>
struct Unwrapped<std::optional<T>> : std::type_identity<T> {};

template <class T>
inline constexpr bool is_optional = !std::same_as<T, typename Unwrapped<T>::type>;

template <class Wrapped>
consteval ScriptType script_type_of() {
    using T = Unwrapped<Wrapped>::type;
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
    } else if constexpr (std::same_as<T, Who>) {
        return ScriptType::Who;
    } else if constexpr (std::same_as<T, ScriptValue>) {
        return ScriptType::Any;
    } else if constexpr (requires { typename T::mapped_type; }) {
        return ScriptType::Map;
    } else if constexpr (requires { typename T::second_type; }) {
        return ScriptType::Pair;
    } else {
        static_assert(std::ranges::range<T>, "this type cannot pass between C++ and a script");
        return ScriptType::List;
    }
}

template <std::integral To, std::integral From>
To exactly(From value) {
    if (!std::in_range<To>(value)) throw std::out_of_range{std::to_string(value) + " is out of range"};
    return static_cast<To>(value);
}

/// Where a value came from, for messages.
struct ArgumentPlace {
    const ScriptFunction& function;
    std::size_t index;

    [[noreturn]] void refuse(ScriptType wanted, const ScriptValue& found) const;
};

/// For the items of a list or map.
template <class T>
T from_value(const ScriptValue& value, const ArgumentPlace& place) {
    constexpr ScriptType type = script_type_of<T>();
    const auto need = [&](const auto& held) -> const auto& {
        if (!held) place.refuse(type, value);
        return *held;
    };
    if constexpr (is_optional<T>) {
        return value.is_nil() ? T{} : T{from_value<typename T::value_type>(value, place)};
    } else if constexpr (type == ScriptType::Any) {
        return value;
    } else if constexpr (type == ScriptType::Bool) {
        return need(value.as_bool());
    } else if constexpr (type == ScriptType::Int) {
        return exactly<T>(need(value.as_int()));
    } else if constexpr (type == ScriptType::Float) {
        return static_cast<T>(need(value.as_float()));
    } else if constexpr (std::same_as<T, std::string>) {
        return T{need(value.as_string())};
    } else if constexpr (type == ScriptType::Vec3) {
        return need(value.as_vec3());
    } else if constexpr (type == ScriptType::Entity) {
        return need(value.as_entity());
    } else if constexpr (type == ScriptType::Map) {
        T entries;
        const ScriptValue::Map* given = value.as_map();
        for (const auto& [key, item] : need(given))
            entries.emplace(key, from_value<typename T::mapped_type>(item, place));
        return entries;
    } else {
        static_assert(type == ScriptType::List, "a list or map that a script passes cannot hold this type");
        T items;
        const ScriptValue::List* given = value.as_list();
        for (const ScriptValue& item : need(given)) items.push_back(from_value<typename T::value_type>(item, place));
        return items;
    }
}

template <class T>
ScriptValue to_value(const T& value) {
    constexpr ScriptType type = script_type_of<T>();
    if constexpr (is_optional<T>) {
        return value ? to_value(*value) : ScriptValue{};
    } else if constexpr (type == ScriptType::Int) {
        return exactly<std::int64_t>(value);
    } else if constexpr (type == ScriptType::Map) {
        ScriptValue::Map entries;
        for (const auto& [key, item] : value) entries.emplace(key, to_value(item));
        return entries;
    } else if constexpr (type == ScriptType::List) {
        ScriptValue::List items;
        for (const auto& item : value) items.push_back(to_value<std::ranges::range_value_t<T>>(item));
        return items;
    } else if constexpr (type == ScriptType::Pair) {
        return ScriptValue::List{to_value(value.first), to_value(value.second)};
    } else {
        return value;
    }
}

template <class T>
T argument_at(const ScriptFunction& function, ScriptCall& call, std::size_t index) {
    constexpr ScriptType type = script_type_of<T>();
    if constexpr (is_optional<T>) {
        return call.is_nil_at(index) ? T{} : T{argument_at<typename T::value_type>(function, call, index)};
    } else if constexpr (type == ScriptType::Bool) {
        return call.bool_at(index);
    } else if constexpr (type == ScriptType::Int) {
        return exactly<T>(call.int_at(index));
    } else if constexpr (type == ScriptType::Float) {
        return static_cast<T>(call.float_at(index));
    } else if constexpr (type == ScriptType::String) {
        return T{call.string_at(index)};
    } else if constexpr (type == ScriptType::Vec3) {
        return call.vec3_at(index);
    } else if constexpr (type == ScriptType::Entity) {
        return call.entity_at(index);
    } else if constexpr (type == ScriptType::Name) {
        return call.name_at(index);
    } else if constexpr (type == ScriptType::Who) {
        return call.who_at(index);
    } else {
        return from_value<T>(call.value_at(index), {function, index});
    }
}

template <class T>
void give(ScriptCall& call, const T& result) {
    constexpr ScriptType type = script_type_of<T>();
    static_assert(type != ScriptType::Name && type != ScriptType::Who, "this type is for parameters only");
    if constexpr (is_optional<T>) {
        if (result) give(call, *result);
    } else if constexpr (type == ScriptType::Bool) {
        call.give_bool(result);
    } else if constexpr (type == ScriptType::Int) {
        call.give_int(exactly<std::int64_t>(result));
    } else if constexpr (type == ScriptType::Float) {
        call.give_float(result);
    } else if constexpr (type == ScriptType::String) {
        call.give_string(result);
    } else if constexpr (type == ScriptType::Vec3) {
        call.give_vec3(result);
    } else if constexpr (type == ScriptType::Entity) {
        call.give_entity(result);
    } else if constexpr (type == ScriptType::Pair) {
        call.give_pair(to_value(result.first), to_value(result.second));
    } else {
        call.give_value(to_value(result));
    }
}

template <class T>
inline constexpr ScriptEffect effect_of = ScriptEffect::Pure;
template <>
inline constexpr ScriptEffect effect_of<GameContext> = ScriptEffect::ReadsGame;
template <>
inline constexpr ScriptEffect effect_of<EntityContext> = ScriptEffect::OwnEntity;
template <>
inline constexpr ScriptEffect effect_of<CommandContext> = ScriptEffect::QueuesCommand;
template <>
inline constexpr ScriptEffect effect_of<WorldContext> = ScriptEffect::ReadsWorld;

/// `Context` is `const void` for a pure function.
template <class Callable, class Context, class Result, class... Args>
struct TypedBinding {
    static constexpr ScriptEffect effect = effect_of<std::remove_const_t<Context>>;

    template <std::size_t... Index>
    static decltype(auto) forward_call(const ScriptFunction& function, [[maybe_unused]] ScriptCall& call,
                                       std::index_sequence<Index...> /*arguments*/) {
        const Callable& callable = *static_cast<const Callable*>(function.callable.get());
        if constexpr (effect == ScriptEffect::Pure) {
            return callable(argument_at<Args>(function, call, Index)...);
        } else {
            return callable(call.context(), argument_at<Args>(function, call, Index)...);
        }
    }

    static void invoke(const ScriptFunction& function, ScriptCall& call) {
        if constexpr (std::is_void_v<Result>) {
            forward_call(function, call, std::index_sequence_for<Args...>{});
        } else {
            give(call, forward_call(function, call, std::index_sequence_for<Args...>{}));
        }
    }

    static ScriptFunction describe() {
        ScriptFunction function;
        function.parameters = {ScriptParameter{{}, script_type_of<Args>(), is_optional<Args>, {}}...};
        function.result = script_type_of<Result>();
        function.result_is_optional = is_optional<Result>;
        function.effect = effect;
        function.is_read_only = std::is_const_v<Context> || effect == ScriptEffect::ReadsGame;
        function.invoke = invoke;
        return function;
    }
};

template <class Callable, class Signature>
struct Binding;

template <class Callable, class Result, class... Args>
struct Binding<Callable, std::function<Result(Args...)>>
    : TypedBinding<Callable, const void, std::remove_cvref_t<Result>, std::remove_cvref_t<Args>...> {};

template <class Callable, class Result, class Context, class... Args>
    requires(effect_of<std::remove_cvref_t<Context>> != ScriptEffect::Pure)
struct Binding<Callable, std::function<Result(Context, Args...)>>
    : TypedBinding<Callable, std::remove_reference_t<Context>, std::remove_cvref_t<Result>,
                   std::remove_cvref_t<Args>...> {};

/// All of a declaration but its words.
template <class Callable>
ScriptFunction bind_function(Callable callable) {
    ScriptFunction function = Binding<Callable, decltype(std::function{callable})>::describe();
    function.callable = std::make_shared<const Callable>(std::move(callable));
    return function;
}

template <class Callable, class Result>
ScriptFunction bind_global(Callable callable, std::type_identity<std::function<Result()>> /*signature*/) {
    return bind_function(std::move(callable));
}

template <class Callable, class Result, class Source>
ScriptFunction bind_global(Callable callable, std::type_identity<std::function<Result(Source)>> /*signature*/) {
    using Plain = std::remove_cvref_t<Source>;
    if constexpr (effect_of<Plain> != ScriptEffect::Pure) {
        static_assert(std::is_same_v<Source, const Plain&>, "a global takes its context as const");
        return bind_function(std::move(callable));
    } else {
        return bind_function([read = std::move(callable)](const EntityContext& self) -> std::remove_cvref_t<Result> {
            if constexpr (std::is_same_v<Plain, Transform>) {
                return read(self.transform_as_found());
            } else {
                const auto* component = self.component<Plain>();
                return component != nullptr ? read(*component) : std::remove_cvref_t<Result>{};
            }
        });
    }
}

} // namespace troupe::detail
