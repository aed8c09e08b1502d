#include "troupe/animation/field_path.hpp"

#include "troupe/base/math.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"

#include <algorithm>
#include <format>
#include <ranges>

namespace troupe::animation {
namespace {

std::unexpected<ReadProblem> no_field(std::string message, std::string hint = {}) {
    return std::unexpected{ReadProblem{ReadProblem::Kind::UnknownField, {}, std::move(message), std::move(hint)}};
}

const FieldInfo* field_named(const TypeInfo& owner, std::string_view step) {
    for (std::size_t index = 0; owner.positional && index < owner.fields.size(); ++index) {
        if (step == std::to_string(index)) return &owner.fields[index];
    }
    return detail::find_member(owner.fields, step);
}

std::size_t offset_of(const FieldInfo& field, const TypeInfo& owner) {
    Object sample{owner};
    return static_cast<std::size_t>(static_cast<std::byte*>(field.address(sample.data())) -
                                    static_cast<std::byte*>(sample.data()));
}

} // namespace

std::expected<FieldPath, ReadProblem> FieldPath::find(const TypeRegistry& types, std::string_view path) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos || dot + 1 == path.size()) {
        return no_field(std::format("the path `{}` names no field", path),
                        "write `Component.field`, as in `Transform.translation`");
    }
    const std::string_view name = path.substr(0, dot);
    const TypeInfo* component = types.find_ignoring_case(name);
    if (component == nullptr) return no_field(std::format("no component named `{}`", name), types.suggest(name));

    constexpr std::ptrdiff_t most_steps = 64;
    if (std::ranges::count(path, '.') > most_steps)
        return no_field(std::format("a path has at most {} steps", most_steps));
    std::expected<FieldPath, ReadProblem> reached = FieldPath{.component = component, .type = component, .offset = 0};
    for (const auto step : std::views::split(path.substr(dot + 1), '.')) {
        reached = reached->enter(std::string_view{step});
        if (!reached) break;
    }
    return reached;
}

FieldPath FieldPath::unwrapped() const {
    FieldPath inner = *this;
    while (inner.type != nullptr &&
           (inner.type->kind == TypeKind::Optional || inner.type->kind == TypeKind::Transparent)) {
        inner.type = inner.type->kind == TypeKind::Optional ? inner.type->element : inner.type->fields.front().type;
        inner.offset.reset();
    }
    return inner;
}

std::expected<FieldPath, ReadProblem> FieldPath::enter(std::string_view step) const {
    const auto inside = [&](std::string_view name, const TypeInfo* part) {
        return FieldPath{component, std::format("{}{}{}", path, path.empty() ? "" : ".", name), part};
    };
    const FieldPath outer = unwrapped();
    if (outer.type == nullptr || detail::is_opaque(*outer.type)) return inside(step, nullptr);
    const TypeInfo& owner = *outer.type;
    if (owner.id == typeid(Quat)) {
        return no_field("a rotation is keyed whole", std::format("key `{}.{}` with three angles in degrees, as in "
                                                                 "`(0, 90, 0)`",
                                                                 component->name, path));
    }
    if (owner.element != nullptr) return inside(step, owner.element);
    for (const VariantInfo& variant : owner.variants) {
        if (variant.payload == nullptr) continue;
        if (auto part = FieldPath{component, path, variant.payload}.enter(step)) return part;
    }
    if (owner.kind != TypeKind::Struct)
        return no_field(std::format("`{}.{}` has no part `{}`", component->name, path, step));

    const FieldInfo* field = field_named(owner, step);
    if (field == nullptr) return std::unexpected{detail::unknown_field(owner, step, {})};
    if (field->options.transient) return std::unexpected{detail::read_only_field(*field, {})};
    FieldPath part = inside(field->name, field->type);
    if (outer.offset && !owner.hooks.after_read) part.offset = *outer.offset + offset_of(*field, owner);
    return part;
}

} // namespace troupe::animation
