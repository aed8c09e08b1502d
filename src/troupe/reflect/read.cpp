#include "troupe/base/entity.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_ops.hpp"

#include <algorithm>
#include <cstring>
#include <format>

namespace troupe {
namespace {

using detail::as;
using ron::Kind;
using ron::Value;

template <class Bits>
void store_as(void* object, std::uint64_t bits) {
    const auto narrow = static_cast<Bits>(bits);
    std::memcpy(object, &narrow, sizeof narrow);
}

void store_integer(void* object, std::size_t size, std::uint64_t bits) {
    switch (size) {
    case 1: return store_as<std::uint8_t>(object, bits);
    case 2: return store_as<std::uint16_t>(object, bits);
    case 4: return store_as<std::uint32_t>(object, bits);
    default: return store_as<std::uint64_t>(object, bits);
    }
}

bool is_sequence(const Value& value) {
    return value.kind() == Kind::List || value.kind() == Kind::Tuple;
}

/// A script has no tuples, fields or bare names, so its lists, maps and strings are accepted in their place.
bool is_key(const Value& value) {
    return value.kind() == Kind::String || value.kind() == Kind::Name;
}

/// Each `read_` function returns whether its whole value was good; an unknown field does not make it bad.
class Reader {
public:
    ReadProblems take_problems() { return std::move(problems_); }

    bool read(const TypeInfo& type, void* object, const Value& value) {
        const bool takes_some = type.kind == TypeKind::Optional || type.kind == TypeKind::Raw ||
                                type.kind == TypeKind::Transparent || type.kind == TypeKind::Custom;
        if (value.kind() == Kind::Some && !takes_some) return read(type, object, value.items()[0]);
        switch (type.kind) {
        case TypeKind::Bool: return assign<bool>(object, value.as_bool(), value, "`true` or `false`");
        case TypeKind::Signed:
        case TypeKind::Unsigned: return read_integer(type, object, value);
        case TypeKind::Float: return read_float(type, object, value);
        case TypeKind::String: return assign<std::string>(object, value.as_string(), value, "a string");
        case TypeKind::Entity: return read_entity(object, value);
        case TypeKind::Raw: as<Value>(object) = value; return true;
        case TypeKind::Optional: return read_optional(type, object, value);
        case TypeKind::Array: return read_array(type, object, value);
        case TypeKind::List: return read_list(type, object, value);
        case TypeKind::Map: return read_map(type, object, value);
        case TypeKind::Struct: return has_right_name(type, value) && read_struct(type, object, value);
        case TypeKind::Enum: return read_enum(type, object, value);
        case TypeKind::Transparent: return read(*type.fields[0].type, type.fields[0].address(object), value);
        case TypeKind::Custom: return read_custom(type, object, value);
        case TypeKind::Undeclared: break;
        }
        return fail(value, "the type of this field has not been declared", "declare it with `TypeRegistry::describe`");
    }

private:
    bool fail(const Value& value, std::string message, std::string hint = {}) {
        problems_.push_back({ReadProblem::Kind::BadValue, value.span(), std::move(message), std::move(hint)});
        return false;
    }

    bool mismatch(const Value& value, std::string_view wanted, std::string hint = {}) {
        const std::string place = field_.empty() ? "" : std::format(" for `{}`", field_);
        return fail(value, std::format("expected {}{}, found {}", wanted, place, ron::describe(value.kind())),
                    std::move(hint));
    }

    bool has_count(const Value& value, std::size_t count) {
        if (value.items().size() == count) return true;
        return fail(value,
                    std::format("expected {} value{}, found {}", count, count == 1 ? "" : "s", value.items().size()));
    }

    template <class T, class Found>
    bool assign(void* object, const std::optional<Found>& found, const Value& value, std::string_view wanted) {
        if (!found) return mismatch(value, wanted);
        as<T>(object) = *found;
        return true;
    }

    /// Lets `fill` work on `draft`, which becomes the object only if all went well.
    static bool replace(void* object, Object draft, FunctionRef<bool(void*)> fill) {
        if (!fill(draft.data())) return false;
        draft.type().move(object, draft.data());
        return true;
    }

