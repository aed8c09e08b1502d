#include "troupe/rhai/syntax/lexer.hpp"

#include "troupe/base/read_float.hpp"
#include "troupe/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <limits>
#include <utility>

namespace troupe::rhai {
namespace {

using enum TokenKind;

constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

constexpr bool is_digit_of(char c, int base) {
    if (base == 16) return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
    return c >= '0' && c < '0' + base;
}

constexpr int base_of_prefix(char c) {
    if (c == 'x' || c == 'X') return 16;
    if (c == 'o' || c == 'O') return 8;
    return c == 'b' || c == 'B' ? 2 : 10;
}

/// Whether a `-` after this token belongs to the number that follows, which makes `-5.abs()` 5.
constexpr bool lets_number_be_signed(TokenKind previous) {
    switch (previous) {
    case RightParen:
    case RightBracket:
    case RightBrace:
    case Arrow: return false;
    case If:
    case In:
    case Return:
    case Throw:
    case Until:
    case While: return true;
    default: return previous >= LeftParen;
    }
}

std::string without_separators(std::string_view digits) {
    std::string result{digits};
    std::erase(result, '_');
    return result;
}

template <class Number, class... Base>
std::errc read_number(std::string_view digits, Number& number, Base... base) {
    const char* const last = std::to_address(digits.end());
    std::from_chars_result read{};
    if constexpr (std::floating_point<Number>) {
        read = read_float(digits, number);
    } else {
        read = std::from_chars(std::to_address(digits.begin()), last, number, base...);
    }
    return read.ptr == last ? read.ec : std::errc::invalid_argument;
}

/// What a float literal that is out of range rounds to.
double saturate(std::string_view digits) {
    const double magnitude = is_too_large_for_float(digits) ? std::numeric_limits<double>::infinity() : 0.0;
    return digits.starts_with('-') ? -magnitude : magnitude;
}

} // namespace

Lexer::Lexer(const SourceFile& source) : source_(source), text_(source.text()) {
    if (text_.starts_with("#!")) at_ = std::min(text_.find('\n'), text_.size());
}

Token Lexer::next() {
    token_ = {.brace_depth = static_cast<std::uint32_t>(braces_.size())};
    if (!resumes_text_) skip_blanks();
    start_ = at_;
    if (std::exchange(resumes_text_, false)) {
        scan_backtick_text(TextEnd);
    } else if (at_ < text_.size()) {
        scan();
    }
    if (token_.kind != Invalid) token_.span = span_from(start_);
    previous_ = token_.kind;
    return std::move(token_);
}

Span Lexer::span_from(std::size_t start) const {
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start)};
}

void Lexer::refuse(Span span, std::string message, std::string_view hint) {
    if (token_.kind == Invalid) return;
    token_.kind = Invalid;
    token_.span = span;
    token_.text = std::move(message);
    token_.hint = hint;
}

void Lexer::skip_blanks() {
    while (true) {
        const char c = peek();
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f') {
            token_.starts_line = token_.starts_line || c == '\n';
            ++at_;
        } else if (c == '/' && peek(1) == '/') {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (c == '/' && peek(1) == '*') {
            skip_block_comment();
        } else {
            return;
        }
    }
}

/// Comments nest. One that is never closed runs to the end of the file, which Rhai allows.
void Lexer::skip_block_comment() {
    std::size_t depth = 0;
    do {
        if (peek() == '/' && peek(1) == '*') {
            ++depth;
            ++at_;
        } else if (peek() == '*' && peek(1) == '/') {
            --depth;
            ++at_;
        }
        ++at_;
    } while (depth > 0 && at_ < text_.size());
}

void Lexer::scan() {
    const char c = peek();
    if (is_digit(c) || (c == '-' && is_digit(peek(1)) && lets_number_be_signed(previous_))) {
        scan_number();
    } else if (is_word_part(c) || !is_ascii(c)) {
        scan_word();
    } else if (c == '"') {
        scan_string();
    } else if (c == '\'') {
        scan_character();
    } else if (c == '`') {
        at_ += peek(1) == '\n' ? 2 : 1;
        scan_backtick_text(String);
    } else if (c == '!' && peek(1) == 'i' && peek(2) == 'n' && !is_word_part(peek(3))) {
        token_.kind = NotIn;
        at_ += 3;
    } else if (c != '#' || !scan_raw_string()) {
        scan_symbol();
    }
}

