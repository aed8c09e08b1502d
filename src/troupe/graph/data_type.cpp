#include "troupe/graph/data_type.hpp"

#include "troupe/base/float_text.hpp"

#include <array>
#include <cmath>
#include <format>
#include <limits>
#include <utility>

namespace troupe::graph {
namespace {

std::int64_t toward_zero(double value) {
    constexpr double past_largest = 0x1p63;
    if (std::isnan(value)) return 0;
    if (value >= past_largest) return std::numeric_limits<std::int64_t>::max();
    if (value <= -past_largest) return std::numeric_limits<std::int64_t>::min();
    return static_cast<std::int64_t>(value);
}

std::optional<Literal> zero_of(DataType type) {
    switch (type) {
    case DataType::Bool: return Literal{false};
    case DataType::Int: return Literal{std::int64_t{0}};
    case DataType::Float: return Literal{0.0};
    case DataType::String: return Literal{std::string{}};
    case DataType::Vec3: return Literal{Vec3{}};
    default: return std::nullopt;
    }
}

/// Makes a number's digits those of a Float. The sign of a NaN differs between machines, so it is never shown.
std::string as_float(std::string digits) {
    if (digits.ends_with("nan")) return "nan";
    if (digits.find_first_not_of("-0123456789") == std::string::npos) digits += ".0";
    return digits;
}

} // namespace

std::string_view name_of(DataType type) {
    constexpr std::array<std::string_view, 8> names{"Flow", "Bool", "Int", "Float", "String", "Vec3", "Entity", "Any"};
    return names[std::to_underlying(type)];
}

bool fits(DataType from, DataType to) {
    using enum DataType;
    if (from == Flow || to == Flow) return from == to;
    if (from == to || from == Any || to == Any || to == String) return true;
    return (from == Int && to == Float) || (from == Float && to == Int) || (from == String && to == Entity);
}

DataType type_of(const Literal& literal) {
    constexpr std::array types{DataType::Any,   DataType::Bool,   DataType::Int,
                               DataType::Float, DataType::String, DataType::Vec3};
    return types[literal.index()];
}

std::optional<Literal> convert_literal(const Literal& literal, DataType to) {
    const DataType from = type_of(literal);
    if (!fits(from, to)) return std::nullopt;
    if (from == to || to == DataType::Any) return literal;
    if (from == DataType::Any) return zero_of(to);
    switch (to) {
    case DataType::Int: return Literal{toward_zero(std::get<double>(literal))};
    case DataType::Float: return Literal{static_cast<double>(std::get<std::int64_t>(literal))};
    default: return Literal{text_of(literal)};
    }
}

std::string text_of(const Literal& literal) {
    switch (type_of(literal)) {
    case DataType::Bool: return std::get<bool>(literal) ? "true" : "false";
    case DataType::Int: return std::to_string(std::get<std::int64_t>(literal));
    case DataType::Float: return as_float(std::format("{:.14g}", std::get<double>(literal)));
    case DataType::String: return std::get<std::string>(literal);
    case DataType::Vec3: {
        const auto [x, y, z] = std::get<Vec3>(literal);
        return std::format("({}, {}, {})", FloatText{x}.view(), FloatText{y}.view(), FloatText{z}.view());
    }
    default: return "nil";
    }
}

} // namespace troupe::graph
