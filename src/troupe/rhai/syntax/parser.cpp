#include "troupe/rhai/syntax/parser.hpp"

#include "troupe/base/text_faults.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {
namespace {

using enum TokenKind;

constexpr std::size_t max_errors = 20;

/// Whatever the `nesting` setting says, deeper source would risk the C++ stack of the passes that follow.
constexpr std::uint64_t nesting_ceiling = 1'024;

/// `a + b + c` and `a.b().c()` nest in the tree though not in the text, and may be this many times as deep.
constexpr std::uint32_t height_per_nesting = 4;

constexpr std::size_t longest_quoted_token = 40;

constexpr bool is_word(TokenKind kind) {
    return kind >= Reserved && kind <= While;
}

constexpr bool starts_statement(TokenKind kind) {
    switch (kind) {
    case Const:
    case Do:
    case Export:
    case Fn:
    case For:
    case If:
    case Import:
    case Let:
    case Loop:
    case Private:
    case Return:
    case Switch:
    case Try:
    case While: return true;
    default: return false;
    }
}

/// Help for those who come from another language.
std::string_view hint_for_word(std::string_view word) {
    if (word == "var") return "a variable is declared with `let`";
    if (word == "null" || word == "nil" || word == "void") return "the empty value is `()`";
    if (word == "match" || word == "case") return "did you mean `switch`?";
    if (word == "use") return "did you mean `import`?";
    if (word == "and") return "did you mean `&&`?";
    if (word == "or") return "did you mean `||`?";
    return {};
}

} // namespace

std::string script_too_large(const Limits& limits) {
    return std::format("the script is larger than the limit of {} bytes (`limits.script_bytes`)", limits.script_bytes);
}

std::expected<ast::Script, Diagnostics> parse(const SourceFile& source, const Limits& limits) {
    if (source.text().size() > limits.script_bytes) {
        return std::unexpected(
            Diagnostics{source.error({0, 1}, Phase::Compile, "ScriptTooLarge", script_too_large(limits))});
    }
    if (const auto fault = find_encoding_fault(source, Phase::Compile)) return std::unexpected(Diagnostics{*fault});
    return Parser{source, limits}.parse_script();
}

Parser::Parser(const SourceFile& source, const Limits& limits)
    : source_(source), max_nesting_(static_cast<std::uint32_t>(std::min(limits.nesting, nesting_ceiling))),
      script_{std::make_unique<std::pmr::monotonic_buffer_resource>()}, lexer_(source), token_(lexer_.next()) {}

std::expected<ast::Script, Diagnostics> Parser::parse_script() && {
    auto& top_level = allocate<ast::Function>();
    auto& body = make<ast::Block>({});
    top_level.body = &body;
    context_ = {.function = &top_level, .outermost = &top_level};
    try {
        parse_statements(body, End);
    } catch (const AbandonScript&) {
        return std::unexpected(std::move(errors_));
    }
    if (!errors_.empty()) return std::unexpected(std::move(errors_));
    script_.top_level = &top_level;
    script_.functions = keep(functions_);
    return std::move(script_);
}

Parser::Scope::Scope(Parser& parser) : parser_(parser), context_(parser.context_), declared_(parser.declared_.size()) {}

Parser::Scope::~Scope() {
    parser_.context_ = context_;
    for (; parser_.declared_.size() > declared_; parser_.declared_.pop_back()) {
        parser_.declarations_[parser_.declared_.back()].pop_back();
    }
}

Span Parser::advance() {
    previous_ = token_.span;
    token_ = lexer_.next();
    return previous_;
}

bool Parser::accept(TokenKind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
}

Span Parser::expect(TokenKind kind, std::string_view purpose) {
    if (!at(kind)) fail_expecting(std::format("`{}` {}", spelling_of(kind), purpose));
    return advance();
}

Span Parser::expect_name(std::string_view what) {
    if (is_word(token_.kind)) {
        fail(token_.span, "ReservedWord",
             std::format("`{}` is a reserved word, so it cannot be {}", text_of(token_.span), what));
    }
    if (!at(Name)) fail_expecting(what);
    return advance();
}

/// Parses items separated by commas, with an optional last comma, and the token that closes them.
void Parser::parse_list(TokenKind closer, std::string_view what, FunctionRef<void()> parse_item) {
    while (!accept(closer)) {
        parse_item();
        if (!at(closer) && !accept(Comma))
            fail_expecting(std::format("`,` or `{}` after {}", spelling_of(closer), what));
    }
}