void Lexer::scan_word() {
    while (is_word_part(peek())) ++at_;
    if (!is_ascii(peek())) {
        const std::size_t foreign = at_;
        const auto code = static_cast<std::uint32_t>(decode_utf8(text_, at_));
        refuse(span_from(foreign), std::format("the character U+{:04X} can only be in a string or a comment", code),
               "names are made of ASCII letters, digits and `_`");
        return;
    }
    const std::string_view word = text_.substr(start_, at_ - start_);
    token_.kind = kind_of_word(word);
    if (token_.kind == Name && !is_name(word)) {
        refuse(span_from(start_), "this is not a valid name", "a name needs a letter before any digit");
    }
}

void Lexer::scan_symbol() {
    const Symbol* symbol = find_symbol(text_.substr(at_));
    if (symbol == nullptr) {
        const unsigned code = static_cast<unsigned char>(text_[at_++]);
        refuse(span_from(start_), code == '\\' ? "`\\` can only be in a string or a comment"
                                               : std::format("unexpected control character U+{:04X}", code));
        return;
    }
    at_ += symbol->text.size();
    if (symbol->kind == Invalid) {
        refuse(span_from(start_), std::format("`{}` is not an operator in Rhai", symbol->text), symbol->hint);
        return;
    }
    token_.kind = symbol->kind;
    token_.operation = symbol->operation;
    if (symbol->kind == LeftBrace || symbol->kind == MapStart) {
        braces_.push_back(previous_ == TextPart);
    } else if (symbol->kind == RightBrace && !braces_.empty()) {
        resumes_text_ = braces_.back();
        braces_.pop_back();
    }
}

void Lexer::skip_digits(int base) {
    while (is_digit_of(peek(), base) || peek() == '_') ++at_;
}

void Lexer::scan_number() {
    if (peek() == '-') ++at_;
    if (const int base = base_of_prefix(peek(1)); peek() == '0' && base != 10) {
        scan_prefixed_integer(base);
        return;
    }
    skip_digits(10);
    // `1.` is a float, but not at the very end; and the dot in `1..2` and in `1.abs()` is not part of the number.
    if (peek() == '.' && at_ + 1 < text_.size() && peek(1) != '.' && peek(1) != '_' && !is_letter(peek(1))) {
        ++at_;
        skip_digits(10);
    }
    if (peek() == 'e' || peek() == 'E') at_ += peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    while (is_word_part(peek())) ++at_;

    const std::string digits = without_separators(text_.substr(start_, at_ - start_));
    token_.kind = Integer;
    if (read_number(digits, token_.integer) == std::errc{}) return;
    // An integer that is too large is a float too.
    token_.kind = Float;
    const std::errc error = read_number(digits, token_.number);
    if (error == std::errc::result_out_of_range) token_.number = saturate(digits);
    if (error == std::errc::invalid_argument) refuse(span_from(start_), "this is not a valid number");
}

void Lexer::scan_prefixed_integer(int base) {
    at_ += 2;
    const std::size_t first = at_;
    while (is_word_part(peek())) ++at_;
    std::uint64_t bits = 0;
    const std::errc error = read_number(without_separators(text_.substr(first, at_ - first)), bits, base);
    token_.kind = Integer;
    token_.integer = static_cast<std::int64_t>(text_[start_] == '-' ? 0 - bits : bits);
    if (error == std::errc::result_out_of_range) {
        refuse(span_from(start_), "this number does not fit in 64 bits");
    } else if (error != std::errc{}) {
        refuse(span_from(start_), std::format("this is not a valid number in base {}", base));
    }
}

void Lexer::scan_character() {
    std::string content;
    ++at_;
    while (at_ < text_.size() && peek() != '\'' && peek() != '\n') {
        if (peek() == '\\') {
            scan_escape('\'', content);
        } else {
            content += text_[at_++];
        }
    }
    if (peek() != '\'') {
        refuse(span_from(start_), "this character has no closing `'`");
        return;
    }
    ++at_;
    if (count_code_points(content) != 1) {
        refuse(span_from(start_), "single quotes must hold exactly one character", "a string takes double quotes");
    }
    if (token_.kind == Invalid) return;
    std::size_t offset = 0;
    token_.kind = Character;
    token_.integer = decode_utf8(content, offset);
}

