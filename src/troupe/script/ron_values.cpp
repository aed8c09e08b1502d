#include "troupe/script/ron_values.hpp"

#include "troupe/base/text.hpp"
#include "troupe/reflect/access.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace troupe::script {
namespace {

ScriptValue value_of_ron_group(const ron::Value& group) {
    if (group.kind() == ron::Kind::Struct || group.kind() == ron::Kind::Map) {
        ScriptValue::Map entries;
        for (const auto& [key, item] : group.entries()) {
            const bool is_text = key.kind() == ron::Kind::String || key.kind() == ron::Kind::Name;
            entries.insert_or_assign(is_text ? std::string{key.text()} : ron::write(key), value_of_ron(item));
        }
        return entries;
    }
    ScriptValue::List items;
    for (const ron::Value& item : group.items()) items.push_back(value_of_ron(item));
    if (items.size() == 1 && !group.name().empty()) return items.front();
    const ScriptValue list{std::move(items)};
    const std::optional<Vec3> vector = group.kind() == ron::Kind::Tuple ? list.as_vec3() : std::nullopt;
    return vector ? *vector : list;
}

bool is_color_type(const TypeInfo& type) {
    return type.kind == TypeKind::Struct && type.fields.size() == 4 &&
           std::ranges::equal(type.fields, std::array{"r", "g", "b", "a"}, {}, &FieldInfo::name);
}

ron::Value rounded_ron(double number) {
    const double whole = std::round(number);
    if (whole >= 0 && whole < 0x1p64) return ron::Value::unsigned_integer(static_cast<std::uint64_t>(whole));
    if (whole < 0 && whole >= -0x1p63) return ron::Value::integer(static_cast<std::int64_t>(whole));
    return ron::Value::float64(number);
}

ron::Value ron_of_items(const ScriptValue::List& items, const TypeInfo* type) {
    // Three numbers leave a colour's alpha as it was.
    if (type != nullptr && is_color_type(*type) && (items.size() == 3 || items.size() == 4)) {
        ScriptValue::Map parts;
        for (std::size_t index = 0; index < items.size(); ++index)
            parts.emplace(type->fields[index].name, items[index]);
        return ron_of_value(std::move(parts), type);
    }
    std::vector<ron::Value> values;
    values.reserve(items.size());
    for (const ScriptValue& item : items) {
        const TypeInfo* item_type = type != nullptr ? type->element : nullptr;
        if (type != nullptr && values.size() < type->fields.size()) item_type = type->fields[values.size()].type;
        values.push_back(ron_of_value(item, item_type));
    }
    return ron::Value::list(std::move(values));
}

ron::Value ron_of_variant(const VariantInfo& variant, const ScriptValue& given) {
    ron::Value payload = ron_of_value(given, variant.payload);
    if (!detail::is_spread(*variant.payload)) return ron::Value::tuple({std::move(payload)}, variant.name);
    if (payload.kind() != ron::Kind::Map) {
        if (payload.items().empty()) return ron::Value::tuple({std::move(payload)}, variant.name);
        return ron::Value::tuple({payload.items().begin(), payload.items().end()}, variant.name);
    }
    std::vector<ron::Entry> fields;
    for (ron::Entry& entry : payload.entries()) {
        fields.push_back({ron::Value::identifier(entry.key.text()), std::move(entry.value)});
    }
    return ron::Value::structure(std::move(fields), variant.name);
}

ron::Value ron_of_entries(const ScriptValue& map, const TypeInfo* type) {
    const ScriptValue::Map& given = *map.as_map();
    if (type != nullptr && type->kind == TypeKind::Enum && given.size() == 1) {
        const auto& [name, payload] = *given.begin();
        const VariantInfo* variant = detail::find_member(type->variants, name);
        if (variant != nullptr && variant->payload != nullptr) return ron_of_variant(*variant, payload);
        return ron::Value::string(name);
    }
    // A `Sun` keeps its colour as a vector.
    if (type != nullptr && type->id == typeid(Vec3) && map.find("r") && map.find("g") && map.find("b")) {
        return ron_of_items({*map.find("r"), *map.find("g"), *map.find("b")}, type);
    }
    std::vector<ron::Entry> entries;
    entries.reserve(given.size());
    for (const auto& [key, item] : given) {
        const TypeInfo* item_type = type != nullptr ? type->element : nullptr;
        if (const FieldInfo* field = type != nullptr ? detail::find_member(type->fields, key) : nullptr) {
            item_type = field->type;
        }
        entries.push_back({ron::Value::string(key), ron_of_value(item, item_type)});
    }
    return ron::Value::map(std::move(entries));
}

ron::Value ron_of_vector(Vec3 vector, const TypeInfo* type) {
    if (type != nullptr && type->id != typeid(Vec3) && !detail::is_opaque(*type)) {
        // In Lua, a table of `x`, `y` and `z` cannot be told from a vector.
        if (type->id != typeid(Quat) && detail::find_member(type->fields, "x") != nullptr) {
            return ron_of_value(ScriptValue::Map{{"x", vector.x}, {"y", vector.y}, {"z", vector.z}}, type);
        }
        return ron_of_items({vector.x, vector.y, vector.z}, type);
    }
    return ron::Value::tuple(
        {ron::Value::float32(vector.x), ron::Value::float32(vector.y), ron::Value::float32(vector.z)});
}

} // namespace

