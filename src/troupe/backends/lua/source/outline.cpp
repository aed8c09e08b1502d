#include "troupe/backends/lua/source/outline.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

namespace troupe::lua {
namespace {

using Use = Outline::Mention::Use;

/// Each exit repeats the names of the locals, so a file with many would grow without bound. Later ones list none.
constexpr std::size_t most_exits_with_locals = 64;
constexpr std::size_t longest_word = 64;
/// Those that fail on nil.
constexpr auto strict_operators = std::to_array<std::string_view>(
    {"+", "-", "*", "/", "//", "%", "^", "..", "<", "<=", ">", ">=", "&", "|", "~", "<<", ">>"});
constexpr auto lenient_operators = std::to_array<std::string_view>({"==", "~=", "and", "or"});
/// A script gives these a name to find out whether it is there.
constexpr auto testing_functions = std::to_array<std::string_view>({"type", "assert", "pcall", "xpcall"});

template <class Item>
std::uint32_t append_to(std::vector<Item>& items, Item item = {}) {
    items.push_back(std::move(item));
    return static_cast<std::uint32_t>(items.size() - 1);
}

/// Of a string in quotes, with any escapes as they are. Empty for a long one.
std::string_view content_of(std::string_view literal) {
    return literal.starts_with('[') ? std::string_view{} : literal.substr(1, literal.size() - 2);
}

class Outliner {
public:
    explicit Outliner(std::string_view text) : text_(text), lexer_(text) { outline_.functions.emplace_back(); }

    Outline read() {
        bool has_returned = false;
        while (!at_block_end()) {
            has_returned = has_returned || at("return");
            Outline::Statement made{.begin = lexer_.peek().offset};
            statement(made);
            made.end = lexer_.last_end();
            outline_.statements.push_back(made);
        }
        if (!has_returned) outline_.exits.push_back({.offset = lexer_.peek().offset, .locals = visible_variables()});
        for (const Local& local : locals_) {
            if (local.is_unused_function) outline_.unused_functions.push_back(local.name);
        }
        return std::move(outline_);
    }

private:
    struct Local {
        Token name;
        std::uint32_t declaration = 0;
        bool is_top_level = false;
        bool is_unused_function = false;
    };

    /// The function that is being read.
    struct Body {
        std::uint32_t function = 0;
        /// The value of `blocks_` for its own statements.
        int blocks = 0;
        bool may_have_jumped = false;
    };

    [[nodiscard]] bool at(std::string_view text) const { return lexer_.peek().text == text; }
    [[nodiscard]] bool at(Token::Kind kind) const { return lexer_.peek().kind == kind; }
    [[nodiscard]] bool at_block_end() const {
        return at(Token::Kind::End) || at("end") || at("else") || at("elseif") || at("until");
    }

    bool accept(std::string_view text) {
        const bool is_there = at(text);
        if (is_there) lexer_.next();
        return is_there;
    }

    [[nodiscard]] Span span_from(std::uint32_t offset) const { return {offset, lexer_.last_end() - offset}; }

    std::uint32_t declare(const Token& name, std::optional<Term> value = Term{}, bool is_function = false) {
        const std::uint32_t declaration = append_to(outline_.declarations, {name, value});
        locals_.push_back({name, declaration, blocks_ == 0, is_function});
        if (blocks_ == 0) outline_.variables.push_back(name.text);
        return declaration;
    }

    Term mention(const Token& name) {
        for (Local& local : locals_ | std::views::reverse) {
            if (local.name.text != name.text) continue;
            local.is_unused_function = false;
            const bool is_certain = local.declaration >= outline_.functions[body_.function].first_parameter &&
                                    blocks_ == body_.blocks && conditions_ == 0 && !body_.may_have_jumped;
            const Outline::Mention made{.name = name, .declaration = local.declaration, .is_certain = is_certain};
            return {Term::Kind::Local, append_to(outline_.locals, made), name.span()};
        }
        return {Term::Kind::Global, append_to(outline_.globals, {name}), name.span()};
    }

