#include "troupe/control/methods/assignment.hpp"

#include "troupe/control/methods/entities.hpp"
#include "troupe/reflect/type_info.hpp"
#include "troupe/ron/parse.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::control {
namespace {

using ron::Kind;
using ron::Value;

/// A null type, here and below, is one that cannot be told from the declarations alone.
const TypeInfo* unwrapped(const TypeInfo* type) {
    while (type != nullptr && (type->kind == TypeKind::Optional || type->kind == TypeKind::Transparent)) {
        type = type->kind == TypeKind::Optional ? type->element : type->fields[0].type;
    }
    return type;
}

const TypeInfo* part_of(const TypeInfo* type, std::string_view name) {
    type = unwrapped(type);
    if (type == nullptr) return nullptr;
    const auto field = std::ranges::find(type->fields, name, &FieldInfo::name);
    return field != type->fields.end() ? field->type : type->element;
}

/// The value that a string spells, or else the string.
Value spelt_for(const TypeInfo* type, const Value& given) {
    const std::string text{given.text()};
    const bool may_be_text = type == nullptr || type->kind == TypeKind::Custom || type->kind == TypeKind::Raw;
    if (may_be_text && text.find_first_of("({[") != 0) return given;
    if (std::expected<Value, Diagnostic> json = read_json(text)) return std::move(*json);
    if (std::expected<Value, Diagnostic> parsed = ron::parse({{}, text})) return std::move(*parsed);
    const bool is_vector = type != nullptr && type->positional;
    return is_vector ? ron::parse({{}, std::format("({})", text)}).value_or(given) : given;
}

/// `{"Sphere": [0.5]}`, as a report writes `Sphere(0.5)`.
Value variant_from(const ron::Entry& tagged) {
    const std::string_view name = tagged.key.text();
    const Value& payload = tagged.value;
    if (payload.kind() == Kind::List) return Value::tuple({payload.items().begin(), payload.items().end()}, name);
    if (payload.kind() != Kind::Map) return Value::tuple({payload}, name);
    std::vector<ron::Entry> fields;
    for (const auto& [key, value] : payload.entries()) fields.push_back({Value::identifier(key.text()), value});
    return Value::structure(std::move(fields), name);
}

Value fitted_to(const TypeInfo* type, Value value) {
    type = unwrapped(type);
    if (type != nullptr && type->kind == TypeKind::String) {
        return value.as_double() ? Value::string(ron::write(value)) : value;
    }
    if (value.as_string()) value = spelt_for(type, value);
    if (type == nullptr || type->kind == TypeKind::Custom || type->kind == TypeKind::Raw) return value;
    if (type->kind == TypeKind::Enum) {
        return value.kind() == Kind::Map && value.entries().size() == 1 ? variant_from(value.entries()[0]) : value;
    }
    for (Value& item : value.items()) item = fitted_to(type->element, std::move(item));
    for (auto& [key, item] : value.entries()) item = fitted_to(part_of(type, key.text()), std::move(item));
    return value;
}

std::string with_component_first(std::string_view path) {
    const std::string_view first = path.substr(0, path.find('.'));
    if (first == "position") return std::format("Transform.translation{}", path.substr(first.size()));
    const bool is_of_transform = first == "translation" || first == "rotation" || first == "scale";
    return std::format("{}{}", is_of_transform ? "Transform." : "", path);
}

} // namespace

Assignment read_assignment(const Scene& scene, std::string_view path, const Value& value) {
    const std::string whole = with_component_first(path);
    const std::size_t dot = whole.find('.');
    Assignment assignment{.component = &component_named(scene, whole.substr(0, dot))};
    if (dot != std::string::npos) assignment.field = whole.substr(dot + 1);
    const TypeInfo* type = assignment.component;
    for (const auto step : std::views::split(assignment.field, '.')) type = part_of(type, std::string_view{step});
    assignment.value = fitted_to(type, value);
    return assignment;
}

} // namespace troupe::control
