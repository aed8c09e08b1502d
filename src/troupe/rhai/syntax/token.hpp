#pragma once

#include "troupe/base/source_file.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::rhai {

// clang-format off
enum class TokenKind : std::uint8_t {
    End,
    /// Text that is no token. The parser reports it on reaching it, so that errors come in the order of the file.
    Invalid,
    Name, Integer, Float, Character, String,
    /// The text of a backtick string up to a `${`, and the text after its last `}`.
    TextPart, TextEnd,

    /// A word that Rhai keeps for later use.
    Reserved,
    /// A word that can only be called, such as `print`; and one that can also be called as a method, such as `call`.
    BuiltinFunction, BuiltinMethod,
    As, Break, Catch, Const, Continue, Do, Else, Export, False, Fn, For, If, Import, In, Let, Loop, Private, Return,
    Switch, This, Throw, True, Try, Underscore, Until, While,

    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, MapStart,
    Comma, Semicolon, Colon, DoubleColon, Arrow, Dot, QuestionDot, QuestionBracket, Assign, CompoundAssign,

    Plus, Minus, Star, Slash, Percent, Power, ShiftLeft, ShiftRight, Ampersand, Pipe, Caret, Bang, And, Or, Coalesce,
    Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, NotIn, Range, RangeInclusive,
};
// clang-format on

struct Token {
    TokenKind kind = TokenKind::End;
    /// The operator of a `CompoundAssign`.
    TokenKind operation = TokenKind::End;
    bool starts_line = false;
    /// How many braces are open before this token.
    std::uint32_t brace_depth = 0;
    Span span;
    /// The value of an `Integer` or a `Character`.
    std::int64_t integer = 0;
    double number = 0;
    /// The content of a string, or what is wrong with an `Invalid` token.
    std::string text;
    /// How to mend an `Invalid` token.
    std::string_view hint;
};

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

[[nodiscard]] constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

[[nodiscard]] constexpr bool is_word_part(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

/// The kind of a word: `Name` unless it is a keyword or reserved.
[[nodiscard]] TokenKind kind_of_word(std::string_view word);

/// Whether `text` could be the name of a variable or a function.
[[nodiscard]] bool is_name(std::string_view text);

/// How a keyword or symbol is written.
[[nodiscard]] std::string_view spelling_of(TokenKind kind);

/// A symbol of the language, or one that it refuses.
struct Symbol {
    std::string_view text;
    TokenKind kind = TokenKind::Invalid;
    TokenKind operation = TokenKind::End;
    std::string_view hint;
};

/// The longest symbol that `text` starts with, or null.
[[nodiscard]] const Symbol* find_symbol(std::string_view text);

} // namespace troupe::rhai