void Parser::report(Span span, std::string_view code, std::string_view message, std::string_view hint) {
    if (errors_.empty() || errors_.back().line != source_.line_of(span.offset)) {
        errors_.push_back(blame_lookalike(
            source_.error(span, Phase::Compile, std::string{code}, std::string{message}, std::string{hint}), source_,
            span.offset));
    }
    if (++mistakes_ == max_errors) throw AbandonScript{};
}

void Parser::report_mismatch(const Node& node, const std::optional<std::string>& message) {
    if (message) report(node.span, "MismatchedType", *message);
}

void Parser::fail(Span span, std::string_view code, std::string_view message, std::string_view hint) {
    report(span, code, message, hint);
    throw AbandonStatement{};
}

void Parser::fail_expecting(std::string_view what, std::string_view hint) {
    if (at(Invalid)) {
        // Only a literal that may span lines takes in the last line break.
        const bool is_open =
            token_.span.offset + token_.span.length == source_.text().size() && text_of(token_.span).ends_with('\n');
        fail(token_.span, is_open ? unexpected_end : "InvalidToken", token_.text, token_.hint);
    }
    // After one error, braces that do not balance are more likely its echo than another mistake.
    const bool is_unbalanced = at(End) || (at(RightBrace) && token_.brace_depth == 0);
    if (is_unbalanced && !errors_.empty()) throw AbandonScript{};

    const std::string_view text = text_of(token_.span);
    if (const std::string_view help = hint_for_word(text); !help.empty()) hint = help;
    if (at(Reserved)) fail(token_.span, "ReservedWord", std::format("`{}` is a reserved word", text), hint);
    std::string found = std::format("`{}`", text.substr(0, longest_quoted_token));
    if (at(End)) found = "the end of the script";
    if (at(String) || at(TextPart)) found = "a string";
    fail(token_.span, at(End) ? unexpected_end : "UnexpectedToken", std::format("expected {}, found {}", what, found),
         hint);
}

/// Skips the rest of a broken statement that began at offset `start`, inside `brace_depth` braces.
void Parser::skip_statement(std::uint32_t brace_depth, std::uint32_t start) {
    for (bool after_block = false; !at(End); advance()) {
        if (token_.brace_depth == brace_depth) {
            if (accept(Semicolon) || (at(RightBrace) && brace_depth > 0)) return;
            const bool is_fresh = starts_statement(token_.kind) || (after_block && at(Name));
            if (is_fresh && token_.starts_line && token_.span.offset > start) return;
        }
        after_block = at(RightBrace);
    }
}

/// Goes one level deeper, until the innermost `Scope` ends.
void Parser::nest() {
    if (++context_.nesting <= max_nesting_) return;
    report(previous_, "NestingTooDeep",
           std::format("the script nests deeper than the limit of {} levels (`limits.nesting`)", max_nesting_));
    throw AbandonScript{};
}

/// Records that `child`, if there is one, is beneath `parent`.
void Parser::hold(Node& parent, const Node* child) {
    if (child == nullptr) return;
    parent.height = std::max(parent.height, child->height + 1);
    if (parent.height <= height_per_nesting * (max_nesting_ + 1)) return;
    report(parent.span, "NestingTooDeep",
           std::format("this expression is more than {} operations deep, which is {} times the limit `limits.nesting`",
                       height_per_nesting * max_nesting_, height_per_nesting),
           "split it with `let`");
    throw AbandonScript{};
}

ast::Nodes Parser::hold(Node& parent, const std::vector<const Node*>& children) {
    for (const Node* child : children) hold(parent, child);
    return keep(children);
}

const ast::Variable* Parser::declare(Span name, bool is_constant) {
    auto& variable = allocate<ast::Variable>();
    variable = {.name = text_of(name), .span = name, .is_constant = is_constant};
    declarations_[variable.name].push_back({&variable, context_.function, context_.outermost});
    declared_.push_back(variable.name);
    return &variable;
}

const Parser::Declaration* Parser::find_declaration(std::string_view name) const {
    const auto found = declarations_.find(name);
    if (found == declarations_.end() || found->second.empty()) return nullptr;
    const Declaration& innermost = found->second.back();
    return innermost.outermost == context_.outermost ? &innermost : nullptr;
}

const ast::Variable* Parser::resolve(std::string_view name) {
    const Declaration* declaration = find_declaration(name);
    if (declaration == nullptr) return nullptr;
    for (Captures* captures = context_.captures; captures != nullptr; captures = captures->enclosing) {
        if (captures->closure == declaration->function || !captures->seen.insert(declaration->variable).second) break;
        captures->in_order.push_back(declaration->variable);
        declaration->variable->is_captured = true;
    }
    return declaration->variable;
}

} // namespace troupe::rhai
