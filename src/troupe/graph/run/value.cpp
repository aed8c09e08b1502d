#include "troupe/graph/value.hpp"

#include <array>
#include <concepts>
#include <format>

namespace troupe::graph {
namespace {

/// Nil for an Entity, which no literal can state.
Literal literal_of(const Value& value) {
    const auto narrow = []<class T>(const T& held) -> Literal {
        if constexpr (std::same_as<T, Entity>) {
            return Nil{};
        } else {
            return held;
        }
    };
    return std::visit(narrow, value);
}

} // namespace

Value value_of(const Literal& literal) {
    return std::visit([](const auto& held) -> Value { return held; }, literal);
}

DataType type_of(const Value& value) {
    constexpr std::array types{DataType::Any,    DataType::Bool, DataType::Int,   DataType::Float,
                               DataType::String, DataType::Vec3, DataType::Entity};
    return types.at(value.index());
}

std::optional<Value> convert(const Value& value, DataType to) {
    if (to == DataType::Any || to == type_of(value)) return value;
    if (to == DataType::String && std::holds_alternative<Entity>(value)) return text_of(value);
    if (std::holds_alternative<Entity>(value)) return std::nullopt;
    return convert_literal(literal_of(value), to).transform(value_of);
}

std::string text_of(const Value& value) {
    if (const auto* entity = std::get_if<Entity>(&value)) return std::format("Entity({})", entity->id);
    return text_of(literal_of(value));
}

} // namespace troupe::graph
