// Measuring, cutting, padding and changing the case of strings.

#include "troupe/rhai/library/operators.hpp"
#include "troupe/rhai/library/text.hpp"
#include "troupe/rhai/library/unicode.hpp"
#include "troupe/vm/heap.hpp"

namespace troupe::rhai::library {
namespace {

constexpr Parameter subject{"string", Type::String};

const String& string_of(const Call& call) {
    return call[0].as<String>();
}

std::size_t length_of(const Call& call) {
    return string_of(call).code_points;
}

Value selected(const Call& call) {
    return substring(call.machine, string_of(call), slice_of(call).within(length_of(call)));
}

void truncate(const Call& call, std::size_t length) {
    if (length < length_of(call)) replace_characters(call.machine, call[0], {length, length_of(call) - length}, {});
}

void pad(const Call& call) {
    const Text padding{call[2]};
    if (std::cmp_less_equal(call[1].as_int(), length_of(call)) || padding.view().empty()) return;
    const std::uint64_t missing = static_cast<std::uint64_t>(call[1].as_int()) - length_of(call);
    const std::size_t padding_length = count_code_points(padding.view());
    const std::uint64_t copies = missing / padding_length;
    call.machine.heap().check_size(copies, padding.view().size());
    call.machine.charge_bytes((copies + 1) * padding.view().size());

    std::size_t partial = 0;
    for (std::size_t left = missing % padding_length; left > 0; --left) decode_utf8(padding.view(), partial);
    const std::size_t size = (copies * padding.view().size()) + partial;
    std::string added{padding.view().substr(0, size)};
    added.reserve(size);
    while (added.size() < size) added.append(added, 0, size - added.size());
    call.machine.append(call[0], added);
}

Value in_case(Machine& machine, const Value& text, LetterCase wanted) {
    if (text.is(Type::Char)) return Value::character(to_case(text.as_char(), wanted));
    const auto& string = text.as<String>();
    if (!string.is_ascii()) {
        charge_decoding(machine, string.size);
        return new_string(machine, to_case(string.view(), wanted));
    }
    Value result = new_string(machine, string.view());
    for (char& letter : writable_bytes(result)) letter = ascii_to_case(letter, wanted);
    return result;
}

void add_cases(Registry& registry) {
    constexpr Parameter text{"text", text_types};
    registry.add("to_upper", {text},
                 [](const Call& call) { return in_case(call.machine, call[0], LetterCase::Upper); });
    registry.add("to_lower", {text},
                 [](const Call& call) { return in_case(call.machine, call[0], LetterCase::Lower); });
    registry.add("make_upper", {text}, Effect::Mutates,
                 [](const Call& call) { call[0] = in_case(call.machine, call[0], LetterCase::Upper); });
    registry.add("make_lower", {text}, Effect::Mutates,
                 [](const Call& call) { call[0] = in_case(call.machine, call[0], LetterCase::Lower); });
}

void add_readers(Registry& registry) {
    registry.add("len", {subject}, Role::Size, [](const Call& call) { return length_of(call); });
    registry.add("bytes", {subject}, [](const Call& call) { return string_of(call).size; });
    registry.add("is_empty", {subject}, Role::IsEmpty, [](const Call& call) { return length_of(call) == 0; });
    registry.add("get", {subject, {"index", Type::Int}}, [](const Call& call) {
        const std::optional<std::size_t> position = position_of(call[1].as_int(), length_of(call));
        return position ? Value::character(character_at(call.machine, string_of(call), *position)) : Value{};
    });
    registry.add("sub_string", {subject, open_slice}, [](const Call& call) { return selected(call); });
    registry.add("to_chars", {subject}, [](const Call& call) {
        call.machine.charge_items(length_of(call));
        Value result = Array::make(call.machine.heap(), length_of(call));
        auto& characters = call.machine.edit<Array>(result);
        const std::string_view text = string_of(call).view();
        for (std::size_t at = 0; at < text.size();) characters.push(Value::character(decode_utf8(text, at)));
        return result;
    });
    for (const Type type : {Type::Char, Type::String}) {
        registry.add("min", {{"a", type}, {"b", type}},
                     [](const Call& call) { return call[compare_texts(call.machine, call[0], call[1]) <= 0 ? 0 : 1]; });
        registry.add("max", {{"a", type}, {"b", type}},
                     [](const Call& call) { return call[compare_texts(call.machine, call[0], call[1]) >= 0 ? 0 : 1]; });
    }
}

void add_editors(Registry& registry) {
    constexpr Parameter length{"length", Type::Int};
    registry.add("set", {subject, {"index", Type::Int}, {"character", Type::Char}}, Effect::Mutates,
                 [](const Call& call) {
                     const std::optional<std::size_t> position = position_of(call[1].as_int(), length_of(call));
                     if (position) replace_characters(call.machine, call[0], {*position, 1}, Text{call[2]}.view());
                 });
    registry.add("append", {subject, {"value"}}, Effect::Mutates,
                 [](const Call& call) { append_to_string(call.machine, call[0], call[1]); });
    registry.add("pad", {subject, length, {"padding", text_types}}, Effect::Mutates,
                 [](const Call& call) { pad(call); });
    registry.add("clear", {subject}, Effect::Mutates, [](const Call& call) { assign_text(call.machine, call[0], ""); });
    registry.add("truncate", {subject, length}, Effect::Mutates,
                 [](const Call& call) { truncate(call, clamp_count(call[1].as_int(), length_of(call))); });
    registry.add("crop", {subject, open_slice}, Effect::Mutates, [](const Call& call) { call[0] = selected(call); });
    registry.add("trim", {subject}, Effect::Mutates, [](const Call& call) {
        const std::string_view kept = trimmed(call.machine, string_of(call).view());
        if (kept.size() < string_of(call).size) assign_text(call.machine, call[0], kept);
    });
    registry.add("pop", {subject}, Effect::Mutates, [](const Call& call) {
        if (length_of(call) == 0) return Value{};
        const char32_t last = character_at(call.machine, string_of(call), length_of(call) - 1);
        truncate(call, length_of(call) - 1);
        return Value::character(last);
    });
    registry.add("pop", {subject, length}, Effect::Mutates, [](const Call& call) {
        const std::size_t count = clamp_count(call[1].as_int(), length_of(call));
        Value tail = substring(call.machine, string_of(call), {length_of(call) - count, count});
        truncate(call, length_of(call) - count);
        return tail;
    });
}

} // namespace

void add_strings(Registry& registry) {
    add_cases(registry);
    add_readers(registry);
    add_editors(registry);
}

} // namespace troupe::rhai::library
