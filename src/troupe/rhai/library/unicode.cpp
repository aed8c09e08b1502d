#include "troupe/rhai/library/unicode.hpp"

#include "troupe/base/text.hpp"

#include <utf8proc.h>

#include <array>

namespace troupe::rhai::library {
namespace {

constexpr char32_t capital_dotted_i = U'\u0130';
constexpr char32_t capital_sigma = U'\u03A3';
constexpr char32_t final_sigma = U'\u03C2';

utf8proc_category_t category_of(char32_t code) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

/// What one letter becomes in the other case.
struct Letters {
    std::array<utf8proc_int32_t, 4> codes{};
    std::size_t count = 1;
};

Letters map_case(char32_t code, LetterCase wanted) {
    const auto letter = static_cast<utf8proc_int32_t>(code);
    if (wanted == LetterCase::Lower) {
        if (code == capital_dotted_i) return {{'i', 0x307}, 2};
        return {{utf8proc_tolower(letter)}};
    }
    if (category_of(code) == UTF8PROC_CATEGORY_LU) return {{letter}};
    // utf8proc lacks the special casings, but each is the upper case of a folding that has several letters.
    Letters folded;
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(letter, folded.codes.data(), std::ssize(folded.codes), UTF8PROC_CASEFOLD, nullptr);
    if (count < 2 || count > std::ssize(folded.codes)) return {{utf8proc_toupper(letter)}};
    folded.count = static_cast<std::size_t>(count);
    for (utf8proc_int32_t& part : folded.codes) part = utf8proc_toupper(part);
    return folded;
}

bool is_cased(char32_t code) {
    const utf8proc_category_t category = category_of(code);
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LT;
}

/// Whether it may stand inside a word without ending it.
bool is_case_ignorable(char32_t code) {
    switch (category_of(code)) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_SK: return true;
    default: return std::u32string_view{U"'.:\u00B7\u0387\u2018\u2019\u2024\u2027"}.contains(code);
    }
}

bool starts_with_letter(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = decode_utf8(text, at);
        if (!is_case_ignorable(code)) return is_cased(code);
    }
    return false;
}

bool ends_with_letter(std::string_view text) {
    for (std::size_t at = text.size(); at > 0;) {
        const char32_t code = decode_utf8_before(text, at);
        if (!is_case_ignorable(code)) return is_cased(code);
    }
    return false;
}

/// The length of the broken sequence that `text` starts with: as much of it as could have begun a code point.
std::size_t broken_length(std::string_view text) {
    std::array<char, 4> completed{text[0], '\x80', '\x80', '\x80'};
    std::size_t length = 1;
    for (; length < 3 && length < text.size(); ++length) {
        completed[length] = text[length];
        if (find_invalid_utf8({completed.data(), completed.size()}) == 0) break;
    }
    return length;
}

} // namespace

char32_t to_case(char32_t code, LetterCase wanted) {
    const Letters letters = map_case(code, wanted);
    return letters.count == 1 ? static_cast<char32_t>(letters.codes[0]) : code;
}

std::string to_case(std::string_view text, LetterCase wanted) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const char32_t code = decode_utf8(text, at);
        if (code < 0x80) {
            result += ascii_to_case(text[start], wanted);
        } else if (code == capital_sigma && wanted == LetterCase::Lower && ends_with_letter(text.substr(0, start)) &&
                   !starts_with_letter(text.substr(at))) {
            append_utf8(result, final_sigma);
        } else {
            const Letters letters = map_case(code, wanted);
            for (const utf8proc_int32_t letter : std::span{letters.codes}.first(letters.count)) {
                append_utf8(result, static_cast<char32_t>(letter));
            }
        }
    }
    return result;
}

bool is_whitespace(char32_t code) {
    if (code <= 0x85) return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x85;
    const utf8proc_category_t category = category_of(code);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

bool is_printable(char32_t code) {
    switch (category_of(code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_ME:
    case UTF8PROC_CATEGORY_MN: return false;
    default: return code == ' ' || !is_whitespace(code);
    }
}

char32_t decode_utf8_before(std::string_view text, std::size_t& offset) {
    --offset;
    while (is_utf8_continuation(text[offset])) --offset;
    std::size_t reader = offset;
    return decode_utf8(text, reader);
}

std::string repair_utf8(std::span<const std::uint8_t> bytes) {
    std::string_view rest{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    std::string result;
    while (const std::optional<std::size_t> broken = find_invalid_utf8(rest)) {
        result.append(rest.substr(0, *broken)).append("\uFFFD");
        rest.remove_prefix(*broken);
        rest.remove_prefix(broken_length(rest));
    }
    return result.append(rest);
}

} // namespace troupe::rhai::library
