#pragma once

#include "troupe/base/source_file.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::lua {

struct Token {
    enum class Kind : std::uint8_t { End, Name, Keyword, Number, String, Symbol };

    Kind kind = Kind::End;
    /// As written: a string has its quotes.
    std::string_view text;
    std::uint32_t offset = 0;

    [[nodiscard]] Span span() const { return {offset, static_cast<std::uint32_t>(text.size())}; }
};

/// Splits Lua into tokens. It checks nothing, and reaches the end of any text.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text), ahead_(scan()) {}

    [[nodiscard]] const Token& peek() const { return ahead_; }
    Token next();
    /// Where the token that `next` gave last ends.
    [[nodiscard]] std::uint32_t last_end() const { return last_end_; }

private:
    Token scan();
    Token::Kind skip_token();
    void skip_space();
    bool skip_long_bracket();

    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t last_end_ = 0;
    Token ahead_;
};

} // namespace troupe::lua
