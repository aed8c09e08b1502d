#include "troupe/backends/lua/source/tokens.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::lua {
namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
     "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"});
constexpr auto long_symbols =
    std::to_array<std::string_view>({"...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"});

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr bool is_in_word(char letter) {
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

} // namespace

Token Lexer::next() {
    last_end_ = ahead_.offset + ahead_.span().length;
    return std::exchange(ahead_, scan());
}

Token Lexer::scan() {
    skip_space();
    const std::size_t start = at_;
    Token token{.kind = skip_token(), .offset = static_cast<std::uint32_t>(start)};
    at_ = std::min(at_, text_.size());
    token.text = text_.substr(start, at_ - start);
    if (token.kind == Token::Kind::Name && std::ranges::binary_search(keywords, token.text)) {
        token.kind = Token::Kind::Keyword;
    }
    return token;
}

Token::Kind Lexer::skip_token() {
    if (at_ == text_.size()) return Token::Kind::End;
    const std::string_view rest = text_.substr(at_);
    const char first = rest[0];
    if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) {
        // The sign of an exponent is left to be read as an operator, which comes to the same.
        while (at_ < text_.size() && (is_in_word(text_[at_]) || text_[at_] == '.')) ++at_;
        return Token::Kind::Number;
    }
    if (is_in_word(first)) {
        while (at_ < text_.size() && is_in_word(text_[at_])) ++at_;
        return Token::Kind::Name;
    }
    if (first == '"' || first == '\'') {
        for (++at_; at_ < text_.size() && text_[at_] != first;) at_ += text_[at_] == '\\' ? 2 : 1;
        ++at_;
        return Token::Kind::String;
    }
    if (skip_long_bracket()) return Token::Kind::String;
    const auto* symbol =
        std::ranges::find_if(long_symbols, [&](std::string_view each) { return rest.starts_with(each); });
    at_ += symbol != long_symbols.end() ? symbol->size() : 1;
    return Token::Kind::Symbol;
}

void Lexer::skip_space() {
    while (true) {
        at_ = std::min(text_.find_first_not_of(" \t\n\r\f\v", at_), text_.size());
        if (!text_.substr(at_).starts_with("--")) return;
        at_ += 2;
        if (!skip_long_bracket()) at_ = text_.find_first_of("\n\r", at_);
    }
}

bool Lexer::skip_long_bracket() {
    if (!text_.substr(at_).starts_with('[')) return false;
    const std::size_t second = text_.find_first_not_of('=', at_ + 1);
    if (second == std::string_view::npos || text_[second] != '[') return false;
    const std::size_t width = second - at_;
    for (at_ = text_.find(']', second); at_ != std::string_view::npos; at_ = text_.find(']', at_ + 1)) {
        if (text_.find_first_not_of('=', at_ + 1) != at_ + width || text_[at_ + width] != ']') continue;
        at_ += width + 1;
        return true;
    }
    at_ = text_.size();
    return true;
}

} // namespace troupe::lua
