#include "troupe/editor/inspector/leaf_controls.hpp"

#include "troupe/assets/asset_codec.hpp"
#include "troupe/editor/inspector/asset_field.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace troupe::editor {
namespace {

std::string_view last_step_of(const Field& field) {
    return std::string_view{field.path}.substr(field.path.rfind('.') + 1);
}

std::optional<AssetKind> kind_of_file_in(const Field& field) {
    return referenced_kind(field.type.kind == TypeKind::Optional ? *field.type.element : field.type);
}

template <class T>
const T* field_as(const Field& field) {
    return field.type.id == typeid(T) ? static_cast<const T*>(field.object) : nullptr;
}

void draw_vec3(ComponentForm& form, const Field& field, Vec3 value) {
    if (last_step_of(field).ends_with("color") || last_step_of(field).ends_with("colour")) {
        if (const auto color = ui::color_control(field.path, {value.x, value.y, value.z}, false)) {
            const Vec3 changed{color->r, color->g, color->b};
            form.set(field.path, field.type.to_value(&changed));
        }
    } else if (const auto change = ui::vector_control(field.path, std::array<double, 3>{value.x, value.y, value.z})) {
        // One part alone, so that each of several entities keeps its other two.
        form.set(field.path_of(field.type.fields[change->index].name),
                 ron::Value::float32(static_cast<float>(change->value)));
    }
}

std::optional<ron::Value> edit_integer(const Field& field, const ron::Value& value) {
    if (!value.as_int()) {
        // Past the control's range, which only an id or a hash reaches.
        return ui::text_control(field.path, ron::write(value)).transform([](const std::string& text) {
            return ron::parse(SourceFile{"", text}).value_or(ron::Value::string(text));
        });
    }
    const bool is_signed = field.type.kind == TypeKind::Signed;
    const std::size_t bits = std::min<std::size_t>((field.type.size * CHAR_BIT) - (is_signed ? 1 : 0), 63);
    const auto most = static_cast<std::int64_t>((1ULL << bits) - 1);
    return ui::integer_control(field.path, *value.as_int(), is_signed ? -most - 1 : 0, most)
        .transform(ron::Value::integer);
}

std::optional<ron::Value> edit_leaf(const Field& field) {
    const auto as_value = [&](const auto& changed) { return field.type.to_value(&changed); };
    if (const auto* rotation = field_as<Quat>(field)) {
        return ui::rotation_control(field.path, *rotation).transform(as_value);
    }
    if (const auto* color = field_as<Color>(field))
        return ui::color_control(field.path, *color, true).transform(as_value);

    const ron::Value value = field.type.to_value(field.object);
    switch (field.type.kind) {
    case TypeKind::Bool: {
        bool flag = *value.as_bool();
        return ui::checkbox(field.path, flag) ? std::optional{ron::Value::boolean(flag)} : std::nullopt;
    }
    case TypeKind::Float:
        return ui::number_control(field.path, *value.as_double()).transform([&](double number) {
            return value.is_float32() ? ron::Value::float32(static_cast<float>(number)) : ron::Value::float64(number);
        });
    case TypeKind::String: return ui::text_control(field.path, value.text()).transform(ron::Value::string);
    default: return edit_integer(field, value);
    }
}

} // namespace

bool is_leaf(const Field& field) {
    switch (field.type.kind) {
    case TypeKind::Bool:
    case TypeKind::Signed:
    case TypeKind::Unsigned:
    case TypeKind::Float:
    case TypeKind::String:
    case TypeKind::Entity: return true;
    default:
        return field_as<Vec3>(field) != nullptr || field_as<Quat>(field) != nullptr ||
               field_as<Color>(field) != nullptr || kind_of_file_in(field);
    }
}

void draw_leaf(ComponentForm& form, const Field& field) {
    if (const std::optional<AssetKind> kind = kind_of_file_in(field)) return draw_asset_field(form, field, *kind);
    if (const auto* vector = field_as<Vec3>(field)) return draw_vec3(form, field, *vector);
    if (std::optional<ron::Value> value = edit_leaf(field)) form.set(field.path, std::move(*value));
    if (const auto* entity = field_as<Entity>(field))
        ui::tooltip(form.context().workspace.app().scene().name_of(*entity));
}

} // namespace troupe::editor