ScriptValue value_of_ron(const ron::Value& value) {
    switch (value.kind()) {
    case ron::Kind::Bool: return *value.as_bool();
    case ron::Kind::Integer: return value.as_int() ? ScriptValue{*value.as_int()} : ScriptValue{*value.as_double()};
    case ron::Kind::Float: return *value.as_double();
    case ron::Kind::Char: {
        std::string text;
        append_utf8(text, *value.as_char());
        return text;
    }
    case ron::Kind::String:
    case ron::Kind::Name: return value.text();
    case ron::Kind::Bytes: {
        ScriptValue::List bytes;
        for (const char byte : value.text()) bytes.emplace_back(static_cast<unsigned char>(byte));
        return bytes;
    }
    case ron::Kind::None: return {};
    case ron::Kind::Some: return value_of_ron(value.items().front());
    case ron::Kind::List:
    case ron::Kind::Tuple:
    case ron::Kind::Struct:
    case ron::Kind::Map: break;
    }
    if (value.name().empty()) return value_of_ron_group(value);
    return ScriptValue::Map{{std::string{value.name()}, value_of_ron_group(value)}};
}

ron::Value ron_of_value(const ScriptValue& value, const TypeInfo* type) {
    const TypeKind kind = type != nullptr ? type->kind : TypeKind::Raw;
    if (kind == TypeKind::Transparent) return ron_of_value(value, type->fields[0].type);
    if (kind == TypeKind::Optional && !value.is_nil()) return ron_of_value(value, type->element);
    switch (value.kind()) {
    case ScriptValue::Kind::Nil: return kind == TypeKind::Entity ? ron::Value::integer(0) : ron::Value::none();
    case ScriptValue::Kind::Bool: return ron::Value::boolean(*value.as_bool());
    case ScriptValue::Kind::Int: return ron::Value::integer(*value.as_int());
    case ScriptValue::Kind::Float:
        if (kind == TypeKind::Signed || kind == TypeKind::Unsigned) return rounded_ron(*value.as_float());
        return ron::Value::float64(*value.as_float());
    case ScriptValue::Kind::String: return ron::Value::string(*value.as_string());
    case ScriptValue::Kind::Vec3: return ron_of_vector(*value.as_vec3(), type);
    case ScriptValue::Kind::Entity:
        // As its id it would pass for a number.
        if (kind == TypeKind::Signed || kind == TypeKind::Unsigned || kind == TypeKind::Float) {
            return ron::Value::identifier("Entity");
        }
        return ron::Value::unsigned_integer(value.as_entity()->id);
    case ScriptValue::Kind::List:
    case ScriptValue::Kind::Map: break;
    }
    // An empty one serves as either.
    const bool wants_map = kind == TypeKind::Map || kind == TypeKind::Struct;
    const bool wants_list = kind == TypeKind::List || kind == TypeKind::Array;
    const bool is_map = wants_map    ? value.as_map() != nullptr
                        : wants_list ? value.as_list() == nullptr
                                     : value.kind() == ScriptValue::Kind::Map;
    return is_map ? ron_of_entries(value, type) : ron_of_items(*value.as_list(), type);
}

} // namespace troupe::script
