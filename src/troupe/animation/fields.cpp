#include "troupe/animation/fields.hpp"

#include "troupe/base/rotation.hpp"
#include "troupe/reflect/access.hpp"
#include "troupe/reflect/type_ops.hpp"

#include <algorithm>

namespace troupe::animation {
namespace {

using detail::as;

/// Null if only RON can reach it.
const void* address_of(const TypeInfo& type, const void* component, const Channel& channel) {
    if (channel.offset) return static_cast<const std::byte*>(component) + *channel.offset;
    const detail::Reached reached = detail::reach(type, component, channel.path);
    const bool is_plain = reached.type->kind == TypeKind::Float || reached.type->id == typeid(Quat);
    return reached.is_end && is_plain && reached.type == channel.type ? reached.object : nullptr;
}

ron::Value whole_number(const TypeInfo& type, double number) {
    const bool is_signed = type.kind == TypeKind::Signed;
    const double span = std::ldexp(1.0, static_cast<int>(8 * type.size) - (is_signed ? 1 : 0));
    const double held = std::clamp(std::round(number), is_signed ? -span : 0.0, std::nextafter(span, 0.0));
    return is_signed ? ron::Value::integer(static_cast<std::int64_t>(held))
                     : ron::Value::unsigned_integer(static_cast<std::uint64_t>(held));
}

ron::Value ron_of(const Channel& channel, const double* numbers) {
    if (channel.kind == Channel::Kind::Rotation) {
        const Quat rotation = rotation_at(numbers);
        return channel.type->to_value(&rotation);
    }
    const TypeKind kind = channel.type != nullptr ? channel.type->kind : TypeKind::Raw;
    if (kind == TypeKind::Signed || kind == TypeKind::Unsigned) return whole_number(*channel.type, *numbers);
    return ron::Value::float64(*numbers);
}

} // namespace

void read_numbers(const TypeInfo& type, const void* component, const Channel& channel, double* numbers) {
    const void* field = address_of(type, component, channel);
    *numbers = unkeyed;
    if (channel.kind == Channel::Kind::Rotation) {
        if (field != nullptr && is_finite(as<Quat>(field))) put_rotation(unit_length(as<Quat>(field)), numbers);
        return;
    }
    if (field != nullptr) {
        *numbers = channel.type->size == sizeof(float) ? as<float>(field) : as<double>(field);
    } else if (const auto value = type.get(component, channel.path)) {
        const ron::Value& plain = value->kind() == ron::Kind::Some ? value->items().front() : *value;
        *numbers = plain.as_double().value_or(unkeyed);
    }
    if (!std::isfinite(*numbers)) *numbers = unkeyed;
}

std::expected<void, std::string> write_numbers(const TypeInfo& type, void* component, const Channel& channel,
                                               const double* numbers) {
    const bool is_narrow = channel.type != nullptr && channel.type->size != sizeof(double);
    const double largest = is_narrow ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    for (std::size_t index = 0; index < channel.width(); ++index) {
        if (!(std::abs(numbers[index]) <= largest)) return std::unexpected{"its value would not be finite"};
    }
    if (!channel.offset) return write_constant(type, component, channel, ron_of(channel, numbers));

    void* field = static_cast<std::byte*>(component) + *channel.offset;
    if (channel.kind == Channel::Kind::Rotation) {
        as<Quat>(field) = rotation_at(numbers);
    } else if (is_narrow) {
        as<float>(field) = static_cast<float>(*numbers);
    } else {
        as<double>(field) = *numbers;
    }
    return {};
}

std::expected<void, std::string> write_constant(const TypeInfo& type, void* component, const Channel& channel,
                                                const ron::Value& value) {
    return type.set(component, channel.path, value).transform_error(&ReadProblem::text);
}

} // namespace troupe::animation
