#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::ron {

/// Thrown within the reader, and turned into a diagnostic by `parse`.
struct SyntaxError {
    Span span;
    std::string message;
    std::string hint;
    std::string_view code = "RonSyntax";
};

/// Reads the tokens of valid UTF-8 text. What reads a token expects to stand at its start, and throws `SyntaxError`.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    [[nodiscard]] std::size_t offset() const { return at_; }
    void rewind(std::size_t offset) { at_ = offset; }
    [[nodiscard]] bool at_end() const { return at_ == text_.size(); }
    /// NUL past the end.
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] Span span_from(std::size_t start) const {
        return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start)};
    }

    /// Skips white space and comments.
    void skip_blank();
    /// Skips blanks, then steps past `mark` if it is next.
    bool accept(char mark);
    void expect(char mark);

    /// The identifier that is next, without any `r#`; empty if there is none.
    std::string_view identifier();
    /// The string, character or number that is next, if one is.
    std::optional<Value> literal();

    /// "expected `wanted`, found ...", at whatever is next.
    [[noreturn]] void fail_expecting(std::string_view wanted, std::string hint = {}) const;

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    [[noreturn]] void fail_from(std::size_t start, std::string message, std::string hint = {}) const;
    void skip_block_comment();

    [[nodiscard]] bool at_raw_string(std::size_t ahead) const;
    std::string_view raw_string();
    /// The view lasts until the next token is read.
    std::string_view quoted_string(Kind kind);
    /// Appends what the escape stands for to `scratch_`.
    void escape();
    void unicode_escape(std::size_t start);
    /// Leaves in `scratch_` what stands between single quotes.
    void quoted_character();

    Value number();
    /// Appends a run of digits to `scratch_`, less its underscores, and says whether there were any.
    bool digits(unsigned radix);
    bool fraction_and_exponent();
    Value integer(std::size_t start, bool negative, unsigned radix, std::string_view suffix) const;
    /// Of the text in `scratch_`.
    [[nodiscard]] Value real(bool negative, std::string_view suffix) const;

    std::string_view text_;
    std::size_t at_ = 0;
    std::string scratch_;
};

/// The value of a hexadecimal digit; 16 for any other byte.
[[nodiscard]] constexpr unsigned digit_value(char byte) {
    if (byte >= '0' && byte <= '9') return static_cast<unsigned>(byte - '0');
    if (byte >= 'a' && byte <= 'f') return static_cast<unsigned>(byte - 'a') + 10;
    if (byte >= 'A' && byte <= 'F') return static_cast<unsigned>(byte - 'A') + 10;
    return 16;
}

} // namespace troupe::ron
