#include "troupe/editor/nodes/document/literal_text.hpp"

#include "troupe/base/parse_number.hpp"

#include <array>
#include <cmath>
#include <format>
#include <ranges>

namespace troupe::editor::nodes {
namespace {

using graph::DataType;
using graph::Literal;

bool is_for_text(DataType field) {
    return field == DataType::String || field == DataType::Entity;
}

std::string_view without_blanks(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

bool is_between(std::string_view text, char open, char close) {
    return text.size() >= 2 && text.front() == open && text.back() == close;
}

template <class Number>
std::optional<Number> parse_typed_number(std::string_view text) {
    text = without_blanks(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::optional<Number> number = parse_number<Number>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<Literal> parse_vector(std::string_view text) {
    if (is_between(text, '(', ')') || is_between(text, '[', ']')) text = text.substr(1, text.size() - 2);
    std::array<float, 3> parts{};
    std::size_t count = 0;
    for (const auto piece : std::views::split(text, ',')) {
        const std::optional<float> part = parse_typed_number<float>(std::string_view{piece});
        if (!part || count == parts.size()) return std::nullopt;
        parts.at(count++) = *part;
    }
    return count == parts.size() ? std::optional<Literal>{Vec3{parts[0], parts[1], parts[2]}} : std::nullopt;
}

Literal parse_any(std::string_view typed) {
    const std::string_view text = without_blanks(typed);
    if (text == "nil" || text == "null") return graph::Nil{};
    if (text == "true" || text == "false") return text == "true";
    if (const auto whole = parse_typed_number<std::int64_t>(text)) return *whole;
    if (const auto number = parse_typed_number<double>(text)) return *number;
    if (const auto vector = parse_vector(text)) return *vector;
    return std::string{is_between(text, '"', '"') ? text.substr(1, text.size() - 2) : typed};
}

} // namespace

std::string field_text(const Literal& literal, DataType field) {
    if (const auto* text = std::get_if<std::string>(&literal)) return is_for_text(field) ? *text : '"' + *text + '"';
    if (const auto* vector = std::get_if<Vec3>(&literal))
        return std::format("{}, {}, {}", vector->x, vector->y, vector->z);
    if (const auto* number = std::get_if<double>(&literal)) {
        const std::string digits = std::format("{}", *number);
        return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    }
    return graph::text_of(literal);
}

std::optional<Literal> parse_field(std::string_view text, DataType field) {
    if (is_for_text(field)) return std::string{text};
    if (field == DataType::Float) return parse_typed_number<double>(text);
    Literal value = parse_any(text);
    return field == DataType::Any || graph::type_of(value) == field ? std::optional{std::move(value)} : std::nullopt;
}

} // namespace troupe::editor::nodes
