#include "troupe/script/script_prop.hpp"

#include "troupe/base/parse_number.hpp"
#include "troupe/ron/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>

namespace troupe {
namespace {

using PropType = ScriptProp::Type;

/// Whether it is a map with a number under each of the one-letter `keys`, and nothing else.
bool has_parts(const ScriptValue& value, std::string_view keys) {
    return value.kind() == ScriptValue::Kind::Map && value.as_map()->size() == keys.size() &&
           std::ranges::all_of(keys, [&](const char& key) {
               const ScriptValue* part = value.find({&key, 1});
               return part != nullptr && part->as_float();
           });
}

std::optional<PropType> type_of_default(const ScriptValue& value) {
    switch (value.kind()) {
    case ScriptValue::Kind::Float: return PropType::Float;
    case ScriptValue::Kind::Int: return PropType::Int;
    case ScriptValue::Kind::Bool: return PropType::Bool;
    case ScriptValue::Kind::String: return PropType::String;
    case ScriptValue::Kind::Vec3: return PropType::Vec3;
    default: break;
    }
    if (has_parts(value, "xy")) return PropType::Vec2;
    if (has_parts(value, "xyz")) return PropType::Vec3;
    if (has_parts(value, "rgb") || has_parts(value, "rgba")) return PropType::Color;
    return std::nullopt;
}

ScriptValue with_float_parts(const ScriptValue& value) {
    ScriptValue::Map parts;
    for (const auto& [key, part] : *value.as_map()) parts.emplace(key, *part.as_float());
    return parts;
}

std::string text_under(const ScriptValue& entry, std::string_view key) {
    const ScriptValue* text = entry.find(key);
    return std::string{text != nullptr ? text->as_string().value_or("") : ""};
}

std::optional<double> number_in(const ron::Value& given) {
    if (const std::optional<bool> flag = given.as_bool()) return *flag ? 1 : 0;
    const std::optional<std::string_view> text = given.as_string();
    return text ? parse_number<double>(*text) : given.as_double();
}

std::optional<ScriptValue> integer_in(const ron::Value& given) {
    if (const std::optional<std::int64_t> whole = given.as_int()) return *whole;
    const std::optional<double> number = number_in(given);
    if (!number || !(std::abs(*number) < 0x1p63)) return std::nullopt;
    return std::llround(*number);
}

std::optional<ScriptValue> string_in(const ron::Value& given) {
    if (given.kind() == ron::Kind::String || given.kind() == ron::Kind::Name) return given.text();
    if (const std::optional<bool> flag = given.as_bool()) return *flag ? "true" : "false";
    if (const std::optional<std::int64_t> whole = given.as_int()) return std::to_string(*whole);
    return given.as_double().transform([](double number) { return ScriptValue{std::format("{}", number)}; });
}

/// Lays `given` over `parts`: by place if it is a tuple or a list, and else by name.
std::optional<ScriptValue> parts_in(const ron::Value& given, std::string_view keys, ScriptValue::Map parts) {
    const auto put = [&](std::string_view key, const ron::Value& part) {
        if (key.size() != 1 || !keys.contains(key) || !part.as_double()) return false;
        parts.insert_or_assign(std::string{key}, *part.as_double());
        return true;
    };
    const std::span<const ron::Value> items = given.items();
    if (given.entries().empty() &&
        (items.size() < std::min<std::size_t>(keys.size(), 3) || items.size() > keys.size())) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!put(keys.substr(index, 1), items[index])) return std::nullopt;
    }
    for (const ron::Entry& entry : given.entries()) {
        if (!put(entry.key.text(), entry.value)) return std::nullopt;
    }
    return parts;
}

} // namespace

std::optional<ScriptValue> ScriptProp::override_in(const ScriptProps* overrides) const {
    const ron::Value* given = overrides != nullptr ? overrides->find(name) : nullptr;
    if (given == nullptr) return std::nullopt;
    switch (type) {
    case Type::Float: return number_in(*given);
    case Type::Int: return integer_in(*given);
    case Type::Bool:
        if (given->text() == "true" || given->text() == "false") return given->text() == "true";
        return number_in(*given).transform([](double number) { return ScriptValue{number != 0}; });
    case Type::String: return string_in(*given);
    case Type::Vec2: return parts_in(*given, "xy", *value.as_map());
    case Type::Color: return parts_in(*given, "rgba", *value.as_map());
    case Type::Vec3: {
        const auto [x, y, z] = *value.as_vec3();
        const std::optional<ScriptValue> parts = parts_in(*given, "xyz", {{"x", x}, {"y", y}, {"z", z}});
        return parts ? parts->as_vec3() : std::nullopt;
    }
    }
    return std::nullopt;
}

std::expected<std::vector<ScriptProp>, std::string> read_props(const ScriptValue& returned) {
    std::vector<ScriptProp> props;
    if (returned.is_nil()) return props;
    if (returned.as_map() == nullptr) {
        return std::unexpected{std::format("`props` must return a map, not {}", describe(returned.kind()))};
    }
    for (const auto& [name, entry] : *returned.as_map()) {
        const ScriptValue* value = entry.find("value");
        if (value == nullptr) value = entry.find("default");
        if (value == nullptr) value = &entry;
        const std::optional<PropType> type = type_of_default(*value);
        if (!type) {
            return std::unexpected{std::format(
                "the prop `{}` is {}; it must be a number, a bool, a string, {{x, y}}, {{x, y, z}} or {{r, g, b}}",
                name, describe(value->kind()))};
        }
        ScriptProp& prop = props.emplace_back(name, *type, *value, text_under(entry, "hint"), text_under(entry, "tab"));
        if (*type == PropType::Vec3) prop.value = *value->as_vec3();
        if (*type == PropType::Vec2 || *type == PropType::Color) prop.value = with_float_parts(*value);
    }
    return props;
}

} // namespace troupe