    Term member(const Term& owner, const Token& name, Use use = Use::Indexed, Term::Kind key = Term::Kind::String) {
        note_use(owner, use);
        return {Term::Kind::Member, append_to(outline_.members, {.name = name, .owner = owner, .key = key}),
                span_from(owner.span.offset)};
    }

    /// Null unless it is a name or a member.
    Outline::Mention* mention_of(const Term& term) {
        if (term.kind == Term::Kind::Global) return &outline_.globals[term.index];
        if (term.kind == Term::Kind::Local) return &outline_.locals[term.index];
        return term.kind == Term::Kind::Member ? &outline_.members[term.index] : nullptr;
    }

    void note_use(const Term& term, Use use) {
        Outline::Mention* found = mention_of(term);
        if (found == nullptr) return;
        found->use = use;
        if (found->is_store() && term.kind == Term::Kind::Global) outline_.variables.push_back(found->name.text);
    }

    [[nodiscard]] std::vector<std::string_view> visible_variables() const {
        std::vector<std::string_view> names;
        for (const Local& local : locals_) {
            std::erase(names, local.name.text);
            if (local.is_top_level && local.name.text != "_ENV") names.push_back(local.name.text);
        }
        return names;
    }

    /// Reads a block and the keyword that ends it, which it returns. `names` are in scope inside.
    std::string_view block(std::span<const Token> names = {}) {
        const std::size_t outer_locals = locals_.size();
        ++blocks_;
        for (const Token& name : names) declare(name);
        for (Outline::Statement ignored; !at_block_end();) statement(ignored);
        const std::string_view closer = lexer_.next().text;
        if (closer == "until") expression(Use::Tested);
        --blocks_;
        locals_.resize(outer_locals);
        return closer;
    }

    void statement(Outline::Statement& made) {
        if (!at(Token::Kind::Keyword) && !at(";") && !at("::")) return call_or_assignment();
        const std::string_view word = lexer_.next().text;
        if (word == "local") {
            local_statement(made);
        } else if (word == "function") {
            made.kind = Outline::Statement::Kind::Function;
            function_statement();
        } else if (word == "return") {
            return_statement();
        } else if (word == "if") {
            std::string_view closer = block_after_header({});
            while (closer == "elseif") closer = block_after_header({}, true);
            if (closer == "else") block();
        } else if (word == "while") {
            block_after_header({});
        } else if (word == "for") {
            std::vector names{lexer_.next()};
            while (lexer_.next().text == ",") names.push_back(lexer_.next());
            block_after_header(names);
        } else if (word == "do" || word == "repeat") {
            block();
        } else if (word == "goto" || word == "::") {
            body_.may_have_jumped = true;
            lexer_.next();
            if (word == "::") lexer_.next();
        }
    }

    std::string_view block_after_header(std::span<const Token> names, bool may_be_skipped = false) {
        const int outer_conditions = std::exchange(conditions_, conditions_ + (may_be_skipped ? 1 : 0));
        expressions(names.empty() ? Use::Tested : Use::Passed);
        conditions_ = outer_conditions;
        lexer_.next();
        return block(names);
    }

    void local_statement(Outline::Statement& made) {
        if (accept("function")) {
            made.kind = Outline::Statement::Kind::Function;
            const std::uint32_t declaration = declare(lexer_.next(), Term{}, true);
            const Term function = function_body({});
            outline_.declarations[declaration].value = function;
            return;
        }
        made.kind = Outline::Statement::Kind::Local;
        std::vector<Token> names;
        do {
            names.push_back(lexer_.next());
            const std::uint32_t start = lexer_.peek().offset;
            if (!accept("<")) continue;
            const bool is_constant = lexer_.next().text == "const";
            lexer_.next();
            if (is_constant && blocks_ == 0) outline_.constants.push_back({start, lexer_.last_end() - start});
        } while (accept(","));
        std::vector<Term> values;
        if (accept("=")) {
            made.values = lexer_.last_end();
            values = expressions();
            values.resize(names.size());
        }
        for (std::size_t index = 0; index < names.size(); ++index) {
            declare(names[index], values.empty() ? std::nullopt : std::optional{values[index]});
        }
    }

