#include "troupe/script/reflected_values.hpp"

#include "troupe/reflect/access.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/ron_values.hpp"
#include "troupe/world/scene.hpp"

#include <format>
#include <stdexcept>

namespace troupe::script {
namespace {

struct FieldPath {
    std::string_view component;
    std::string_view field;
};

FieldPath split_path(std::string_view path) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) {
        constexpr std::size_t most_quoted = 80;
        throw std::invalid_argument{std::format("the path `{}` has no dot: write `Component.field`",
                                                path.size() <= most_quoted ? path : "...")};
    }
    return {path.substr(0, dot), path.substr(dot + 1)};
}

ScriptValue reflected_parts(const TypeInfo& type, const void* object) {
    ScriptValue::Map parts;
    if (type.kind == TypeKind::Map) {
        type.ops.each(object, [&](std::string_view key, const void* item) {
            parts.emplace(key, reflected_value(*type.element, item));
        });
    }
    for (const FieldInfo& field : type.fields)
        parts.emplace(field.name, reflected_value(*field.type, field.in(object)));
    return parts;
}

ScriptValue reflected_items(const TypeInfo& type, const void* object) {
    ScriptValue::List items(type.ops.count(object));
    for (std::size_t index = 0; index < items.size(); ++index) {
        items[index] = reflected_value(*type.element, detail::item_of(type, object, index));
    }
    return items;
}

ScriptValue reflected_variant(const TypeInfo& type, const void* object) {
    const VariantInfo* variant = detail::variant_of(type, object);
    if (variant == nullptr) return type.ops.tag(object);
    if (variant->payload == nullptr) return variant->name;
    return ScriptValue::Map{{variant->name, reflected_value(*variant->payload, detail::payload_of(type, object))}};
}

ScriptValue value_at(const TypeInfo& type, const void* object, std::string_view field) {
    const detail::Reached reached = detail::reach(type, object, field);
    if (reached.is_end) return reflected_value(*reached.type, reached.object);
    if (!detail::is_opaque(*reached.type) || reached.rest.empty()) return {};
    const auto part = reached.type->get(reached.object, reached.rest);
    return part ? value_of_ron(*part) : ScriptValue{};
}

/// The declared type that a write to `field` meets, if there is one.
const TypeInfo* type_at(const TypeInfo& type, const void* object, std::string_view field) {
    const detail::Reached reached = detail::reach(type, object, field);
    if (reached.is_end) return reached.type;
    return reached.type->kind == TypeKind::Map ? reached.type->element : nullptr;
}

std::expected<void, std::string> write_at(const TypeInfo& type, void* object, std::string_view field,
                                          const ScriptValue& value) {
    const auto done = type.set(object, field, ron_of_value(value, type_at(type, object, field)));
    if (done) return {};
    return std::unexpected{done.error().text()};
}

} // namespace

ScriptValue reflected_value(const TypeInfo& type, const void* object) {
    switch (type.kind) {
    case TypeKind::Bool: return detail::as<bool>(object);
    case TypeKind::Float: return type.size == sizeof(float) ? detail::as<float>(object) : detail::as<double>(object);
    case TypeKind::String: return detail::as<std::string>(object);
    case TypeKind::Entity: return detail::as<Entity>(object) ? ScriptValue{detail::as<Entity>(object)} : ScriptValue{};
    case TypeKind::Optional:
        if (type.ops.count(object) == 0) return {};
        return reflected_value(*type.element, detail::item_of(type, object, 0));
    case TypeKind::Array:
    case TypeKind::List: return reflected_items(type, object);
    case TypeKind::Map:
    case TypeKind::Struct: return type.id == typeid(Vec3) ? detail::as<Vec3>(object) : reflected_parts(type, object);
    case TypeKind::Enum: return reflected_variant(type, object);
    case TypeKind::Transparent: return reflected_value(*type.fields[0].type, type.fields[0].in(object));
    case TypeKind::Raw: return value_of_ron(detail::as<ron::Value>(object));
    case TypeKind::Signed:
    case TypeKind::Unsigned:
    case TypeKind::Custom: return value_of_ron(type.to_value(object));
    case TypeKind::Undeclared: break;
    }
    return {};
}

void require_field(std::string_view path) {
    split_path(path);
}

ScriptValue get_reflected(const Scene& scene, Entity entity, std::string_view path) {
    const FieldPath parts = split_path(path);
    const TypeInfo* type = scene.types().find_ignoring_case(parts.component);
    ScriptValue found;
    if (type == nullptr || parts.field.empty()) return found;
    scene.read(entity, type->id, [&](const void* object) { found = value_at(*type, object, parts.field); });
    return found;
}

std::expected<void, std::string> set_reflected(Scene& scene, Entity entity, std::string_view path,
                                               const ScriptValue& value) {
    const FieldPath parts = split_path(path);
    const TypeInfo* type = scene.types().find_ignoring_case(parts.component);
    if (type == nullptr) {
        const std::string hint = scene.types().suggest(parts.component);
        return std::unexpected{
            std::format("no component named `{}`{}{}", parts.component, hint.empty() ? "" : "; ", hint)};
    }
    if (parts.field.empty()) return std::unexpected{std::format("the path `{}` names no field", path)};

    std::expected<void, std::string> done;
    const bool has_it = scene.patch(entity, type->id, [&](void* object) {
        if (type->id != typeid(Transform)) {
            done = write_at(*type, object, parts.field, value);
            return;
        }
        Transform draft = detail::as<Transform>(object);
        done = write_at(*type, &draft, parts.field, value);
        if (done && !is_finite(draft)) done = std::unexpected{"a transform cannot hold NaN or infinity"};
        if (done) detail::as<Transform>(object) = draft;
    });
    if (!has_it) return std::unexpected{std::format("`{}` has no `{}`", scene.name_of(entity), type->name)};
    return done;
}

} // namespace troupe::script
