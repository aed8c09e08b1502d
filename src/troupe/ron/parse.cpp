#include "troupe/ron/parse.hpp"

#include "troupe/base/text.hpp"
#include "troupe/base/text_faults.hpp"
#include "troupe/ron/builder.hpp"
#include "troupe/ron/scanner.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::ron {
namespace {

/// These say how text maps to types, not how it parses, so the reader only checks their names.
constexpr std::array<std::string_view, 4> extensions{"explicit_struct_names", "implicit_some", "unwrap_newtypes",
                                                     "unwrap_variant_newtypes"};

char closer_of(Kind kind) {
    if (kind == Kind::List) return ']';
    return kind == Kind::Map ? '}' : ')';
}

class Parser {
public:
    Parser(const SourceFile& file, const Limits& limits) : file_(file), scanner_(file.text()), limit_(limits.nesting) {}

    Value document() {
        while (scanner_.accept('#')) attribute();
        Value root = value();
        scanner_.skip_blank();
        if (!scanner_.at_end()) scanner_.fail_expecting("nothing more after the value");
        return root;
    }

private:
    void attribute() {
        const Span hash = scanner_.span_from(scanner_.offset() - 1);
        if (!scanner_.accept('!')) throw SyntaxError{hash, "expected `#![enable(...)]`", "comments start with `//`"};
        scanner_.expect('[');
        const Value word = name("`enable`");
        if (word.text() == "enable") {
            extension_list();
        } else if (word.text() == "type" || word.text() == "schema") {
            scanner_.expect('=');
            const Value text = value();
            if (text.kind() != Kind::String) throw SyntaxError{text.span(), "expected a string"};
        } else {
            throw SyntaxError{word.span(), "unknown attribute", "expected `enable`, `type` or `schema`"};
        }
        scanner_.expect(']');
    }

    void extension_list() {
        scanner_.expect('(');
        while (true) {
            const Value extension = name("the name of an extension");
            if (!std::ranges::contains(extensions, extension.text())) {
                throw SyntaxError{extension.span(), "unknown extension", did_you_mean(extension.text(), extensions)};
            }
            const bool more = scanner_.accept(',');
            if (scanner_.accept(')')) return;
            if (!more) scanner_.fail_expecting("`,` or `)`");
        }
    }

    Value name(std::string_view wanted) {
        scanner_.skip_blank();
        const std::size_t start = scanner_.offset();
        Value result = Value::identifier(scanner_.identifier());
        if (result.text().empty()) {
            scanner_.fail_expecting(wanted, scanner_.peek() == '"' ? "a name takes no quotes" : "");
        }
        result.set_span(scanner_.span_from(start));
        return result;
    }

    Value value() {
        scanner_.skip_blank();
        const std::size_t start = scanner_.offset();
        Value result = bare_value();
        result.set_span(scanner_.span_from(start));
        return result;
    }

    Value bare_value() {
        if (scanner_.accept('(')) return parenthesised({});
        if (scanner_.accept('[')) return group(Kind::List, {});
        if (scanner_.accept('{')) return group(Kind::Map, {});
        if (std::optional<Value> literal = scanner_.literal()) return std::move(*literal);

        const std::size_t start = scanner_.offset();
        const std::string_view word = scanner_.identifier();
        if (word.empty()) scanner_.fail_expecting("a value");
        const std::size_t end = scanner_.offset();
        // With any `r#`, which makes a keyword an ordinary name.
        const std::string_view spelling = file_.text().substr(start, end - start);
        if (spelling == "true" || spelling == "false") return Value::boolean(spelling == "true");
        if (spelling == "None") return Value::none();
        if (spelling == "Some") {
            scanner_.expect('(');
            return group(Kind::Some, {});
        }
        if (scanner_.accept('(')) return parenthesised(word);
        if (scanner_.peek() == '{') scanner_.fail_expecting("`(` or `,`", "a struct's fields go in round brackets");
        scanner_.rewind(end);
        return Value::identifier(word);
    }

    Value parenthesised(std::string_view group_name) {
        const std::size_t inside = scanner_.offset();
        scanner_.skip_blank();
        const bool has_fields = !scanner_.identifier().empty() && scanner_.accept(':');
        scanner_.rewind(inside);
        return group(has_fields ? Kind::Struct : Kind::Tuple, group_name);
    }

    /// Starts just after the opening bracket.
    Value group(Kind kind, std::string_view group_name) {
        const Span opener = scanner_.span_from(scanner_.offset() - 1);
        if (++depth_ > std::min(limit_, deepest_nesting)) fail_too_deep(opener);
        const char closer = closer_of(kind);
        const std::size_t mark = builder_.mark();
        bool closed = kind != Kind::Some && scanner_.accept(closer);
        while (!closed) {
            if (scanner_.at_end()) fail_unclosed(kind, opener);
            if (kind == Kind::Struct || kind == Kind::Map) {
                builder_.push(kind == Kind::Struct ? name("the name of a field") : value());
                scanner_.expect(':');
            }
            builder_.push(value());
            const bool more = scanner_.accept(',') && kind != Kind::Some;
            closed = scanner_.accept(closer);
            if (!closed && !more) fail_unclosed(kind, opener);
        }
        --depth_;
        return builder_.close(kind, mark, group_name);
    }

    [[noreturn]] void fail_too_deep(Span opener) const {
        throw SyntaxError{opener, std::format("values are nested deeper than the limit of {}", depth_ - 1),
                          limit_ < deepest_nesting ? "the setting is `limits.nesting`"
                                                   : "`limits.nesting` cannot raise it further",
                          "NestingLimit"};
    }

    [[noreturn]] void fail_unclosed(Kind kind, Span opener) const {
        const char next = scanner_.peek();
        std::string hint;
        if (scanner_.at_end() || next == ')' || next == ']' || next == '}') {
            hint = std::format("the `{}` on line {} is still open", file_.text()[opener.offset],
                               file_.line_of(opener.offset));
        } else if (kind == Kind::Some) {
            hint = "`Some` holds one value";
        } else if (next != ':') {
            hint = "is a comma missing before this?";
        } else if (kind != Kind::Map) {
            hint = "write a struct as `(name: value)`, and a map as `{\"key\": value}`";
        }
        scanner_.fail_expecting(kind == Kind::Some ? "`)`" : std::format("`,` or `{}`", closer_of(kind)), hint);
    }

    const SourceFile& file_;
    Scanner scanner_;
    Builder builder_;
    std::uint64_t limit_;
    std::uint64_t depth_ = 0;
};

} // namespace

std::expected<Value, Diagnostic> parse(const SourceFile& file, const Limits& limits) {
    if (std::optional<Diagnostic> fault = find_encoding_fault(file, Phase::Load))
        return std::unexpected{std::move(*fault)};
    try {
        return Parser{file, limits}.document();
    } catch (const SyntaxError& error) {
        Diagnostic problem = file.error(error.span, Phase::Load, std::string{error.code}, error.message, error.hint);
        return std::unexpected{blame_lookalike(std::move(problem), file, error.span.offset)};
    }
}

} // namespace troupe::ron
