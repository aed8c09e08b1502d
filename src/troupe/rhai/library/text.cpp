#include "troupe/rhai/library/text.hpp"

#include "troupe/rhai/library/unicode.hpp"
#include "troupe/vm/heap.hpp"

#include <algorithm>
#include <cstring>

namespace troupe::rhai::library {
namespace {

std::size_t skip_forward(std::string_view text, std::size_t offset, std::size_t characters) {
    for (; characters > 0; --characters) {
        ++offset;
        while (offset < text.size() && is_utf8_continuation(text[offset])) ++offset;
    }
    return offset;
}

std::size_t skip_back(std::string_view text, std::size_t offset, std::size_t characters) {
    for (; characters > 0; --characters) {
        --offset;
        while (is_utf8_continuation(text[offset])) --offset;
    }
    return offset;
}

void assign_keeping_tag(Value& string, Value replacement) {
    replacement.set_tag(string.tag());
    string = std::move(replacement);
}

} // namespace

Value new_string(Machine& machine, std::string_view text) {
    machine.charge_bytes(text.size());
    return vm::make_string(machine.heap(), text);
}

std::string text_of_blob(Machine& machine, const Value& blob) {
    charge_decoding(machine, blob.as<Blob>().size());
    return repair_utf8(blob.as<Blob>().items());
}

Extent bytes_of(Machine& machine, const String& string, Extent characters) {
    if (string.is_ascii()) return characters;
    const std::string_view text = string.view();
    const std::size_t after_start = string.code_points - characters.start;
    const std::size_t after_end = string.code_points - characters.end();
    machine.charge_bytes(std::min(characters.start, after_start) + std::min(characters.length, after_end));
    const std::size_t start = characters.start < after_start ? skip_forward(text, 0, characters.start)
                                                             : skip_back(text, text.size(), after_start);
    const std::size_t end = characters.length < after_end ? skip_forward(text, start, characters.length)
                                                          : skip_back(text, text.size(), after_end);
    return {start, end - start};
}

Value substring(Machine& machine, const String& string, Extent characters) {
    if (characters.length == string.code_points) return Value::share(&string);
    const Extent bytes = bytes_of(machine, string, characters);
    return new_string(machine, string.view().substr(bytes.start, bytes.length));
}

char32_t character_at(Machine& machine, const String& string, std::size_t position) {
    if (string.is_ascii()) return static_cast<unsigned char>(string.view()[position]);
    std::size_t offset = bytes_of(machine, string, {position, 0}).start;
    return decode_utf8(string.view(), offset);
}

void assign_text(Machine& machine, Value& string, std::string_view text) {
    assign_keeping_tag(string, new_string(machine, text));
}

std::span<char> writable_bytes(Value& string) {
    auto* header = static_cast<String*>(string.object());
    header->known_hash = 0;
    return {reinterpret_cast<char*>(header + 1), header->size};
}

void replace_characters(Machine& machine, Value& string, Extent characters, std::string_view text) {
    const std::string_view old = vm::text_of(string);
    const Extent bytes = bytes_of(machine, string.as<String>(), characters);
    const std::size_t size = old.size() - bytes.length + text.size();
    if (string.is_unique() && (size == old.size() || (text.empty() && bytes.end() == old.size()))) {
        machine.charge_bytes(text.size());
        std::ranges::copy(text, writable_bytes(string).data() + bytes.start);
        auto* header = static_cast<String*>(string.object());
        header->size = static_cast<std::uint32_t>(size);
        header->code_points += static_cast<std::uint32_t>(count_code_points(text) - characters.length);
        return;
    }
    machine.charge_bytes(size);
    Value result = vm::make_string(machine.heap(), old.substr(0, bytes.start), size);
    vm::append(machine.heap(), result, text);
    vm::append(machine.heap(), result, old.substr(bytes.end()));
    assign_keeping_tag(string, std::move(result));
}

void replace_all(Machine& machine, Value& string, std::string_view sought, std::string_view replacement) {
    const std::string_view text = vm::text_of(string);
    machine.charge_bytes(text.size());
    std::uint64_t count = 0;
    for (Finder counter{machine, text, sought}; counter.next();) ++count;
    if (count == 0 || text.empty()) return;

    const std::uint64_t size = text.size() - (count * sought.size()) + (count * replacement.size());
    machine.heap().check_size(size);
    machine.charge_items(count);
    machine.charge_bytes(size);
    std::string result;
    result.reserve(size);
    std::size_t copied = 0;
    for (Finder finder{machine, text, sought}; const std::optional<std::size_t> found = finder.next();) {
        result.append(text.substr(copied, *found - copied)).append(replacement);
        copied = *found + sought.size();
    }
    assign_text(machine, string, result.append(text.substr(copied)));
}

std::optional<std::size_t> Finder::next() {
    if (from_ + sought_.size() > text_.size()) return std::nullopt;
    if (sought_.empty()) return std::exchange(from_, skip_forward(text_, from_, 1));
    // `string_view::find` is quadratic at worst. Being linear, this can be charged once its length is known.
    const void* found = ::memmem(text_.data() + from_, text_.size() - from_, sought_.data(), sought_.size());
    const std::size_t end =
        found == nullptr ? text_.size()
                         : static_cast<std::size_t>(static_cast<const char*>(found) - text_.data()) + sought_.size();
    machine_->charge_bytes(end - std::exchange(from_, end));
    return found == nullptr ? std::nullopt : std::optional{end - sought_.size()};
}

std::string_view trimmed(Machine& machine, std::string_view text) {
    std::size_t start = 0;
    for (std::size_t next = 0; next < text.size() && is_whitespace(decode_utf8(text, next));) start = next;
    std::size_t end = text.size();
    for (std::size_t next = end; next > start && is_whitespace(decode_utf8_before(text, next));) end = next;
    charge_decoding(machine, text.size() - (end - start));
    return text.substr(start, end - start);
}

} // namespace troupe::rhai::library
