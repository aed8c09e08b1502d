#include "troupe/rhai/library/access.hpp"

#include "troupe/rhai/library/bits.hpp"
#include "troupe/rhai/library/host_types.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/sequences.hpp"
#include "troupe/rhai/library/text.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::rhai::library {
namespace {

std::size_t string_position(const Value& string, std::int64_t index) {
    const std::size_t length = string.as<String>().code_points;
    const std::optional<std::size_t> position = position_of(index, length);
    if (!position) fail_bounds("StringBounds", index, "a string", length);
    return *position;
}

/// In `string[range]`, unlike `sub_string`, a negative end counts from the end.
Extent string_extent(const Value& string, const vm::Range& range) {
    const std::size_t length = string.as<String>().code_points;
    const std::size_t start =
        range.start < 0 ? string_position(string, range.start) : clamp_position(range.start, length);
    const std::size_t end = std::min(clamp_position(range.end, length) + (range.inclusive ? 1 : 0), length);
    return {start, end - std::min(start, end)};
}

std::size_t blob_position(const Value& blob, std::int64_t index) {
    const std::size_t length = blob.as<Blob>().size();
    const std::optional<std::size_t> position = position_of(index, length);
    if (!position) fail_bounds("IndexOutOfBounds", index, "a blob", length);
    return *position;
}

/// In `number[range]`, unlike `get_bits`, a field that has the top bit keeps the sign.
std::int64_t signed_bits(const Value& number, Extent field) {
    return field.end() == 64 ? number.as_int() >> field.start : get_bits(number, field);
}

[[noreturn]] void fail_index(const Value& base, const Value& index) {
    constexpr TypeSet indexable = TypeSet{Type::Array} | Type::Map | Type::String | Type::Blob | Type::Int;
    const std::string_view type = language().type_name(base);
    const std::string_view given = language().type_name(index);
    if (!indexable.has(base.type())) {
        vm::fail("IndexingType", std::format("`{}` cannot be indexed by `{}`", type, given),
                 base.is(Type::Unit) ? "`?[` gives () here instead of failing" : "");
    }
    vm::fail("TypeMismatch",
             std::format("the index of this {} must be {}, not {}", type, base.is(Type::Map) ? "string" : "i64", given),
             index.is(Type::Range) && !base.is(Type::Map) ? "`extract` takes a range" : "");
}

const Value& expect(Value&& value, TypeSet types, std::string_view what) = delete;
const Value& expect(const Value& value, TypeSet types, std::string_view what) {
    if (!types.has(value.type())) {
        vm::fail("TypeMismatch", std::format("{}, not {}", what, language().type_name(value)));
    }
    return value;
}

} // namespace

Value get_item(Machine& machine, const Value& base, const Value& index) {
    if (index.is(Type::Int)) {
        const std::int64_t at = index.as_int();
        if (base.is(Type::String)) return to_value(character_at(machine, base.as<String>(), string_position(base, at)));
        if (base.is(Type::Blob)) return to_value(base.as<Blob>().items()[blob_position(base, at)]);
        if (base.is(Type::Int)) return to_value(get_bits(base, {bit_position(at), 1}) != 0);
    } else if (index.is(Type::Range)) {
        const auto& range = index.as<vm::Range>();
        if (base.is(Type::String)) return substring(machine, base.as<String>(), string_extent(base, range));
        if (base.is(Type::Int)) return to_value(signed_bits(base, bit_field(range)));
    }
    Value object = base;
    Value key = index;
    if (std::optional<Value> item = call_host(machine, "index$get", object, {&key, 1})) return std::move(*item);
    fail_index(base, index);
}

void set_item(Machine& machine, Value& base, const Value& index, Value value) {
    if (base.is(Type::Blob) && index.is(Type::Int)) {
        const std::size_t position = blob_position(base, index.as_int());
        machine.edit<Blob>(base).items()[position] = byte_of(expect(value, Type::Int, "a byte must be i64"));
    } else if (base.is(Type::String) && index.is(Type::Int)) {
        const std::size_t position = string_position(base, index.as_int());
        const Text character{expect(value, Type::Char, "a string's item must be char")};
        replace_characters(machine, base, {position, 1}, character.view());
    } else if (base.is(Type::String) && index.is(Type::Range)) {
        const Extent extent = string_extent(base, index.as<vm::Range>());
        replace_characters(machine, base, extent,
                           Text{expect(value, text_types, "part of a string must be a string")}.view());
    } else if (base.is(Type::Int) && index.is(Type::Int)) {
        const std::size_t position = bit_position(index.as_int());
        set_bits(base, {position, 1}, expect(value, Type::Bool, "a bit must be bool").as_bool() ? 1 : 0);
    } else if (base.is(Type::Int) && index.is(Type::Range)) {
        const Extent field = bit_field(index.as<vm::Range>());
        set_bits(base, field, expect(value, Type::Int, "a run of bits must be i64").as_int());
    } else {
        std::array rest{index, std::move(value)};
        if (!call_host(machine, "index$set", base, rest)) fail_index(base, index);
    }
}

} // namespace troupe::rhai::library
