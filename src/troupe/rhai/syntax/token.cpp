#include "troupe/rhai/syntax/token.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace troupe::rhai {
namespace {

using enum TokenKind;

constexpr Symbol refused(std::string_view text, std::string_view hint = {}) {
    return {.text = text, .hint = hint};
}

template <std::size_t Size>
constexpr std::array<Symbol, Size> sorted(std::array<Symbol, Size> table) {
    std::ranges::sort(table, {}, &Symbol::text);
    return table;
}

// clang-format off
constexpr auto words = sorted(std::to_array<Symbol>({
    {"_", Underscore}, {"as", As}, {"break", Break}, {"catch", Catch}, {"const", Const}, {"continue", Continue},
    {"do", Do}, {"else", Else}, {"export", Export}, {"false", False}, {"fn", Fn}, {"for", For}, {"if", If},
    {"import", Import}, {"in", In}, {"let", Let}, {"loop", Loop}, {"private", Private}, {"return", Return},
    {"switch", Switch}, {"this", This}, {"throw", Throw}, {"true", True}, {"try", Try}, {"until", Until},
    {"while", While},

    {"Fn", BuiltinFunction}, {"debug", BuiltinFunction}, {"eval", BuiltinFunction}, {"is_def_fn", BuiltinFunction},
    {"is_def_var", BuiltinFunction}, {"print", BuiltinFunction},
    {"call", BuiltinMethod}, {"curry", BuiltinMethod}, {"is_shared", BuiltinMethod}, {"type_of", BuiltinMethod},

    {"async", Reserved}, {"await", Reserved}, {"case", Reserved}, {"default", Reserved}, {"go", Reserved},
    {"goto", Reserved}, {"is", Reserved}, {"match", Reserved}, {"module", Reserved}, {"new", Reserved},
    {"nil", Reserved}, {"null", Reserved}, {"package", Reserved}, {"protected", Reserved}, {"public", Reserved},
    {"shared", Reserved}, {"spawn", Reserved}, {"static", Reserved}, {"super", Reserved}, {"sync", Reserved},
    {"thread", Reserved}, {"use", Reserved}, {"var", Reserved}, {"void", Reserved}, {"with", Reserved},
    {"yield", Reserved},
}));

constexpr auto symbols = sorted(std::to_array<Symbol>({
    {"(", LeftParen}, {")", RightParen}, {"[", LeftBracket}, {"]", RightBracket}, {"{", LeftBrace}, {"}", RightBrace},
    {"#{", MapStart}, {",", Comma}, {";", Semicolon}, {":", Colon}, {"::", DoubleColon}, {"=>", Arrow}, {".", Dot},
    {"?.", QuestionDot}, {"?[", QuestionBracket}, {"=", Assign},

    {"+", Plus}, {"-", Minus}, {"*", Star}, {"/", Slash}, {"%", Percent}, {"**", Power}, {"<<", ShiftLeft},
    {">>", ShiftRight}, {"&", Ampersand}, {"|", Pipe}, {"^", Caret}, {"!", Bang}, {"&&", And}, {"||", Or},
    {"??", Coalesce}, {"==", Equal}, {"!=", NotEqual}, {"<", Less}, {"<=", LessEqual}, {">", Greater},
    {">=", GreaterEqual}, {"..", Range}, {"..=", RangeInclusive},

    {"+=", CompoundAssign, Plus}, {"-=", CompoundAssign, Minus}, {"*=", CompoundAssign, Star},
    {"/=", CompoundAssign, Slash}, {"%=", CompoundAssign, Percent}, {"**=", CompoundAssign, Power},
    {"<<=", CompoundAssign, ShiftLeft}, {">>=", CompoundAssign, ShiftRight}, {"&=", CompoundAssign, Ampersand},
    {"|=", CompoundAssign, Pipe}, {"^=", CompoundAssign, Caret},

    refused("===", "did you mean `==`?"),
    refused("!==", "did you mean `!=`?"),
    refused("->", "a function declares no result type, and a `switch` case takes `=>`"),
    refused("<-", "to compare with a negative number, write `< -`"),
    refused(":=", "did you mean `=`?"),
    refused("++", "to add one, write `+= 1`"),
    refused("--", "to subtract one, write `-= 1`; a comment starts with `//`"),
    refused("...", "a range is `a..b` or `a..=b`"),
    refused("?", "to choose between two values, write `if c { a } else { b }`"),
    refused("#", "a map starts with `#{`, and a comment with `//`"),
    refused("(*", "a comment is `/* ... */`"),
    refused("~"), refused("@"), refused("$"), refused("<|"), refused("|>"), refused("::<"), refused("!."),
}));
// clang-format on

constexpr std::size_t longest_symbol = 3;

const Symbol* find(std::span<const Symbol> table, std::string_view text) {
    const auto found = std::ranges::lower_bound(table, text, {}, &Symbol::text);
    return found != table.end() && found->text == text ? &*found : nullptr;
}

} // namespace

TokenKind kind_of_word(std::string_view word) {
    const Symbol* found = find(words, word);
    return found != nullptr ? found->kind : Name;
}

bool is_name(std::string_view text) {
    const std::size_t first = text.find_first_not_of('_');
    return first != std::string_view::npos && is_letter(text[first]) && std::ranges::all_of(text, is_word_part) &&
           kind_of_word(text) == Name;
}

std::string_view spelling_of(TokenKind kind) {
    for (const std::span<const Symbol> table : {std::span<const Symbol>{words}, std::span<const Symbol>{symbols}}) {
        if (const auto found = std::ranges::find(table, kind, &Symbol::kind); found != table.end()) return found->text;
    }
    return {};
}

const Symbol* find_symbol(std::string_view text) {
    for (std::size_t length = std::min(longest_symbol, text.size()); length > 0; --length) {
        if (const Symbol* found = find(symbols, text.substr(0, length))) return found;
    }
    return nullptr;
}

} // namespace troupe::rhai
