#pragma once

// Reading and changing strings by code point. Each of these charges for the bytes that it visits.

#include "troupe/base/text.hpp"
#include "troupe/rhai/library/slices.hpp"

#include <string>
#include <string_view>

namespace troupe::rhai::library {

/// The UTF-8 of a String, which must outlive this, or of a Char.
class Text {
public:
    explicit Text(const Value& value) {
        if (value.is(Type::String)) {
            view_ = vm::text_of(value);
        } else {
            append_utf8(character_, value.as_char());
            view_ = character_;
        }
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;

    [[nodiscard]] std::string_view view() const { return view_; }

private:
    std::string character_;
    std::string_view view_;
};

/// Text that is worked through one code point at a time is as slow as items are, and is charged as they are.
inline void charge_decoding(Machine& machine, std::size_t bytes) {
    machine.charge_items(bytes);
}

[[nodiscard]] Value new_string(Machine& machine, std::string_view text);
/// A BLOB's bytes as text; see `repair_utf8`.
[[nodiscard]] std::string text_of_blob(Machine& machine, const Value& blob);

/// The bytes that hold those code points.
[[nodiscard]] Extent bytes_of(Machine& machine, const String& string, Extent characters);
[[nodiscard]] Value substring(Machine& machine, const String& string, Extent characters);
[[nodiscard]] char32_t character_at(Machine& machine, const String& string, std::size_t position);

/// Makes `string` hold `text`, which may be part of it, and keeps its tag.
void assign_text(Machine& machine, Value& string, std::string_view text);
/// Puts `text` in the place of those code points. In a unique string, dropping the end or swapping bytes for as many
/// others copies nothing.
void replace_characters(Machine& machine, Value& string, Extent characters, std::string_view text);
/// Replaces each `sought`, from the left. An empty one is found between all code points, and at both ends.
void replace_all(Machine& machine, Value& string, std::string_view sought, std::string_view replacement);

/// The bytes of a unique string, to overwrite. It must stay valid UTF-8, and `code_points` true.
[[nodiscard]] std::span<char> writable_bytes(Value& string);

/// Finds the occurrences of one text in another that do not overlap, from the left, in linear time.
class Finder {
public:
    Finder(Machine& machine, std::string_view text, std::string_view sought)
        : machine_(&machine), text_(text), sought_(sought) {}

    /// The offset of the next one.
    [[nodiscard]] std::optional<std::size_t> next();

private:
    Machine* machine_;
    std::string_view text_;
    std::string_view sought_;
    std::size_t from_ = 0;
};

[[nodiscard]] std::string_view trimmed(Machine& machine, std::string_view text);

} // namespace troupe::rhai::library
