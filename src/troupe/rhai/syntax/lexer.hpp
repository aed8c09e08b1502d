#pragma once

#include "troupe/rhai/syntax/token.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

namespace troupe::rhai {

/// Cuts Rhai source into tokens, one at a time. It never fails: bad text becomes an `Invalid` token.
class Lexer {
public:
    /// The source must be valid UTF-8, and outlive the lexer.
    explicit Lexer(const SourceFile& source);

    /// The next token; `End` for ever once the text is used up.
    /// `${` gives a `TextPart` and a `LeftBrace`, so that what is interpolated parses as a block.
    [[nodiscard]] Token next();

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] Span span_from(std::size_t start) const;
    void refuse(Span span, std::string message, std::string_view hint = {});

    void skip_blanks();
    void skip_block_comment();
    void skip_digits(int base);
    void scan();
    void scan_word();
    void scan_symbol();
    void scan_number();
    void scan_prefixed_integer(int base);
    void scan_character();
    void scan_string();
    void scan_escape(char quote, std::string& content);
    void skip_continuation(std::size_t quote_column);
    void skip_rest_of_broken_string();
    [[nodiscard]] bool scan_raw_string();
    void scan_backtick_text(TokenKind kind_if_closed);

    const SourceFile& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    Token token_;
    TokenKind previous_ = TokenKind::Semicolon;
    /// For each open brace, whether it began an interpolation.
    std::vector<bool> braces_;
    bool resumes_text_ = false;
};

} // namespace troupe::rhai
