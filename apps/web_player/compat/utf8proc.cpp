// The functions of utf8proc that Troupe calls, since its package is native code. They answer from its own data, so a
// script sees the same Unicode in every browser as on the desktop.

#include "unicode_tables.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <bit>

namespace {

using troupe::web::CaseForms;

constexpr utf8proc_int32_t last_code = 0x10'FFFF;
/// The lowest code point that takes each number of bytes.
constexpr std::array<utf8proc_int32_t, 5> lowest_of_length{0, 0, 0x80, 0x800, 0x1'0000};

CaseForms forms_of(utf8proc_int32_t code) {
    const std::span<const CaseForms> table = troupe::web::case_forms();
    const auto found = std::ranges::lower_bound(table, code, {}, &CaseForms::code);
    return found != table.end() && found->code == code ? *found : CaseForms{code, code, code, {code}};
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t* bytes, utf8proc_ssize_t size, utf8proc_int32_t* code) {
    *code = -1;
    if (size == 0) return 0;
    const int ones = std::countl_one(bytes[0]);
    const int length = std::max(ones, 1);
    if (ones == 1 || ones > 4 || length > size) return UTF8PROC_ERROR_INVALIDUTF8;
    utf8proc_int32_t read = bytes[0] & (0x7F >> ones);
    for (int at = 1; at < length; ++at) {
        if (std::countl_one(bytes[at]) != 1) return UTF8PROC_ERROR_INVALIDUTF8;
        read = (read << 6) | (bytes[at] & 0x3F);
    }
    const bool is_surrogate = read >= 0xD800 && read <= 0xDFFF;
    if (read < lowest_of_length[length] || read > last_code || is_surrogate) return UTF8PROC_ERROR_INVALIDUTF8;
    *code = read;
    return length;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t code, utf8proc_uint8_t* bytes) {
    if (code < 0 || code > last_code) return 0;
    int length = 4;
    while (code < lowest_of_length[length]) --length;
    for (int at = length - 1; at > 0; --at, code >>= 6) bytes[at] = static_cast<utf8proc_uint8_t>(0x80 | (code & 0x3F));
    bytes[0] = static_cast<utf8proc_uint8_t>(length == 1 ? code : (0xFF00 >> length) | code);
    return length;
}

utf8proc_category_t utf8proc_category(utf8proc_int32_t code) {
    if (code < 0 || code > last_code) return UTF8PROC_CATEGORY_CN;
    const auto after =
        std::ranges::upper_bound(troupe::web::category_runs(), code, {}, &troupe::web::CategoryRun::first);
    return static_cast<utf8proc_category_t>(after[-1].category);
}

utf8proc_int32_t utf8proc_tolower(utf8proc_int32_t code) {
    return forms_of(code).lower;
}

utf8proc_int32_t utf8proc_toupper(utf8proc_int32_t code) {
    return forms_of(code).upper;
}

/// Only for `UTF8PROC_CASEFOLD`.
utf8proc_ssize_t utf8proc_decompose_char(utf8proc_int32_t code, utf8proc_int32_t* parts, utf8proc_ssize_t room,
                                         utf8proc_option_t options, int* /*last_boundclass*/) {
    if (options != UTF8PROC_CASEFOLD) return UTF8PROC_ERROR_INVALIDOPTS;
    const std::array<std::int32_t, 3> folded = forms_of(code).folded;
    const utf8proc_ssize_t length = std::find(folded.begin() + 1, folded.end(), 0) - folded.begin();
    std::copy_n(folded.begin(), std::min(length, room), parts);
    return length;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
