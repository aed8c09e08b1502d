#pragma once

// A text as people's editors save it.

#include "troupe/base/text.hpp"

#include <array>
#include <string>
#include <string_view>

namespace troupe::testing {

inline std::string with_all_replaced(std::string text, std::string_view part, std::string_view other) {
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + other.size())) {
        text.replace(at, part.size(), other);
    }
    return text;
}

/// With a byte order mark, CRLF, and a tab for the first space of a line.
inline std::string as_from_windows(const std::string& text) {
    return "\xEF\xBB\xBF" + with_all_replaced(with_all_replaced(text, "\n ", "\n\t"), "\n", "\r\n");
}

/// Each code point, all below 256, as one byte between `before` and `after`.
inline std::string in_bytes(std::string_view text, std::string_view before = {}, std::string_view after = {}) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        bytes.append(before).append(1, static_cast<char>(decode_utf8(text, at))).append(after);
    }
    return bytes;
}

/// In the second line, the first `part` becomes `other`.
inline std::string with_second_line_changed(std::string text, std::string_view part, std::string_view other) {
    return text.replace(text.find(part, text.find('\n')), part.size(), other);
}

/// What a reader must refuse, done to a text whose second line is indented and has its first accent, in `"é"`.
struct Spoiling {
    const char* name;
    std::string (*apply)(const std::string& text);
    /// Where the reader must point, or 0 for anywhere, and what it must say.
    int line;
    const char* cause;
};

inline constexpr std::string_view zero_byte{"\0", 1};
inline constexpr std::array spoilings{
    Spoiling{"Utf16", [](const std::string& text) { return "\xFF\xFE" + in_bytes(text, {}, zero_byte); }, 1, "UTF-16"},
    Spoiling{"Utf16WithNoMark", [](const std::string& text) { return in_bytes(text, {}, zero_byte); }, 1, "UTF-16"},
    Spoiling{"Utf16BigEndian", [](const std::string& text) { return in_bytes(text, zero_byte); }, 1, "UTF-16"},
    Spoiling{"Latin1", [](const std::string& text) { return in_bytes(text); }, 2, "Latin-1"},
    Spoiling{"CurlyQuotes", [](const std::string& text) { return with_second_line_changed(text, "\"é\"", "“é”"); }, 2,
             "curly quote"},
    Spoiling{"CurlyClosingQuote", [](const std::string& text) { return with_second_line_changed(text, "é\"", "é”"); },
             0, "curly quote on line 2"},
    Spoiling{"NoBreakSpace", [](const std::string& text) { return with_second_line_changed(text, " ", "\u00A0"); }, 2,
             "no-break space"},
};

} // namespace troupe::testing