    void function_statement() {
        Term target = mention(lexer_.next());
        std::vector<Token> parameters;
        while (at(".") || at(":")) {
            if (lexer_.next().text == ":") parameters.push_back({.text = "self"});
            target = member(target, lexer_.next());
        }
        note_use(target, Use::DefineFunction);
        const Term function = function_body(std::move(parameters));
        mention_of(target)->value = function;
    }

    Term function_body(std::vector<Token> parameters) {
        const std::uint32_t start = lexer_.peek().offset;
        Outline::Function made{.first_parameter = static_cast<std::uint32_t>(outline_.declarations.size())};
        while (!accept(")") && !at(Token::Kind::End)) {
            const Token token = lexer_.next();
            if (token.kind == Token::Kind::Name) parameters.push_back(token);
            made.is_variadic = token.text == "...";
        }
        made.parameters = static_cast<std::uint32_t>(parameters.size());
        const std::uint32_t index = append_to(outline_.functions, std::move(made));
        const Body outer = std::exchange(body_, {index, blocks_ + 1});
        block(parameters);
        body_ = outer;
        outline_.functions[index].span = span_from(start);
        return {Term::Kind::Function, index, span_from(start)};
    }

    void return_statement() {
        const bool has_values = !at_block_end() && !at(";");
        if (body_.function == 0) {
            outline_.exits.push_back({lexer_.last_end(), true, has_values});
            if (outline_.exits.size() <= most_exits_with_locals) outline_.exits.back().locals = visible_variables();
        }
        const Term result = has_values ? expressions().front() : Term{Term::Kind::Nil};
        outline_.functions[body_.function].results.push_back(result);
        body_.may_have_jumped = true;
    }

    void call_or_assignment() {
        std::vector targets{suffixed()};
        if (!at("=") && !at(",")) return;
        while (accept(",")) targets.push_back(suffixed());
        for (const Term& target : targets) note_use(target, Use::Assign);
        lexer_.next();
        for (const auto [target, value] : std::views::zip(targets, expressions())) mention_of(target)->value = value;
    }

    /// `use` is for the first.
    std::vector<Term> expressions(Use use = Use::Passed) {
        std::vector terms{expression(use)};
        while (accept(",")) terms.push_back(expression());
        return terms;
    }

    /// Precedence matters only so far: an operand beside a strict operator belongs to one.
    Term expression(Use use = Use::Passed) {
        const int outer_conditions = conditions_;
        const std::uint32_t start = lexer_.peek().offset;
        Term::Kind whole = Term::Kind::Unknown;
        for (std::string_view before;; before = lexer_.next().text) {
            if (before == "and" || before == "or") ++conditions_;
            if (before == "..") whole = Term::Kind::Joined;
            std::string_view prefix;
            while (at("not") || at("-") || at("#") || at("~")) prefix = lexer_.next().text;
            const Term term = operand();
            const std::string_view after = lexer_.peek().text;
            const bool is_strict = std::ranges::contains(strict_operators, after);
            const bool is_last = !is_strict && !std::ranges::contains(lenient_operators, after);
            if (!prefix.empty()) {
                note_use(term, prefix == "not" ? Use::Tested : Use::Operand);
            } else if (is_strict || std::ranges::contains(strict_operators, before)) {
                note_use(term, Use::Operand);
            } else if (before == "==" || before == "~=") {
                note_use(term, Use::Passed);
            } else {
                note_use(term, is_last ? use : Use::Tested);
            }
            if (!is_last) continue;

            conditions_ = outer_conditions;
            if (before.empty() && prefix.empty()) return term;
            const bool is_negative = before.empty() && term.kind == Term::Kind::Number && text_[start] == '-';
            return {is_negative ? Term::Kind::Number : whole, 0, span_from(start)};
        }
    }

    Term operand() {
        if (accept("function")) return function_body({});
        if (at("{")) return table();
        return at(Token::Kind::Name) || at("(") ? suffixed() : literal();
    }

