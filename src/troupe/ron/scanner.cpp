#include "troupe/ron/scanner.hpp"

#include "troupe/base/text.hpp"
#include "troupe/ron/names.hpp"

#include <algorithm>
#include <format>

namespace troupe::ron {
namespace {

/// A message quotes no more of a word than this many bytes.
constexpr std::size_t longest_quote = 40;

bool is_blank(char32_t code) {
    return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x85 || code == 0x200E || code == 0x200F ||
           code == 0x2028 || code == 0x2029;
}

/// What someone who types this, coming from another format, most likely needs to know.
std::string_view advice_for(char32_t code) {
    switch (code) {
    case U'#': return "comments start with `//`";
    case U'=': return "write `name: value`";
    default: return {};
    }
}

} // namespace

void Scanner::skip_blank() {
    while (!at_end()) {
        const char byte = text_[at_];
        if (byte == ' ' || byte == '\n') {
            ++at_;
        } else if (byte == '/' && peek(1) == '/') {
            at_ = std::min(text_.find('\n', at_), text_.size());
        } else if (byte == '/' && peek(1) == '*') {
            skip_block_comment();
        } else if (byte > ' ' && byte <= '~') {
            return;
        } else {
            std::size_t next = at_;
            if (!is_blank(decode_utf8(text_, next))) return;
            at_ = next;
        }
    }
}

void Scanner::skip_block_comment() {
    const std::size_t start = at_;
    std::size_t depth = 0;
    do {
        if (at_end()) fail_from(start, "this comment is never closed", "comments nest: each `/*` needs a `*/`");
        const bool opens = peek() == '/' && peek(1) == '*';
        const bool closes = peek() == '*' && peek(1) == '/';
        if (opens) ++depth;
        if (closes) --depth;
        at_ += opens || closes ? 2 : 1;
    } while (depth > 0);
}

bool Scanner::accept(char mark) {
    skip_blank();
    if (peek() != mark) return false;
    ++at_;
    return true;
}

void Scanner::expect(char mark) {
    if (!accept(mark)) fail_expecting(std::format("`{}`", mark));
}

std::string_view Scanner::identifier() {
    const bool raw = peek() == 'r' && peek(1) == '#';
    const std::size_t start = at_ + (raw ? 2 : 0);
    const std::size_t length = raw ? raw_identifier_length(text_.substr(start)) : identifier_length(rest());
    if (length > 0) at_ = start + length;
    return text_.substr(start, length);
}

std::optional<Value> Scanner::literal() {
    const std::size_t start = at_;
    const char first = peek();
    if (is_digit(first) || first == '-' || first == '+' || first == '.') return number();
    if ((first == 'i' || first == 'N') && is_float_word(rest().substr(0, identifier_length(rest())))) return number();
    if (first == '"') return Value::string(quoted_string(Kind::String));
    if (at_raw_string(0)) return Value::string(raw_string());
    if (first == '\'') {
        quoted_character();
        if (find_invalid_utf8(scratch_)) fail_from(start, "`\\x` in a character goes up to `\\x7f`", "use `\\u{...}`");
        std::size_t offset = 0;
        return Value::character(decode_utf8(scratch_, offset));
    }
    if (first != 'b' || (peek(1) != '"' && peek(1) != '\'' && !at_raw_string(1))) return std::nullopt;
    ++at_;
    if (peek() == '"') return Value::bytes(quoted_string(Kind::Bytes));
    if (peek() == 'r') return Value::bytes(raw_string());
    const bool unicode = peek(1) == '\\' && peek(2) == 'u';
    quoted_character();
    if (unicode || scratch_.size() != 1) fail_from(start, "a byte is one ASCII character, or `\\x` and two digits");
    return Value::unsigned_integer(static_cast<unsigned char>(scratch_[0]));
}

bool Scanner::at_raw_string(std::size_t ahead) const {
    if (peek(ahead++) != 'r') return false;
    while (peek(ahead) == '#') ++ahead;
    return peek(ahead) == '"';
}

std::string_view Scanner::raw_string() {
    const std::size_t start = at_;
    const std::size_t first = text_.find('"', start) + 1;
    const std::size_t hashes = first - start - 2;
    // Counting the hashes after each quote is linear, where a search for the whole closing mark is not.
    for (std::size_t quote = text_.find('"', first); quote != std::string_view::npos; quote = text_.find('"', at_)) {
        at_ = quote + 1;
        while (at_ - quote <= hashes && peek() == '#') ++at_;
        if (at_ - quote > hashes) return text_.substr(first, quote - first);
    }
    at_ = first;
    fail_from(start, "this raw string is never closed", "it ends at a `\"` and as many `#` as it starts with");
}

std::string_view Scanner::quoted_string(Kind kind) {
    const std::size_t start = at_++;
    scratch_.clear();
    while (true) {
        const std::size_t run = at_;
        while (!at_end() && text_[at_] != '"' && text_[at_] != '\\') ++at_;
        if (at_end()) fail_from(start, "this string is never closed");
        scratch_ += text_.substr(run, at_ - run);
        if (peek() == '"') break;
        escape();
    }
    ++at_;
    if (kind == Kind::String && find_invalid_utf8(scratch_)) {
        fail_from(start, "the `\\x` escapes in this string are not valid UTF-8", "use `\\u{...}`");
    }
    return scratch_;
}

void Scanner::escape() {
    constexpr std::string_view letters = "'\"\\nrt0";
    constexpr std::string_view meanings{"'\"\\\n\r\t\0", letters.size()};
    const std::size_t start = at_++;
    const char letter = peek();
    if (!at_end()) decode_utf8(text_, at_);
    if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
        scratch_ += meanings[index];
    } else if (letter == 'x') {
        const unsigned high = digit_value(peek());
        const unsigned low = digit_value(peek(1));
        if (high > 15 || low > 15) fail_from(start, "`\\x` takes two hexadecimal digits");
        scratch_ += static_cast<char>((high * 16) + low);
        at_ += 2;
    } else if (letter == 'u') {
        unicode_escape(start);
    } else {
        fail_from(start, "unknown escape", "write a backslash as `\\\\`, or use a raw string, `r\"...\"`");
    }
}