void Lexer::scan_string() {
    std::string content;
    std::size_t quote_column = 0;
    ++at_;
    while (peek() != '"' || peek(1) == '"') {
        if (at_ == text_.size() || peek() == '\n') {
            refuse(span_from(start_), "this string has no closing `\"`", "a string in backticks may span lines");
            skip_rest_of_broken_string();
            return;
        }
        if (peek() == '\\' && peek(1) == '\n') {
            if (quote_column == 0) quote_column = source_.position_of(static_cast<std::uint32_t>(start_)).column;
            skip_continuation(quote_column);
        } else if (peek() == '\\') {
            scan_escape('"', content);
        } else {
            content += peek();
            at_ += peek() == '"' ? 2 : 1;
        }
    }
    ++at_;
    if (token_.kind == Invalid) return;
    token_.kind = String;
    token_.text = std::move(content);
}

/// A continued line may be indented as far as the opening quote.
void Lexer::skip_continuation(std::size_t quote_column) {
    at_ += 2;
    for (std::size_t column = 0; column < quote_column && (peek() == ' ' || peek() == '\t'); ++column) ++at_;
}

/// An odd quote on the next line most likely ends this string, and would otherwise start a second error.
void Lexer::skip_rest_of_broken_string() {
    if (at_ == text_.size()) return;
    const std::string_view rest = text_.substr(at_ + 1);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (std::ranges::count(line, '"') % 2 == 1) at_ += line.find('"') + 2;
}

void Lexer::scan_escape(char quote, std::string& content) {
    const std::size_t start = at_++;
    const char letter = peek();
    if (at_ < text_.size() && letter != '\n') decode_utf8(text_, at_);
    if (const std::size_t simple = std::string_view{"nrt"}.find(letter); simple != std::string_view::npos) {
        content += "\n\r\t"[simple];
        return;
    }
    if (letter == quote || letter == '\\') {
        content += letter;
        return;
    }
    const std::size_t form = std::string_view{"xuU"}.find(letter);
    if (form == std::string_view::npos) {
        refuse(span_from(start), "unknown escape sequence",
               R"(there are \n, \r, \t, \\, \xHH, \uHHHH, \UHHHHHHHH and the quote)");
        return;
    }
    const std::size_t wanted = std::size_t{2} << form;
    const std::size_t first = at_;
    while (at_ - first < wanted && is_digit_of(peek(), 16)) ++at_;
    std::uint32_t code = 0;
    if (at_ - first < wanted || read_number(text_.substr(first, wanted), code, 16) != std::errc{}) {
        refuse(span_from(start), std::format("`\\{}` takes exactly {} hexadecimal digits", letter, wanted));
    } else if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        refuse(span_from(start), "there is no Unicode character with this number");
    } else {
        append_utf8(content, code);
    }
}

bool Lexer::scan_raw_string() {
    std::size_t hashes = 0;
    while (peek(hashes) == '#') ++hashes;
    if (peek(hashes) != '"') {
        if (hashes == 1) return false;
        at_ += hashes;
        refuse(span_from(start_), "expected `\"` to start a raw string");
        return true;
    }
    const std::size_t first = at_ + hashes + 1;
    for (at_ = first; at_ < text_.size();) {
        if (text_[at_++] != '"') continue;
        const std::size_t after_quote = at_;
        while (peek() == '#' && at_ - after_quote < hashes) ++at_;
        if (at_ - after_quote < hashes) continue;
        token_.kind = String;
        token_.text = text_.substr(first, after_quote - 1 - first);
        return true;
    }
    refuse(span_from(start_), "this raw string is never closed", "it ends with `\"` and as many `#` as it began with");
    return true;
}

void Lexer::scan_backtick_text(TokenKind kind_if_closed) {
    while (at_ < text_.size()) {
        const char c = text_[at_++];
        if (c == '$' && peek() == '{') {
            token_.kind = TextPart;
            return;
        }
        if (c == '`') {
            if (peek() != '`') {
                token_.kind = kind_if_closed;
                return;
            }
            ++at_;
        }
        token_.text += c;
    }
    refuse(span_from(start_), "this string has no closing backtick");
}

} // namespace troupe::rhai