    bool read_integer(const TypeInfo& type, void* object, const Value& value) {
        if (value.kind() != Kind::Integer) return mismatch(value, "an integer");
        const bool is_signed = type.kind == TypeKind::Signed;
        const std::uint64_t most = ~std::uint64_t{0} >> (64 - (8 * type.size) + (is_signed ? 1 : 0));
        const std::int64_t least = is_signed ? -static_cast<std::int64_t>(most) - 1 : 0;
        const std::optional<std::uint64_t> positive = value.as_unsigned();
        if (positive ? *positive > most : *value.as_int() < least) {
            return fail(value, std::format("{} is out of range", ron::write(value)),
                        std::format("it must be from {} to {}", least, most));
        }
        store_integer(object, type.size, positive ? *positive : static_cast<std::uint64_t>(*value.as_int()));
        return true;
    }

    bool read_float(const TypeInfo& type, void* object, const Value& value) {
        if (type.size == sizeof(double)) return assign<double>(object, value.as_double(), value, "a number");
        if (value.kind() == Kind::Float && !value.as_float()) {
            return fail(value, std::format("{} is too large for a 32-bit float", ron::write(value)));
        }
        return assign<float>(object, value.as_float(), value, "a number");
    }

    bool read_entity(void* object, const Value& value) {
        return assign<std::uint64_t>(&as<Entity>(object).id, value.as_unsigned(), value, "an entity's id");
    }

    bool read_optional(const TypeInfo& type, void* object, const Value& value) {
        if (value.kind() == Kind::None) {
            type.ops.resize(object, 0);
            return true;
        }
        const bool was_empty = type.ops.count(object) == 0;
        type.ops.resize(object, 1);
        const Value& inner = value.kind() == Kind::Some ? value.items()[0] : value;
        const bool good = read(*type.element, type.ops.item(object, 0), inner);
        if (!good && was_empty) type.ops.resize(object, 0);
        return good;
    }

    bool read_items(const TypeInfo& type, void* object, const Value& value) {
        bool good = true;
        std::size_t index = 0;
        for (const Value& item : value.items()) good &= read(*type.element, type.ops.item(object, index++), item);
        return good;
    }

    bool read_array(const TypeInfo& type, void* object, const Value& value) {
        const std::size_t count = type.ops.count(object);
        if (!is_sequence(value)) return mismatch(value, std::format("a tuple of {} values", count));
        return has_count(value, count) &&
               replace(object, Object{type, object}, [&](void* draft) { return read_items(type, draft, value); });
    }

    bool read_list(const TypeInfo& type, void* object, const Value& value) {
        if (value.kind() != Kind::List) return mismatch(value, "a list", "write it as `[a, b]`");
        return replace(object, Object{type}, [&](void* draft) {
            type.ops.resize(draft, value.items().size());
            return read_items(type, draft, value);
        });
    }

    bool read_map(const TypeInfo& type, void* object, const Value& value) {
        if (value.kind() != Kind::Map && !value.is_struct()) {
            return mismatch(value, "a map", "write it as `{\"key\": value}`");
        }
        return replace(object, Object{type}, [&](void* draft) {
            bool good = true;
            for (const auto& [key, item] : value.entries()) {
                good &= is_key(key) ? read(*type.element, type.ops.insert(draft, key.text()), item)
                                    : mismatch(key, "a string as the key");
            }
            return good;
        });
    }

    bool has_right_name(const TypeInfo& type, const Value& value) {
        const std::string_view name = value.name();
        if (name.empty() || name == type.name || std::ranges::contains(type.aliases, name)) return true;
        return fail(value, std::format("expected `{}`, found `{}`", type.name, name), "the name may be left out");
    }

    bool read_struct(const TypeInfo& type, void* object, const Value& value) {
        if (type.positional && is_sequence(value)) return read_positional(type, object, value);
        if (!value.is_struct() && value.kind() != Kind::Map && value.kind() != Kind::Name) {
            return mismatch(value, std::format("`{}`", type.name), example_of(type));
        }
        bool good = true;
        for (const auto& [key, item] : value.entries()) {
            if (!is_key(key)) {
                good = mismatch(key, "the name of a field");
            } else if (const FieldInfo* field = detail::find_member(type.fields, key.text())) {
                good &= read_field(*field, object, item);
            } else {
                problems_.push_back(detail::unknown_field(type, key.text(), key.span()));
            }
        }
        if (type.hooks.after_read) {
            type.hooks.after_read(object, [&](std::string_view name) { return value.find(name) != nullptr; });
        }
        return good;
    }

