#pragma once

// A record is a small array, or a small map with a frozen shape. Where a variable has one of the same form in
// every row, columns and lanes hold each of its parts apart, as if it were a variable of its own.

#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"

#include <optional>
#include <span>

namespace troupe::vm {

/// Making or copying this many items costs no operations, so holding them apart changes no charge.
inline constexpr std::size_t most_record_parts = 15;

/// The items of an array, or the values of a map; none for anything else.
[[nodiscard]] inline std::span<const Value> parts_in(const Value& value) {
    if (value.is(Type::Array)) return value.as<Array>().items();
    return value.is(Type::Map) ? value.as<Map>().values() : std::span<const Value>{};
}

/// The same, to change. The array or map must be unique.
[[nodiscard]] inline std::span<Value> edit_parts(const Value& container) {
    const std::span<const Value> parts = parts_in(container);
    return {const_cast<Value*>(parts.data()), parts.size()};
}

/// What records must agree in: an array's size as an Int, or a map's frozen `Shape`. `()` for what is no record.
[[nodiscard]] inline Value form_of(const Value& value) {
    const std::size_t size = parts_in(value).size();
    if (size == 0 || size > most_record_parts || value.tag() != 0) return {};
    if (value.is(Type::Array)) return Value::integer(static_cast<std::int64_t>(size));
    const Shape* shape = value.as<Map>().shape();
    return shape->references == 0 ? Value::adopt(shape) : Value{};
}

[[nodiscard]] inline std::size_t size_of_form(const Value& form) {
    return form.is(Type::Int) ? static_cast<std::size_t>(form.as_int()) : form.as<Shape>().size;
}

/// The keys of a map's form.
[[nodiscard]] inline std::span<String* const> keys_of_form(const Value& form) {
    return {form.as<Shape>().keys(), form.as<Shape>().size};
}

[[nodiscard]] inline std::optional<std::size_t> slot_of_key(const Value& form, const String& key) {
    const std::span<String* const> keys = keys_of_form(form);
    for (std::size_t slot = 0; slot < keys.size(); ++slot) {
        if (keys[slot]->equals(key)) return slot;
    }
    return std::nullopt;
}

/// A record whose parts are all `()`.
[[nodiscard]] inline Value make_record(Heap& heap, const Value& form) {
    if (form.is(Type::Shape)) return Map::with_keys(heap, &form.as<Shape>());
    Value array = Array::make(heap, size_of_form(form));
    array.edit<Array>(heap).resize(size_of_form(form));
    return array;
}

} // namespace troupe::vm
