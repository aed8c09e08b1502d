#include "troupe/backends/lua/source/outline.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

namespace troupe::lua {
namespace {

using Use = Outline::Global::Use;

/// Each exit repeats the names of the locals, so a file with many would grow without bound. Later ones list none.
constexpr std::size_t most_exits_with_locals = 64;
constexpr std::size_t longest_word = 64;
constexpr auto binary_operators =
    std::to_array<std::string_view>({"+",  "-",  "*",  "/", "//", "%", "^",  "..", "<",   "<=", ">",
                                     ">=", "==", "~=", "&", "|",  "~", "<<", ">>", "and", "or"});

class Outliner {
public:
    explicit Outliner(std::string_view text) : lexer_(text) {}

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
        bool is_top_level = false;
        bool is_unused_function = false;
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

    void declare(const Token& name, bool is_function = false) {
        locals_.push_back({name, blocks_ == 0, is_function});
        if (blocks_ == 0) outline_.variables.push_back(name.text);
    }

    /// Returns its place among the globals, if it is one.
    std::optional<std::size_t> mention(const Token& name) {
        for (Local& local : locals_ | std::views::reverse) {
            if (local.name.text != name.text) continue;
            local.is_unused_function = false;
            return std::nullopt;
        }
        outline_.globals.push_back({name});
        return outline_.globals.size() - 1;
    }

    void assign(std::optional<std::size_t> global, Use use) {
        if (!global) return;
        outline_.globals[*global].use = use;
        outline_.variables.push_back(outline_.globals[*global].name.text);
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
        if (closer == "until") expression();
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
            std::string_view closer = "elseif";
            while (closer == "elseif") closer = block_after_header({});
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
            lexer_.next();
            if (word == "::") lexer_.next();
        }
    }

    std::string_view block_after_header(std::span<const Token> names) {
        expressions();
        lexer_.next();
        return block(names);
    }

    void local_statement(Outline::Statement& made) {
        if (accept("function")) {
            made.kind = Outline::Statement::Kind::Function;
            declare(lexer_.next(), true);
            return function_body({});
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
        if (accept("=")) {
            made.values = lexer_.last_end();
            expressions();
        }
        for (const Token& name : names) declare(name);
    }

    void function_statement() {
        const std::optional<std::size_t> global = mention(lexer_.next());
        if (at("(")) assign(global, Use::DefineFunction);
        std::vector<Token> parameters;
        while (at(".") || at(":")) {
            if (lexer_.next().text == ":") parameters.push_back({.text = "self"});
            outline_.words.insert(lexer_.next().text);
        }
        function_body(std::move(parameters));
    }

    void function_body(std::vector<Token> parameters) {
        while (!accept(")") && !at(Token::Kind::End)) {
            if (const Token token = lexer_.next(); token.kind == Token::Kind::Name) parameters.push_back(token);
        }
        ++functions_;
        block(parameters);
        --functions_;
    }

    void return_statement() {
        const bool has_values = !at_block_end() && !at(";");
        if (functions_ == 0) {
            outline_.exits.push_back({lexer_.last_end(), true, has_values});
            if (outline_.exits.size() <= most_exits_with_locals) outline_.exits.back().locals = visible_variables();
        }
        if (has_values) expressions();
    }

    void call_or_assignment() {
        const std::optional<std::size_t> first = suffixed();
        if (!at("=") && !at(",")) return;
        assign(first, Use::Assign);
        while (accept(",")) assign(suffixed(), Use::Assign);
        lexer_.next();
        expressions();
    }

    void expressions() {
        do {
            expression();
        } while (accept(","));
    }

    void expression() {
        const int outer_conditions = conditions_;
        while (true) {
            while (at("not") || at("-") || at("#") || at("~")) lexer_.next();
            operand();
            if (!std::ranges::contains(binary_operators, lexer_.peek().text)) break;
            const std::string_view symbol = lexer_.next().text;
            if (symbol == "and" || symbol == "or") ++conditions_;
        }
        conditions_ = outer_conditions;
    }

    void operand() {
        if (accept("function")) return function_body({});
        if (at("{")) return table();
        if (at(Token::Kind::Name) || at("(")) {
            suffixed();
        } else {
            note_literal(lexer_.next());
        }
    }

    void note_literal(const Token& token) {
        if (token.kind != Token::Kind::String || token.text.size() > longest_word) return;
        outline_.words.insert(token.text.substr(1, token.text.size() - 2));
    }

    void table() {
        lexer_.next();
        while (!accept("}") && !at(Token::Kind::End)) {
            Lexer beyond = lexer_;
            if (beyond.next().kind == Token::Kind::Name && beyond.next().text == "=") {
                lexer_ = beyond;
            } else if (accept("[")) {
                expression();
                lexer_.next();
                lexer_.next();
            }
            expression();
            if (!at("}")) lexer_.next();
        }
    }

    /// Reads a name or a bracket with its fields and calls. If that is a bare global, returns it.
    std::optional<std::size_t> suffixed() {
        std::optional<std::size_t> global;
        if (accept("(")) {
            expression();
            lexer_.next();
        } else {
            global = mention(lexer_.next());
        }
        for (;; global.reset()) {
            if (accept(".") || accept(":")) {
                outline_.words.insert(lexer_.next().text);
            } else if (accept("[")) {
                expression();
                lexer_.next();
            } else if (at("(") || at("{") || at(Token::Kind::String)) {
                if (global) note_call(outline_.globals[*global]);
                arguments();
            } else {
                return global;
            }
        }
    }

    void note_call(Outline::Global& callee) {
        callee.use = Use::Call;
        if (callee.name.text != "require") return;
        Lexer beyond = lexer_;
        const bool has_brackets = at("(");
        if (has_brackets) beyond.next();
        const Token literal = beyond.next();
        if (literal.kind != Token::Kind::String || literal.text[0] == '[' || literal.text.contains('\\')) return;
        if (has_brackets && beyond.peek().text != ")") return;
        outline_.required.push_back(
            {literal.text.substr(1, literal.text.size() - 2), literal.span(), blocks_ == 0 && conditions_ == 0});
    }

    void arguments() {
        if (at("{")) return table();
        if (!accept("(")) return note_literal(lexer_.next());
        if (!at(")")) expressions();
        lexer_.next();
    }

    Lexer lexer_;
    Outline outline_;
    std::vector<Local> locals_;
    /// How many of each enclose the token that is next.
    int blocks_ = 0;
    int functions_ = 0;
    int conditions_ = 0;
};

} // namespace

Outline outline_of(std::string_view text) {
    return Outliner{text}.read();
}

} // namespace troupe::lua
