#include "troupe/script/check/field_paths.hpp"

#include "troupe/base/parse_number.hpp"
#include "troupe/reflect/access.hpp"

#include <algorithm>
#include <format>
#include <optional>
#include <ranges>

namespace troupe::script {
namespace {

using TypeOfPart = std::expected<const TypeInfo*, ReadProblem>;

TypeOfPart no_such_part(std::string_view step, std::string_view reason) {
    return std::unexpected{ReadProblem{.kind = ReadProblem::Kind::UnknownField,
                                       .message = std::format("there is no `{:.200}`: {}", step, reason)}};
}

TypeOfPart type_of_part(const TypeInfo& type, std::string_view step, bool is_last, bool is_written) {
    const std::optional<std::size_t> index = parse_number<std::size_t>(step);
    switch (type.kind) {
    case TypeKind::Struct: {
        const FieldInfo* field = detail::find_member(type.fields, step);
        if (type.positional && index && *index < type.fields.size()) field = &type.fields[*index];
        if (field == nullptr) return std::unexpected{detail::unknown_field(type, step, {})};
        if (is_written && field->options.transient) return std::unexpected{detail::read_only_field(*field, {})};
        return field->type;
    }
    case TypeKind::Transparent: return type_of_part(*type.fields.front().type, step, is_last, is_written);
    case TypeKind::Optional: return type_of_part(*type.element, step, is_last, is_written);
    case TypeKind::Array:
    case TypeKind::List: return index ? type.element : no_such_part(step, "a list has indices, from 0");
    // A key may have dots in it.
    case TypeKind::Map: return is_last ? type.element : nullptr;
    case TypeKind::Enum: {
        const auto has_it = [&](const VariantInfo& variant) {
            return variant.payload != nullptr && type_of_part(*variant.payload, step, is_last, false).has_value();
        };
        if (std::ranges::any_of(type.variants, has_it)) return nullptr;
        return no_such_part(step, std::format("no variant of `{}` has such a part", type.name));
    }
    default: return detail::is_opaque(type) ? nullptr : no_such_part(step, "the value before it has no parts");
    }
}

} // namespace

TypeOfPart type_of_field(const TypeInfo& owner, std::string_view path, bool is_written) {
    TypeOfPart reached = &owner;
    for (const auto step : std::views::split(path, '.')) {
        reached = type_of_part(**reached, std::string_view{step}, step.end() == path.end(), is_written);
        if (reached.value_or(nullptr) == nullptr) break;
    }
    return reached;
}

} // namespace troupe::script
