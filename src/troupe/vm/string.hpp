#pragma once

#include "troupe/base/operation_rates.hpp"
#include "troupe/vm/value.hpp"

#include <cstring>
#include <string_view>

namespace troupe::vm {

/// Valid UTF-8, which follows this header in memory.
struct String : Object {
    static constexpr Type object_type = Type::String;

    std::uint32_t size;
    std::uint32_t capacity;
    std::uint32_t code_points;
    /// 0 until it is asked for. A frozen string's is set when it is frozen.
    mutable std::uint32_t known_hash;

    [[nodiscard]] std::string_view view() const { return {reinterpret_cast<const char*>(this + 1), size}; }
    /// Comparing or finding it costs no operations, so quick paths need not count any.
    [[nodiscard]] bool is_short() const { return size < bytes_per_operation; }
    [[nodiscard]] bool is_ascii() const { return size == code_points; }
    [[nodiscard]] std::uint32_t hash() const {
        if (known_hash == 0) known_hash = hash_of(view());
        return known_hash;
    }
    [[nodiscard]] bool equals(const String& other) const {
        if (this == &other) return true;
        if (size != other.size) return false;
        if (known_hash != other.known_hash && known_hash != 0 && other.known_hash != 0) return false;
        return std::memcmp(this + 1, &other + 1, size) == 0; // NOLINT(bugprone-suspicious-memory-comparison): the text
    }

    /// Adds `text`, which has that many code points, and for which there must be room. It may be part of this string.
    [[gnu::always_inline]] void put(std::string_view text, std::size_t text_code_points) {
        char* to = reinterpret_cast<char*>(this + 1) + size;
        const std::size_t count = text.size();
        // Most pieces are a few letters or digits, which cost less to copy than to call for.
        if (count > 8) {
            std::memcpy(to, text.data(), count);
        } else if (count >= 4) {
            std::memcpy(to, text.data(), 4);
            std::memcpy(to + count - 4, text.data() + count - 4, 4);
        } else if (count != 0) {
            to[0] = text[0];
            to[count / 2] = text[count / 2];
            to[count - 1] = text[count - 1];
        }
        size += static_cast<std::uint32_t>(count);
        code_points += static_cast<std::uint32_t>(text_code_points);
        known_hash = 0;
    }

    /// Never 0.
    [[nodiscard]] static std::uint32_t hash_of(std::string_view text);
};

/// A string with room for `capacity` bytes, if that is more than `text` takes.
[[nodiscard]] Value make_string(Heap& heap, std::string_view text, std::size_t capacity = 0);

/// Appends in place where `string` is unique, in amortised constant time a byte. `text` may be part of it.
void append(Heap& heap, Value& string, std::string_view text);
void append(Heap& heap, Value& string, std::string_view text, std::size_t code_points);

[[nodiscard, gnu::always_inline]] inline bool is_short_text(const Value& value) {
    return value.is(Type::String) && value.as<String>().is_short();
}

[[nodiscard]] inline std::string_view text_of(const Value& string) {
    return string.as<String>().view();
}

} // namespace troupe::vm
