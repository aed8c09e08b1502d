#pragma once

// The templates behind engine.hpp. Nothing here is for direct use.

#include "troupe/base/function_ref.hpp"

#include <any>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

namespace troupe::vm {
class Value;
} // namespace troupe::vm

namespace troupe::rhai {
class Dynamic;
} // namespace troupe::rhai

namespace troupe::rhai::binding {

struct Realm;

enum class Kind : std::uint8_t { Any, Bool, Int, Float, Char, String, Blob, Array, Map, Object };

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
consteval Kind kind_of() {
    if constexpr (std::same_as<T, Dynamic>) {
        return Kind::Any;
    } else if constexpr (std::same_as<T, bool>) {
        return Kind::Bool;
    } else if constexpr (std::same_as<T, char32_t>) {
        return Kind::Char;
    } else if constexpr (std::integral<T>) {
        static_assert(!std::same_as<T, char>, "a script's char is a char32_t");
        return Kind::Int;
    } else if constexpr (std::floating_point<T>) {
        return Kind::Float;
    } else if constexpr (std::convertible_to<const T&, std::string_view>) {
        return Kind::String;
    } else if constexpr (std::same_as<T, std::vector<std::byte>>) {
        return Kind::Blob;
    } else if constexpr (requires { requires std::same_as<T, std::vector<typename T::value_type>>; }) {
        return Kind::Array;
    } else if constexpr (requires(T map) { map.try_emplace(std::string{}, std::declval<typename T::mapped_type>()); }) {
        return Kind::Map;
    } else {
        static_assert(std::copy_constructible<T>, "a script copies its values; pass a std::shared_ptr to this type");
        return Kind::Object;
    }
}

/// A script's value, borrowed. Asking for another type than it has fails as a script's error does.
class Reader {
public:
    Reader(Realm& realm, const vm::Value& value) : realm_(&realm), value_(&value) {}

    [[nodiscard]] bool is_unit() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] char32_t character() const;
    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] std::span<const std::byte> blob() const;
    [[nodiscard]] const std::any& object(const std::type_info& type) const;
    void for_each_item(FunctionRef<void(Reader)> visit) const;
    void for_each_entry(FunctionRef<void(std::string_view, Reader)> visit) const;
    void share(Dynamic& target) const;

private:
    Realm* realm_;
    const vm::Value* value_;
};

/// Where a value is to go.
class Writer {
public:
    Writer(Realm& realm, vm::Value& value) : realm_(&realm), value_(&value) {}

    void boolean(bool value) const;
    void integer(std::int64_t value) const;
    void number(double value) const;
    void character(char32_t value) const;
    void string(std::string_view text) const;
    void blob(std::span<const std::byte> bytes) const;
    void object(std::any content) const;
    void dynamic(const Dynamic& value) const;
    void start_array(std::size_t capacity) const;
    void start_map() const;
    /// What these two return lasts until the next is added.
    [[nodiscard]] Writer add_item() const;
    [[nodiscard]] Writer add_entry(std::string_view key) const;

    /// Keeps the old value if `write` fails.
    void replace(FunctionRef<void(Writer)> write) const;
    /// The object that is already here, which nothing else then shares.
    [[nodiscard]] std::any& edit_object() const;

private:
    Realm* realm_;
    vm::Value* value_;
};

[[noreturn]] void fail_range(const std::string& digits);

template <std::integral To, std::integral From>
To narrow(From value) {
    if (!std::in_range<To>(value)) fail_range(std::to_string(value));
    return static_cast<To>(value);
}

/// A host's own type comes by reference, any other by value.
template <class T>
decltype(auto) read(Reader from) {
    constexpr Kind kind = kind_of<T>();
    if constexpr (Optional<T>) {
        return from.is_unit() ? T{} : T{binding::read<typename T::value_type>(from)};
    } else if constexpr (kind == Kind::Bool) {
        return from.boolean();
    } else if constexpr (kind == Kind::Int) {
        return narrow<T>(from.integer());
    } else if constexpr (kind == Kind::Float) {
        return static_cast<T>(from.number());
    } else if constexpr (kind == Kind::Char) {
        return from.character();
    } else if constexpr (kind == Kind::String) {
        static_assert(!std::is_pointer_v<T>, "a script's string has no final NUL; take a std::string_view");
        return T{from.string()};
    } else if constexpr (kind == Kind::Blob) {
        const std::span<const std::byte> bytes = from.blob();
        return T(bytes.begin(), bytes.end());
    } else if constexpr (kind == Kind::Object) {
        return std::any_cast<const T&>(from.object(typeid(T)));
    } else {
        T result;
        if constexpr (kind == Kind::Array) {
            from.for_each_item([&](Reader item) { result.push_back(binding::read<typename T::value_type>(item)); });
        } else if constexpr (kind == Kind::Map) {
            from.for_each_entry([&](std::string_view key, Reader item) {
                result.try_emplace(std::string{key}, binding::read<typename T::mapped_type>(item));
            });
        } else {
            from.share(result);
        }
        return result;
    }
}

