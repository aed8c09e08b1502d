// Making BLOBs, and reading and writing numbers and text in them. See sequences.cpp for the rest.

#include "troupe/rhai/library/sequences.hpp"
#include "troupe/rhai/library/text.hpp"

#include <algorithm>
#include <bit>

namespace troupe::rhai::library {
namespace {

constexpr Parameter the_blob{"blob", Type::Blob};
constexpr std::size_t word_bytes = 8;

std::span<const std::uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::span<const std::uint8_t> bytes_in(const Call& call) {
    return call[0].as<Blob>().items();
}

/// The selected bytes, up to `most` of them.
Extent window_of(const Call& call, std::size_t most) {
    const Extent extent = slice_of(call).within(bytes_in(call).size());
    return {extent.start, std::min(extent.length, most)};
}

std::span<std::uint8_t> writable_window(const Call& call, std::size_t most) {
    const Extent window = window_of(call, most);
    call.machine.charge_bytes(window.length);
    return call.machine.edit<Blob>(call[0]).items().subspan(window.start, window.length);
}

// A short window is the first bytes of the word, so in big-endian order it is the high ones.
std::size_t shift_of(std::size_t byte, std::endian order) {
    return 8 * (order == std::endian::little ? byte : word_bytes - 1 - byte);
}

std::uint64_t read_word(const Call& call, std::endian order) {
    const Extent window = window_of(call, word_bytes);
    std::uint64_t word = 0;
    for (std::size_t byte = 0; byte < window.length; ++byte) {
        word |= std::uint64_t{bytes_in(call)[window.start + byte]} << shift_of(byte, order);
    }
    return word;
}

void write_word(const Call& call, std::endian order) {
    const Value& number = last_argument(call);
    const auto word = number.is(Type::Int) ? static_cast<std::uint64_t>(number.as_int())
                                           : std::bit_cast<std::uint64_t>(number.as_float());
    const std::span<std::uint8_t> window = writable_window(call, word_bytes);
    for (std::size_t byte = 0; byte < window.size(); ++byte) {
        window[byte] = static_cast<std::uint8_t>(word >> shift_of(byte, order));
    }
}

void write_text(const Call& call, std::string_view text) {
    const std::span<std::uint8_t> window = writable_window(call, text.size());
    std::ranges::copy(as_bytes(text).first(window.size()), window.begin());
}

void add_conversions(Registry& registry) {
    registry.add("blob", {optional("length", Type::Int), optional("byte", Type::Int)}, [](const Call& call) {
        const auto length = static_cast<std::uint64_t>(std::max<std::int64_t>(int_or(call, 0, 0), 0));
        call.machine.heap().check_size(length);
        call.machine.charge_bytes(length);
        Value blob = Blob::make(call.machine.heap(), length);
        call.machine.edit<Blob>(blob).resize(length, static_cast<std::uint8_t>(int_or(call, 1, 0)));
        return blob;
    });
    registry.add("to_blob", {{"string", Type::String}}, [](const Call& call) {
        call.machine.charge_bytes(vm::text_of(call[0]).size());
        return Blob::copy_of(call.machine.heap(), as_bytes(vm::text_of(call[0])));
    });
    registry.add("as_string", {the_blob},
                 [](const Call& call) { return new_string(call.machine, text_of_blob(call.machine, call[0])); });
    registry.add("to_array", {the_blob}, [](const Call& call) {
        call.machine.charge_items(bytes_in(call).size());
        Value result = Array::make(call.machine.heap(), bytes_in(call).size());
        auto& array = call.machine.edit<Array>(result);
        for (const std::uint8_t byte : bytes_in(call)) array.push(Value::integer(byte));
        return result;
    });
}

} // namespace

void append_to_blob(Machine& machine, Value& blob, const Value& part) {
    if (part.is(Type::Int)) {
        machine.edit<Blob>(blob).push(byte_of(part));
    } else if (part.is(Type::Blob)) {
        extend<Blob>(machine, blob, part.as<Blob>().items());
    } else {
        extend<Blob>(machine, blob, as_bytes(Text{part}.view()));
    }
}

void add_blobs(Registry& registry) {
    using enum std::endian;
    add_conversions(registry);
    registry.add("contains", {the_blob, {"byte", Type::Int}}, [](const Call& call) {
        call.machine.charge_bytes(bytes_in(call).size());
        return std::ranges::contains(bytes_in(call), byte_of(call[1]));
    });

    registry.add("parse_le_int", {the_blob, slice}, [](const Call& call) { return read_word(call, little); });
    registry.add("parse_be_int", {the_blob, slice}, [](const Call& call) { return read_word(call, big); });
    registry.add("parse_le_float", {the_blob, slice},
                 [](const Call& call) { return std::bit_cast<double>(read_word(call, little)); });
    registry.add("parse_be_float", {the_blob, slice},
                 [](const Call& call) { return std::bit_cast<double>(read_word(call, big)); });

    constexpr Parameter number{"number", vm::number_types};
    registry.add("write_le", {the_blob, slice, number}, Effect::Mutates,
                 [](const Call& call) { write_word(call, little); });
    registry.add("write_be", {the_blob, slice, number}, Effect::Mutates,
                 [](const Call& call) { write_word(call, big); });

    constexpr Parameter string{"string", Type::String};
    registry.add("write_utf8", {the_blob, slice, string}, Effect::Mutates,
                 [](const Call& call) { write_text(call, vm::text_of(last_argument(call))); });
    registry.add("write_ascii", {the_blob, slice, string}, Effect::Mutates, [](const Call& call) {
        std::string text{vm::text_of(last_argument(call))};
        call.machine.charge_bytes(text.size());
        std::erase_if(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
        write_text(call, text);
    });
}

} // namespace troupe::rhai::library