    Term literal() {
        const Token token = lexer_.next();
        Term term{Term::Kind::Bool, 0, token.span()};
        if (token.kind == Token::Kind::Number) term.kind = Term::Kind::Number;
        if (token.text == "nil") term.kind = Term::Kind::Nil;
        if (token.text == "...") term.kind = Term::Kind::Varargs;
        if (token.kind != Token::Kind::String) return term;
        if (token.text.size() <= longest_word) outline_.strings.insert(content_of(token.text));
        return {Term::Kind::String, 0, token.span()};
    }

    /// Reads what follows a `[`, up to the `]`. The token has the key's text if that is a plain string.
    std::pair<Token, Term::Kind> key() {
        const Term term = expression();
        lexer_.next();
        if (term.kind != Term::Kind::String) return {{.offset = term.span.offset}, term.kind};
        const std::string_view name = content_of(text_.substr(term.span.offset, term.span.length));
        return {{Token::Kind::String, name, term.span.offset + 1}, term.kind};
    }

    Term table() {
        const std::uint32_t start = lexer_.next().offset;
        Outline::Table made;
        while (!accept("}") && !at(Token::Kind::End)) {
            Lexer beyond = lexer_;
            std::string_view name;
            if (const Token first = beyond.next(); first.kind == Token::Kind::Name && beyond.next().text == "=") {
                lexer_ = beyond;
                name = first.text;
            } else if (accept("[")) {
                name = key().first.text;
                made.computes_keys = made.computes_keys || name.empty();
                lexer_.next();
            }
            const Term value = expression();
            if (!name.empty()) made.fields.emplace_back(name, value);
            if (!at("}")) lexer_.next();
        }
        return {Term::Kind::Table, append_to(outline_.tables, std::move(made)), span_from(start)};
    }

    /// Reads a name or a bracket with its fields and calls.
    Term suffixed() {
        Term term;
        if (const Token first = lexer_.next(); first.text == "(") {
            expression(Use::Tested);
            lexer_.next();
            term.span = span_from(first.offset);
        } else {
            term = mention(first);
        }
        while (true) {
            if (accept(".")) {
                term = member(term, lexer_.next());
            } else if (accept(":")) {
                term = call(member(term, lexer_.next(), Use::Receiver), true);
            } else if (accept("[")) {
                const auto [name, kind] = key();
                term = member(term, name, Use::Indexed, kind);
            } else if (at("(") || at("{") || at(Token::Kind::String)) {
                term = call(term, false);
            } else {
                return term;
            }
        }
    }

    Term call(const Term& callee, bool is_method) {
        note_use(callee, Use::Call);
        const std::string_view name = callee.kind == Term::Kind::Global ? outline_.globals[callee.index].name.text : "";
        Outline::Call made{callee, is_method};
        if (!accept("(")) {
            made.arguments = {operand()};
        } else if (!accept(")")) {
            made.arguments = expressions(std::ranges::contains(testing_functions, name) ? Use::Tested : Use::Passed);
            lexer_.next();
        }
        const std::uint32_t index = append_to(outline_.calls, std::move(made));
        if (name == "require") note_require(index);
        return {Term::Kind::Call, index, span_from(callee.span.offset)};
    }

    void note_require(std::uint32_t call) {
        const std::vector<Term>& arguments = outline_.calls[call].arguments;
        if (arguments.size() != 1 || arguments.front().kind != Term::Kind::String) return;
        const Span span = arguments.front().span;
        const std::string_view written = text_.substr(span.offset, span.length);
        if (written.starts_with('[') || written.contains('\\')) return;
        outline_.required.push_back({content_of(written), span, blocks_ == 0 && conditions_ == 0, call});
    }

    std::string_view text_;
    Lexer lexer_;
    Outline outline_;
    std::vector<Local> locals_;
    Body body_;
    /// How many of each enclose the token that is next.
    int blocks_ = 0;
    int conditions_ = 0;
};

} // namespace

bool Outline::has_word(std::string_view word) const {
    return strings.contains(word) ||
           std::ranges::contains(members, word, [](const Mention& each) { return each.name.text; });
}

bool Outline::names_table_of_globals() const {
    return std::ranges::any_of(globals,
                               [](const Mention& each) { return each.name.text == "_G" || each.name.text == "_ENV"; });
}

Outline outline_of(std::string_view text) {
    return Outliner{text}.read();
}

} // namespace troupe::lua
