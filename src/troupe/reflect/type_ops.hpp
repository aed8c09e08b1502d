#pragma once

// The templates behind `TypeRegistry`: all that is compiled once for each type. Nothing here is for direct use.

#include "troupe/base/entity.hpp"
#include "troupe/reflect/type_info.hpp"

#include <array>
#include <concepts>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace troupe::detail {

template <class T, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_instance<Template<Args...>, Template> = true;

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t Size>
inline constexpr bool is_std_array<std::array<T, Size>> = true;

template <class T>
concept StringMap = std::same_as<typename T::key_type, std::string> && requires { typename T::mapped_type; };

template <class T>
consteval TypeKind kind_of() {
    if (std::same_as<T, bool>) return TypeKind::Bool;
    if (std::signed_integral<T>) return TypeKind::Signed;
    if (std::unsigned_integral<T>) return TypeKind::Unsigned;
    if (std::same_as<T, float> || std::same_as<T, double>) return TypeKind::Float;
    if (std::same_as<T, std::string>) return TypeKind::String;
    if (std::same_as<T, Entity>) return TypeKind::Entity;
    if (std::same_as<T, ron::Value>) return TypeKind::Raw;
    if (is_instance<T, std::optional>) return TypeKind::Optional;
    if (is_std_array<T>) return TypeKind::Array;
    if (is_instance<T, std::vector>) return TypeKind::List;
    if (StringMap<T>) return TypeKind::Map;
    if (std::is_enum_v<T> || is_instance<T, std::variant>) return TypeKind::Enum;
    return TypeKind::Struct;
}

template <class T>
T& as(void* object) {
    return *static_cast<T*>(object);
}

template <class T>
const T& as(const void* object) {
    return *static_cast<const T*>(object);
}

template <class T>
constexpr void add_sequence_ops(TypeOps& ops) {
    static_assert(!std::same_as<T, std::vector<bool>>, "the items of a std::vector<bool> have no address");
    if constexpr (is_instance<T, std::optional>) {
        ops.count = [](const void* self) -> std::size_t { return as<T>(self).has_value() ? 1 : 0; };
        ops.item = [](void* self, std::size_t) -> void* { return &*as<T>(self); };
        ops.resize = [](void* self, std::size_t count) {
            if (count == 0) as<T>(self).reset();
            if (count != 0 && !as<T>(self).has_value()) as<T>(self).emplace();
        };
    } else {
        ops.count = [](const void* self) -> std::size_t { return as<T>(self).size(); };
        ops.item = [](void* self, std::size_t index) -> void* { return &as<T>(self)[index]; };
        if constexpr (!is_std_array<T>) ops.resize = [](void* self, std::size_t count) { as<T>(self).resize(count); };
    }
}

template <class T>
constexpr void add_map_ops(TypeOps& ops) {
    ops.count = [](const void* self) -> std::size_t { return as<T>(self).size(); };
    ops.find = [](const void* self, std::string_view key) -> const void* {
        const auto found = as<T>(self).find(std::string{key});
        return found == as<T>(self).end() ? nullptr : &found->second;
    };
    ops.insert = [](void* self, std::string_view key) -> void* { return &as<T>(self)[std::string{key}]; };
    ops.each = [](const void* self, FunctionRef<void(std::string_view, const void*)> receive) {
        for (const auto& [key, value] : as<T>(self)) receive(key, &value);
    };
    ops.sorted = requires { requires is_instance<typename T::key_compare, std::less>; };
}

template <class T, std::size_t... Index>
void select_alternative(T& choice, std::size_t index, std::index_sequence<Index...> /*all*/) {
    ((Index == index ? void(choice.template emplace<Index>()) : void()), ...);
}

template <class T>
constexpr void add_enum_ops(TypeOps& ops) {
    if constexpr (std::is_enum_v<T>) {
        ops.tag = [](const void* self) { return static_cast<std::int64_t>(as<T>(self)); };
        ops.select = [](void* self, std::int64_t tag) { as<T>(self) = static_cast<T>(tag); };
    } else {
        ops.tag = [](const void* self) { return static_cast<std::int64_t>(as<T>(self).index()); };
        ops.select = [](void* self, std::int64_t tag) {
            select_alternative(as<T>(self), static_cast<std::size_t>(tag),
                               std::make_index_sequence<std::variant_size_v<T>>{});
        };
        ops.payload = [](void* self) { return std::visit([](auto& held) -> void* { return &held; }, as<T>(self)); };
    }
}

template <class T>
constexpr TypeOps ops_of() {
    static_assert(std::semiregular<T>, "a reflected type needs a default constructor, and must be copyable");
    TypeOps ops;
    ops.construct = [](void* memory) { ::new (memory) T(); };
    ops.destroy = [](void* self) { as<T>(self).~T(); };
    ops.copy = [](void* to, const void* from) { as<T>(to) = as<T>(from); };
    ops.move = [](void* to, void* from) { as<T>(to) = std::move(as<T>(from)); };
    constexpr TypeKind kind = kind_of<T>();
    if constexpr (kind == TypeKind::Optional || kind == TypeKind::Array || kind == TypeKind::List) {
        add_sequence_ops<T>(ops);
    } else if constexpr (kind == TypeKind::Map) {
        add_map_ops<T>(ops);
    } else if constexpr (kind == TypeKind::Enum) {
        add_enum_ops<T>(ops);
    }
    return ops;
}

} // namespace troupe::detail