void Scanner::unicode_escape(std::size_t start) {
    char32_t code = 0;
    std::size_t count = 0;
    while (count < 6 && digit_value(peek(count + 1)) < 16) code = (code * 16) + digit_value(peek(++count));
    if (peek() != '{' || count == 0 || peek(count + 1) != '}') {
        fail_from(start, "`\\u` takes one to six hexadecimal digits in braces", "as in `\\u{e9}`");
    }
    at_ += count + 2;
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) fail_from(start, "this is not a Unicode character");
    append_utf8(scratch_, code);
}

void Scanner::quoted_character() {
    const std::size_t start = at_++;
    scratch_.clear();
    if (peek() == '\\') {
        escape();
    } else if (!at_end()) {
        append_utf8(scratch_, decode_utf8(text_, at_));
    }
    if (peek() != '\'') fail_from(start, "expected one character between single quotes", "strings take double quotes");
    ++at_;
}

void Scanner::fail_from(std::size_t start, std::string message, std::string hint) const {
    throw SyntaxError{span_from(start), std::move(message), std::move(hint)};
}

void Scanner::fail_expecting(std::string_view wanted, std::string hint) const {
    Span span{static_cast<std::uint32_t>(at_), 1};
    std::string found;
    if (at_end()) {
        // Just after the last thing written, so that there is a line to show.
        span.offset = static_cast<std::uint32_t>(text_.find_last_not_of(" \t\n") + 1);
        found = "the end of the text";
    } else {
        std::size_t next = at_;
        const char32_t code = decode_utf8(text_, next);
        const std::size_t word = identifier_length(rest().substr(0, longest_quote));
        span.length = static_cast<std::uint32_t>(std::max(word, next - at_));
        const bool visible = word > 0 || (code > ' ' && code <= '~');
        found = visible ? std::format("`{}`", rest().substr(0, span.length))
                        : std::format("U+{:04X}", static_cast<std::uint32_t>(code));
        if (!advice_for(code).empty()) hint = advice_for(code);
    }
    throw SyntaxError{span, std::format("expected {}, found {}", wanted, found), std::move(hint)};
}

} // namespace troupe::ron
