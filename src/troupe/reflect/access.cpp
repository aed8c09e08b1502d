#include "troupe/reflect/access.hpp"

#include "troupe/base/math.hpp"

#include <algorithm>
#include <format>

namespace troupe::detail {

const VariantInfo* variant_of(const TypeInfo& choice, const void* object) {
    const std::int64_t tag = choice.ops.tag(object);
    for (const VariantInfo& variant : choice.variants) {
        if (variant.tag == tag) return &variant;
    }
    return nullptr;
}

bool is_spread(const TypeInfo& payload) {
    return payload.kind == TypeKind::Struct && payload.id != typeid(Vec3) && payload.id != typeid(Quat);
}

ReadProblem unknown_field(const TypeInfo& owner, std::string_view name, Span span) {
    // If no field starts as the name does, the nearest tends to be another word, as `rotation` is to `position`.
    const auto starts_alike = [&](const FieldInfo& field) {
        return ascii_lower(field.name).starts_with(ascii_lower(name.substr(0, 1)));
    };
    return {ReadProblem::Kind::UnknownField, span, std::format("`{}` has no field `{}`", owner.name, name),
            suggest_member(owner.fields, std::ranges::any_of(owner.fields, starts_alike) ? name : "")};
}

ReadProblem read_only_field(const FieldInfo& field, Span span) {
    return {.span = span, .message = std::format("the field `{}` is read-only", field.name)};
}

} // namespace troupe::detail
