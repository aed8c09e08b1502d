#include "troupe/base/read_float.hpp"
#include "troupe/ron/names.hpp"
#include "troupe/ron/scanner.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <format>
#include <limits>

namespace troupe::ron {
namespace {

unsigned radix_of(char letter) {
    if (letter == 'x') return 16;
    if (letter == 'o') return 8;
    return letter == 'b' ? 2 : 10;
}

/// The width that a suffix such as `u8` names, or 0 if it is not an integer's.
unsigned width_of(std::string_view suffix) {
    if (!suffix.starts_with('i') && !suffix.starts_with('u')) return 0;
    for (const unsigned width : {8U, 16U, 32U, 64U, 128U}) {
        if (suffix.substr(1) == std::to_string(width)) return width;
    }
    return 0;
}

/// The largest magnitude of an integer with this sign and suffix. We keep 64 bits, whatever the suffix allows.
std::uint64_t largest_magnitude(bool negative, std::string_view suffix) {
    const unsigned width = suffix.empty() ? 128 : width_of(suffix);
    const std::uint64_t all = std::numeric_limits<std::uint64_t>::max() >> (64 - std::min(width, 64U));
    if (negative) return suffix.starts_with('u') ? 0 : (all / 2) + 1;
    return suffix.starts_with('i') && width <= 64 ? all / 2 : all;
}

template <class Float>
Float to_float(std::string_view number, bool negative) {
    Float value = 0;
    if (read_float(number, value).ec != std::errc{} && is_too_large_for_float(number)) {
        value = std::numeric_limits<Float>::infinity();
    }
    return negative ? -value : value;
}

} // namespace

Value Scanner::number() {
    const std::size_t start = at_;
    const bool negative = peek() == '-';
    if (negative || peek() == '+') ++at_;
    scratch_.clear();
    if (const std::string_view word = rest().substr(0, identifier_length(rest())); is_float_word(word)) {
        at_ += word.size();
        scratch_ = word.substr(0, 3);
        return real(negative, word.substr(3));
    }

    const unsigned radix = peek() == '0' ? radix_of(peek(1)) : 10;
    if (radix != 10) at_ += 2;
    if (!digits(radix) && !(radix == 10 && peek() == '.' && is_digit(peek(1)))) fail_expecting("a digit");
    const bool fractional = radix == 10 && fraction_and_exponent();

    const std::size_t suffix_start = at_;
    while (is_digit(peek())) ++at_;
    at_ += identifier_length(rest());
    const std::string_view suffix = text_.substr(suffix_start, at_ - suffix_start);
    if (radix == 10 && (suffix == "f32" || suffix == "f64" || (fractional && suffix.empty()))) {
        return real(negative, suffix);
    }
    if (!fractional && (suffix.empty() || width_of(suffix) != 0)) return integer(start, negative, radix, suffix);
    if (radix != 10) fail_from(suffix_start, std::format("this is not a digit in base {}", radix));
    fail_from(suffix_start, "this is not a suffix that the number can have",
              fractional ? "write `f32`, `f64` or nothing" : "write one such as `u8`, `i64` or `f32`, or nothing");
}

bool Scanner::digits(unsigned radix) {
    if (digit_value(peek()) >= radix) return false;
    for (; peek() == '_' || digit_value(peek()) < radix; ++at_) {
        if (peek() != '_') scratch_ += peek();
    }
    return true;
}

bool Scanner::fraction_and_exponent() {
    const std::size_t start = at_;
    if (peek() == '.') {
        ++at_;
        scratch_ += '.';
        digits(10);
    }
    if (peek() == 'e' || peek() == 'E') {
        ++at_;
        scratch_ += peek() == '-' ? "e-" : "e";
        if (peek() == '-' || peek() == '+') ++at_;
        while (peek() == '_') ++at_;
        if (!digits(10)) fail_expecting("the digits of an exponent");
    }
    return at_ > start;
}

Value Scanner::integer(std::size_t start, bool negative, unsigned radix, std::string_view suffix) const {
    std::uint64_t magnitude = 0;
    const std::errc error =
        std::from_chars(scratch_.data(), scratch_.data() + scratch_.size(), magnitude, static_cast<int>(radix)).ec;
    if (error == std::errc{} && magnitude <= largest_magnitude(negative, suffix)) {
        return negative ? Value::integer(static_cast<std::int64_t>(0 - magnitude)) : Value::unsigned_integer(magnitude);
    }
    // A plain run of digits is also a valid float.
    if (radix == 10 && suffix.empty()) return real(negative, suffix);
    const bool narrow = !suffix.empty() && width_of(suffix) <= 64;
    fail_from(start, std::format("this integer does not fit in {}", narrow ? suffix : "64 bits"));
}

Value Scanner::real(bool negative, std::string_view suffix) const {
    const auto narrow = to_float<float>(scratch_, negative);
    if (suffix == "f32") return Value::float32(narrow);
    Value value = Value::float64(to_float<double>(scratch_, negative));
    // Rounding to a double and then to a float misses the nearest float for a few numbers, 7.038531e-26 among them.
    value.size_ = std::bit_cast<std::uint32_t>(narrow);
    return value;
}

} // namespace troupe::ron