    bool read_positional(const TypeInfo& type, void* object, const Value& value) {
        const auto fill = [&](void* draft) {
            bool good = true;
            std::size_t index = 0;
            for (const FieldInfo& field : type.fields) good &= read_field(field, draft, value.items()[index++]);
            if (type.hooks.after_read) type.hooks.after_read(draft, [](std::string_view) { return true; });
            return good;
        };
        return has_count(value, type.fields.size()) && replace(object, Object{type, object}, fill);
    }

    bool read_field(const FieldInfo& field, void* owner, const Value& value) {
        if (field.options.transient) {
            problems_.push_back(detail::read_only_field(field, value.span()));
            return false;
        }
        const std::string_view outer = std::exchange(field_, field.name);
        const bool good = read(*field.type, field.address(owner), value);
        field_ = outer;
        return good;
    }

    static std::string example_of(const TypeInfo& type) {
        std::string inside;
        for (const FieldInfo& field : type.fields) {
            inside += (inside.empty() ? "" : ", ") + field.name + (type.positional ? "" : ": ...");
        }
        return std::format("write it as `({})`", inside);
    }

    bool read_enum(const TypeInfo& type, void* object, const Value& value) {
        const std::string_view name = is_key(value) ? value.text() : value.name();
        // To the parser, a variant named `None` is the option.
        const VariantInfo* variant = detail::find_member(type.variants, value.kind() == Kind::None ? "None" : name);
        if (variant == nullptr) {
            std::string hint = detail::suggest_member(type.variants, name);
            if (name.empty()) return mismatch(value, std::format("a variant of `{}`", type.name), std::move(hint));
            return fail(value, std::format("`{}` has no variant `{}`", type.name, name), std::move(hint));
        }
        if (variant->payload == nullptr) {
            if (!value.items().empty() || !value.entries().empty()) {
                return fail(value, std::format("`{}` takes no values", name));
            }
            type.ops.select(object, variant->tag);
            return true;
        }
        if (type.ops.tag(object) == variant->tag) return read_payload(*variant, type.ops.payload(object), value);
        return replace(object, Object{type}, [&](void* draft) {
            type.ops.select(draft, variant->tag);
            return read_payload(*variant, type.ops.payload(draft), value);
        });
    }

    bool read_payload(const VariantInfo& variant, void* payload, const Value& value) {
        const TypeInfo& type = *variant.payload;
        if (is_key(value)) return fail(value, std::format("expected `{}(...)`, with its values", variant.name));
        // `Box(1, 2, 3)` can only mean `Box((1, 2, 3))`.
        const bool wrapped = !detail::is_spread(type) && (value.items().size() == 1 || type.kind != TypeKind::Struct);
        if (!wrapped) return read_struct(type, payload, value);
        return has_count(value, 1) && read(type, payload, value.items()[0]);
    }

    bool read_custom(const TypeInfo& type, void* object, const Value& value) {
        return replace(object, Object{type, object}, [&](void* draft) {
            std::expected<void, std::string> result = type.hooks.read(draft, value);
            return result || fail(value, std::move(result.error()));
        });
    }

    ReadProblems problems_;
    /// The innermost field being read, for messages.
    std::string_view field_;
};

} // namespace

Diagnostic ReadProblem::locate(const SourceFile& file) const {
    return file.error(span, Phase::Load, kind == Kind::UnknownField ? "UnknownField" : "BadValue", message, hint);
}

std::string ReadProblem::text() const {
    return hint.empty() ? message : message + "; " + hint;
}

bool has_bad_value(const ReadProblems& problems) {
    return std::ranges::contains(problems, ReadProblem::Kind::BadValue, &ReadProblem::kind);
}

ReadProblems TypeInfo::read(void* object, const ron::Value& value) const {
    Reader reader;
    reader.read(*this, object, value);
    return reader.take_problems();
}

} // namespace troupe