/// `to` holds `()`.
template <class T>
void write(Writer to, const T& value) {
    constexpr Kind kind = kind_of<T>();
    if constexpr (Optional<T>) {
        if (value) binding::write(to, *value);
    } else if constexpr (kind == Kind::Any) {
        to.dynamic(value);
    } else if constexpr (kind == Kind::Bool) {
        to.boolean(value);
    } else if constexpr (kind == Kind::Int) {
        to.integer(narrow<std::int64_t>(value));
    } else if constexpr (kind == Kind::Float) {
        to.number(static_cast<double>(value));
    } else if constexpr (kind == Kind::Char) {
        to.character(value);
    } else if constexpr (kind == Kind::String) {
        to.string(value);
    } else if constexpr (kind == Kind::Blob) {
        to.blob(value);
    } else if constexpr (kind == Kind::Array) {
        to.start_array(value.size());
        for (const auto& item : value) binding::write<typename T::value_type>(to.add_item(), item);
    } else if constexpr (kind == Kind::Map) {
        to.start_map();
        for (const auto& [key, item] : value) binding::write(to.add_entry(key), item);
    } else {
        to.object(value);
    }
}

/// One call of a registered function.
struct Invocation {
    Realm* realm;
    vm::Value* first;
    vm::Value* rest;
    Writer result;

    [[nodiscard]] Reader argument(std::size_t index) const;
};

struct Parameter {
    Kind kind = Kind::Any;
    const std::type_info* type = nullptr;
    bool is_optional = false;
};

struct Function {
    std::vector<Parameter> parameters;
    bool mutates = false;
    std::function<void(const Invocation&)> invoke;
};

template <class T>
Parameter parameter_of() {
    if constexpr (Optional<T>) {
        return {kind_of<typename T::value_type>(), &typeid(typename T::value_type), true};
    } else {
        return {kind_of<T>(), &typeid(T)};
    }
}

template <class T>
concept Changeable = std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

/// Calls `callable` with `leading`, then the arguments that follow those.
template <class... Args, class Callable, class... Leading>
void call_with(Callable& callable, const Invocation& call, Leading&... leading) {
    static_assert(!(Changeable<Args> || ...), "only the first parameter can be a reference that is not const");
    const auto run = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        // Each argument lasts to the end of its statement, so the result may refer to one.
        if constexpr (std::is_void_v<std::invoke_result_t<Callable&, Leading&..., Args...>>) {
            std::invoke(callable, leading...,
                        binding::read<std::remove_cvref_t<Args>>(call.argument(sizeof...(Leading) + Index))...);
        } else {
            binding::write(call.result, std::invoke(callable, leading...,
                                                    binding::read<std::remove_cvref_t<Args>>(
                                                        call.argument(sizeof...(Leading) + Index))...));
        }
    };
    run(std::index_sequence_for<Args...>{});
}

template <class... Args>
struct Binder {
    template <class Callable>
    static Function bind(Callable callable) {
        return {{parameter_of<std::remove_cvref_t<Args>>()...},
                false,
                [held = std::move(callable)](const Invocation& call) mutable { call_with<Args...>(held, call); }};
    }
};

template <Changeable Receiver, class... Args>
struct Binder<Receiver, Args...> {
    using Self = std::remove_reference_t<Receiver>;

    template <class Callable>
    static Function bind(Callable callable) {
        const auto invoke = [](Callable& target, const Invocation& call) {
            const Writer receiver{*call.realm, *call.first};
            if constexpr (kind_of<Self>() == Kind::Object && !Optional<Self>) {
                call_with<Args...>(target, call, std::any_cast<Self&>(receiver.edit_object()));
            } else {
                Self self = binding::read<Self>(call.argument(0));
                call_with<Args...>(target, call, self);
                receiver.replace([&](Writer to) { binding::write(to, self); });
            }
        };
        return {{parameter_of<Self>(), parameter_of<std::remove_cvref_t<Args>>()...},
                true,
                [invoke, held = std::move(callable)](const Invocation& call) mutable { invoke(held, call); }};
    }
};

// These only deduce the parameters of a callable.
template <class Result, class... Args>
Binder<Args...> binder_of(std::function<Result(Args...)>);
template <class Result, class Self, class... Args>
Binder<Self&, Args...> binder_of(Result (Self::*)(Args...));
template <class Result, class Self, class... Args>
Binder<const Self&, Args...> binder_of(Result (Self::*)(Args...) const);

template <class Callable>
Function bind(Callable callable) {
    if constexpr (std::is_member_function_pointer_v<Callable>) {
        return decltype(binder_of(callable))::bind(callable);
    } else {
        return decltype(binder_of(std::function{callable}))::bind(std::move(callable));
    }
}

} // namespace troupe::rhai::binding
