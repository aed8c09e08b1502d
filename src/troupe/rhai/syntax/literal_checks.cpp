#include "troupe/rhai/syntax/literal_checks.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

enum class Evident : std::uint8_t { Unknown, Unit, Bool, Integer, Float, Character, String, Array, Map };

struct TypeOfLiteral {
    Evident operator()(std::monostate) const { return Evident::Unit; }
    Evident operator()(bool) const { return Evident::Bool; }
    Evident operator()(std::int64_t) const { return Evident::Integer; }
    Evident operator()(double) const { return Evident::Float; }
    Evident operator()(char32_t) const { return Evident::Character; }
    Evident operator()(std::string_view) const { return Evident::String; }
};

Evident evident_type(const ast::Node& node) {
    switch (node.kind) {
    case ast::Kind::Literal: return std::visit(TypeOfLiteral{}, node.as<ast::Literal>().value);
    case ast::Kind::Interpolation: return Evident::String;
    case ast::Kind::Array: return Evident::Array;
    case ast::Kind::Map: return Evident::Map;
    default: return Evident::Unknown;
    }
}

std::string_view describe(Evident type) {
    switch (type) {
    case Evident::Unit: return "`()`";
    case Evident::Bool: return "a bool";
    case Evident::Integer: return "an integer";
    case Evident::Float: return "a float";
    case Evident::Character: return "a character";
    case Evident::String: return "a string";
    case Evident::Array: return "an array";
    case Evident::Map: return "a map";
    case Evident::Unknown: break;
    }
    return "a value";
}

} // namespace

std::optional<std::string> check_condition(const ast::Node& condition) {
    const Evident type = evident_type(condition);
    if (type == Evident::Unknown || type == Evident::Bool) return std::nullopt;
    return std::format("a condition must be a bool, not {}", describe(type));
}

std::optional<std::string> check_sequence(const ast::Node& sequence) {
    const Evident type = evident_type(sequence);
    if (type == Evident::Unknown || type == Evident::String || type == Evident::Array) return std::nullopt;
    if (type == Evident::Map) return "`for` cannot walk a map, only its `keys()` or its `values()`";
    return std::format("`for` cannot walk {}", describe(type));
}

std::optional<std::string> check_index(const ast::Node& target, const ast::Node& index) {
    const Evident container = evident_type(target);
    const bool is_numbered =
        container == Evident::Array || container == Evident::String || container == Evident::Integer;
    if (!is_numbered && container != Evident::Map) return std::nullopt;
    const Evident wanted = is_numbered ? Evident::Integer : Evident::String;
    const Evident given = evident_type(index);
    if (given == wanted || given == Evident::Unknown || given == Evident::Array || given == Evident::Map) {
        return std::nullopt;
    }
    return std::format("the index of {} must be {}, not {}", describe(container), describe(wanted), describe(given));
}

bool is_literal_pattern(const ast::Node& node) {
    if (const ast::Binary* range = ast::as_range(node)) {
        return evident_type(*range->left) == Evident::Integer && evident_type(*range->right) == Evident::Integer;
    }
    const auto all_literal = [](ast::Nodes nodes) {
        return std::ranges::all_of(
            nodes, [](const ast::Node* item) { return !ast::as_range(*item) && is_literal_pattern(*item); });
    };
    if (const auto* array = node.try_as<ast::Array>()) return all_literal(array->items);
    if (const auto* map = node.try_as<ast::Map>()) return all_literal(map->values);
    return node.kind == ast::Kind::Literal;
}

} // namespace troupe::rhai
