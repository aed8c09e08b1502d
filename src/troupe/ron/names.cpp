#include "troupe/ron/names.hpp"

#include "troupe/base/text.hpp"
#include "troupe/ron/write.hpp"

#include <utf8proc.h>

#include <cstdint>

namespace troupe::ron {
namespace {

enum class Role : std::uint8_t { Start, Continue, Other };

/// Unicode's identifier classes, which are general categories plus a few code points kept for compatibility.
Role role_of(char32_t code) {
    if (code == 0x2118 || code == 0x212E) return Role::Start;
    if (code == 0xB7 || code == 0x387 || (code >= 0x1369 && code <= 0x1371) || code == 0x19DA) return Role::Continue;
    switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return Role::Start;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC: return Role::Continue;
    default: return Role::Other;
    }
}

Role ascii_role(char byte, bool raw) {
    if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_') return Role::Start;
    return is_digit(byte) || (raw && (byte == '.' || byte == '+' || byte == '-')) ? Role::Continue : Role::Other;
}

std::size_t name_length(std::string_view text, bool raw) {
    std::size_t length = 0;
    while (length < text.size()) {
        std::size_t next = length;
        const bool ascii = static_cast<unsigned char>(text[next]) < 0x80;
        const Role role = ascii ? ascii_role(text[next++], raw) : role_of(decode_utf8(text, next));
        if (role == Role::Other || (role == Role::Continue && length == 0 && !raw)) break;
        length = next;
    }
    return length;
}

} // namespace

std::size_t identifier_length(std::string_view text) {
    return name_length(text, false);
}

std::size_t raw_identifier_length(std::string_view text) {
    return name_length(text, true);
}

bool is_name(std::string_view text) {
    return !text.empty() && raw_identifier_length(text) == text.size();
}

bool is_float_word(std::string_view word) {
    if (word.ends_with("f32") || word.ends_with("f64")) word.remove_suffix(3);
    return word == "inf" || word == "NaN";
}

bool is_keyword(std::string_view word) {
    return word == "true" || word == "false" || word == "None" || word == "Some" || is_float_word(word);
}

} // namespace troupe::ron
