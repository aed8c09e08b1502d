#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_ops.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

namespace troupe {
namespace {

using detail::as;
using detail::item_of;
using detail::payload_of;
using ron::Kind;

template <class Integer>
Integer load(const void* object) {
    Integer value = 0;
    std::memcpy(&value, object, sizeof value);
    return value;
}

std::uint64_t load_unsigned(const void* object, std::size_t size) {
    switch (size) {
    case 1: return load<std::uint8_t>(object);
    case 2: return load<std::uint16_t>(object);
    case 4: return load<std::uint32_t>(object);
    default: return load<std::uint64_t>(object);
    }
}

std::int64_t load_signed(const void* object, std::size_t size) {
    const std::size_t spare_bits = 64 - (8 * size);
    return static_cast<std::int64_t>(load_unsigned(object, size) << spare_bits) >> spare_bits;
}

/// A baseline is always what a read of the result would merge into. So where a read starts from a default (a list's
/// item, another variant), the baseline is that default.
class Walker {
public:
    Walker(ron::Visitor& visitor, const VisitOptions& options)
        : visitor_(visitor), saved_only_(options.saved_only), omits_(options.baseline != nullptr) {}

    void walk(const TypeInfo& type, const void* object, const void* baseline) {
        switch (type.kind) {
        case TypeKind::Bool: return visitor_.boolean(as<bool>(object));
        case TypeKind::Signed: return visitor_.integer(load_signed(object, type.size));
        case TypeKind::Unsigned: return visitor_.unsigned_integer(load_unsigned(object, type.size));
        case TypeKind::Float:
            return type.size == sizeof(float) ? visitor_.float32(as<float>(object))
                                              : visitor_.float64(as<double>(object));
        case TypeKind::String: return visitor_.string(as<std::string>(object));
        case TypeKind::Entity: return visitor_.unsigned_integer(as<Entity>(object).id);
        case TypeKind::Raw: return ron::visit(as<ron::Value>(object), visitor_);
        case TypeKind::Optional:
            return type.ops.count(object) == 0 ? visitor_.none() : walk_items(Kind::Some, type, object, baseline);
        case TypeKind::Array: return walk_items(Kind::Tuple, type, object, baseline);
        case TypeKind::List: return walk_items(Kind::List, type, object, nullptr);
        case TypeKind::Map: return walk_map(type, object);
        case TypeKind::Struct: return walk_struct(type, {}, object, baseline);
        case TypeKind::Enum: return walk_enum(type, object, baseline);
        case TypeKind::Transparent: return walk_field(type.fields[0], object, baseline);
        case TypeKind::Custom: return type.hooks.write(object, visitor_);
        case TypeKind::Undeclared: break;
        }
        visitor_.begin(Kind::Tuple, {});
        visitor_.end(Kind::Tuple);
    }

private:
    void walk_field(const FieldInfo& field, const void* owner, const void* baseline) {
        walk(*field.type, field.in(owner), baseline != nullptr ? field.in(baseline) : nullptr);
    }

    void walk_items(Kind kind, const TypeInfo& type, const void* object, const void* baseline) {
        const std::size_t count = type.ops.count(object);
        const std::size_t merged = baseline != nullptr ? type.ops.count(baseline) : 0;
        visitor_.begin(kind, {});
        for (std::size_t i = 0; i < count; ++i) {
            walk(*type.element, item_of(type, object, i), i < merged ? item_of(type, baseline, i) : nullptr);
        }
        visitor_.end(kind);
    }

    void walk_map(const TypeInfo& type, const void* object) {
        const auto walk_entry = [&](std::string_view key, const void* value) {
            visitor_.string(key);
            walk(*type.element, value, nullptr);
        };
        visitor_.begin(Kind::Map, {});
        if (type.ops.sorted) {
            type.ops.each(object, walk_entry);
        } else {
            std::vector<std::pair<std::string_view, const void*>> entries;
            entries.reserve(type.ops.count(object));
            type.ops.each(object, [&](std::string_view key, const void* value) { entries.emplace_back(key, value); });
            std::ranges::sort(entries);
            for (const auto& [key, value] : entries) walk_entry(key, value);
        }
        visitor_.end(Kind::Map);
    }

    void walk_struct(const TypeInfo& type, std::string_view name, const void* object, const void* baseline) {
        if (omits_ && baseline == nullptr) return walk_struct(type, name, object, Object{type}.data());
        const Kind kind = type.positional ? Kind::Tuple : Kind::Struct;
        visitor_.begin(kind, name);
        for (const FieldInfo& field : type.fields) {
            if (!type.positional) {
                if (is_left_out(field, object, baseline)) continue;
                visitor_.field(field.name);
            }
            walk_field(field, object, baseline);
        }
        visitor_.end(kind);
    }

    [[nodiscard]] bool is_left_out(const FieldInfo& field, const void* object, const void* baseline) const {
        if (field.options.transient && saved_only_) return true;
        return omits_ && !field.options.always_written && field.type->equal(field.in(object), field.in(baseline));
    }

    void walk_enum(const TypeInfo& type, const void* object, const void* baseline) {
        const VariantInfo* variant = detail::variant_of(type, object);
        if (variant == nullptr) return visitor_.integer(type.ops.tag(object));
        if (variant->payload == nullptr) return visitor_.identifier(variant->name);
        const bool merges = baseline != nullptr && type.ops.tag(baseline) == variant->tag;
        const void* inner_baseline = merges ? payload_of(type, baseline) : nullptr;
        if (detail::is_spread(*variant->payload)) {
            return walk_struct(*variant->payload, variant->name, payload_of(type, object), inner_baseline);
        }
        visitor_.begin(Kind::Tuple, variant->name);
        walk(*variant->payload, payload_of(type, object), inner_baseline);
        visitor_.end(Kind::Tuple);
    }

    ron::Visitor& visitor_;
    bool saved_only_;
    bool omits_;
};

} // namespace

void TypeInfo::visit(const void* object, ron::Visitor& visitor, const VisitOptions& options) const {
    Walker{visitor, options}.walk(*this, object, options.baseline);
}

ron::Value TypeInfo::to_value(const void* object, const VisitOptions& options) const {
    return ron::build([&](ron::Visitor& visitor) { visit(object, visitor, options); });
}

std::string TypeInfo::to_text(const void* object, ron::Style style, bool omit_defaults) const {
    std::optional<Object> defaults;
    if (omit_defaults) defaults.emplace(*this);
    const VisitOptions options{.saved_only = true, .baseline = defaults ? defaults->data() : nullptr};
    return ron::write([&](ron::Visitor& visitor) { visit(object, visitor, options); }, style);
}

bool TypeInfo::equal(const void* a, const void* b) const {
    if (kind == TypeKind::Struct) {
        return std::ranges::all_of(fields, [&](const FieldInfo& field) {
            return field.options.transient || field.type->equal(field.in(a), field.in(b));
        });
    }
    if (ops.count != nullptr && kind != TypeKind::Custom && ops.count(a) != ops.count(b)) return false;
    return to_value(a, {.saved_only = true}) == to_value(b, {.saved_only = true});
}

} // namespace troupe
