#include "troupe/script/plain_field.hpp"

#include "troupe/reflect/access.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/world/components.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <ranges>

namespace troupe::script {
namespace {

template <class T>
T load_from(const void* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class T>
bool store_in(std::byte* bytes, T value) {
    std::memcpy(bytes, &value, sizeof value);
    return true;
}

/// The low `size` bytes of `bits`, as an integer of that size and sign would hold them.
std::int64_t widened(std::uint64_t bits, std::size_t size, bool is_signed) {
    const std::size_t unused = 64 - (8 * size);
    return is_signed ? static_cast<std::int64_t>(bits << unused) >> unused
                     : static_cast<std::int64_t>((bits << unused) >> unused);
}

bool encode_float(const vm::Value& value, std::byte* bytes) {
    if (!value.is_number()) return false;
    const float narrow =
        value.is(vm::Type::Int) ? static_cast<float>(value.as_int()) : static_cast<float>(value.as_float());
    return std::isfinite(narrow) && store_in(bytes, narrow);
}

bool encode_vec3(const vm::Value& value, std::byte* bytes) {
    return value.is(vm::Type::Vec3) && is_finite(value.as_vec3()) && store_in(bytes, value.as_vec3());
}

std::size_t count_channels(const vm::Value& color) {
    if (color.is(vm::Type::Array)) return color.as<vm::Array>().size();
    if (color.is(vm::Type::Map)) return color.as<vm::Map>().size();
    return color.is(vm::Type::Vec3) ? 3 : 0;
}

/// False unless it has just the first `count` channels.
bool encode_color(const vm::Value& color, std::size_t count, std::byte* bytes) {
    constexpr std::array<std::string_view, 4> names{"r", "g", "b", "a"};
    if (count_channels(color) != count) return false;
    if (color.is(vm::Type::Vec3)) return encode_vec3(color, bytes);
    for (std::size_t index = 0; index < count; ++index) {
        const vm::Value* channel =
            color.is(vm::Type::Map) ? color.as<vm::Map>().find(names[index]) : &color.as<vm::Array>().items()[index];
        if (channel == nullptr || !encode_float(*channel, bytes + (index * sizeof(float)))) return false;
    }
    return true;
}

} // namespace

std::optional<PlainField> PlainField::find(const TypeRegistry& types, std::string_view path) {
    const std::size_t dot = path.find('.');
    PlainField found;
    found.bytes_.component = dot != std::string_view::npos ? types.find_ignoring_case(path.substr(0, dot)) : nullptr;
    if (found.bytes_.component == nullptr || !found.bytes_.component->component) return std::nullopt;

    Object sample{*found.bytes_.component};
    const TypeInfo* type = found.bytes_.component;
    void* part = sample.data();
    for (const auto step : std::views::split(path.substr(dot + 1), '.')) {
        const FieldInfo* field =
            type->kind == TypeKind::Struct ? detail::find_member(type->fields, std::string_view{step}) : nullptr;
        if (field == nullptr) return std::nullopt;
        found.is_writable_ = found.is_writable_ && !field->options.transient && !type->hooks.after_read;
        part = field->address(part);
        type = field->type;
    }
    found.bytes_.offset = std::bit_cast<std::uintptr_t>(part) - std::bit_cast<std::uintptr_t>(sample.data());
    found.bytes_.size = type->size;
    found.kind_ = type->kind;
    found.is_color_ = type->id == typeid(Color);
    const bool is_plain = type->kind <= TypeKind::Float || type->id == typeid(Vec3) || found.is_color_;
    return is_plain && found.bytes_.offset < found.bytes_.component->size ? std::optional{found} : std::nullopt;
}

PlainField PlainField::changed_by(const vm::Value& value) const {
    PlainField part = *this;
    if (is_color_ && count_channels(value) == 3) part.bytes_.size = offsetof(Color, a);
    return part;
}

std::optional<vm::Value> PlainField::read(const void* component) const {
    // A colour is read as a map, which needs a heap.
    if (is_color_) return std::nullopt;
    const std::byte* bytes = static_cast<const std::byte*>(component) + bytes_.offset;
    if (kind_ == TypeKind::Float) {
        return vm::Value::number(bytes_.size == sizeof(float) ? load_from<float>(bytes) : load_from<double>(bytes));
    }
    if (kind_ == TypeKind::Bool) return vm::Value::boolean(load_from<bool>(bytes));
    if (kind_ == TypeKind::Struct) return vm::Value::vec3(load_from<Vec3>(bytes));
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes, bytes_.size);
    const std::int64_t number = widened(bits, bytes_.size, kind_ == TypeKind::Signed);
    return kind_ == TypeKind::Unsigned && number < 0 ? std::nullopt : std::optional{vm::Value::integer(number)};
}

bool PlainField::encode(const vm::Value& value, std::byte* bytes) const {
    if (kind_ == TypeKind::Float) {
        if (bytes_.size == sizeof(float)) return encode_float(value, bytes);
        return value.is_number() && std::isfinite(value.to_float()) && store_in(bytes, value.to_float());
    }
    if (kind_ == TypeKind::Bool) return value.is(vm::Type::Bool) && store_in(bytes, value.as_bool());
    if (is_color_) return encode_color(value, bytes_.size / sizeof(float), bytes);
    if (kind_ == TypeKind::Struct) return encode_vec3(value, bytes);
    if (!value.is(vm::Type::Int)) return false;
    const std::int64_t number = value.as_int();
    const bool is_signed = kind_ == TypeKind::Signed;
    if (widened(static_cast<std::uint64_t>(number), bytes_.size, is_signed) != number || (!is_signed && number < 0))
        return false;
    std::memcpy(bytes, &number, bytes_.size);
    return true;
}

} // namespace troupe::script
