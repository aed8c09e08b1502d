#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/rhai/syntax/lexer.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace troupe::rhai {

/// A recursive-descent parser with one token of lookahead. It also ties each name to its declaration, since Rhai
/// refuses an assignment to a constant while parsing.
class Parser {
public:
    Parser(const SourceFile& source, const Limits& limits);

    [[nodiscard]] std::expected<ast::Script, Diagnostics> parse_script() &&;

private:
    using Node = ast::Node;

    /// Thrown after an error, to resume at the next statement or to stop. Neither leaves the parser.
    struct AbandonStatement {};
    struct AbandonScript {};

    /// What a closure that is being parsed has captured so far.
    struct Captures {
        const ast::Function* closure = nullptr;
        Captures* enclosing = nullptr;
        std::vector<const ast::Variable*> in_order;
        std::unordered_set<const ast::Variable*> seen;
    };

    /// What holds at a point in the source. Saving and restoring it ends a scope, even when an error unwinds.
    struct Context {
        ast::Function* function = nullptr;
        /// The `fn` or top level that `function` is, or is a closure in.
        ast::Function* outermost = nullptr;
        Captures* captures = nullptr;
        std::uint32_t nesting = 0;
        bool in_loop = false;
        bool at_top_level = true;
    };

    /// Undoes, at its end, the declarations and changes of context made during its life.
    class Scope {
    public:
        explicit Scope(Parser& parser);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Parser& parser_;
        Context context_;
        std::size_t declared_;
    };

    struct Declaration {
        ast::Variable* variable = nullptr;
        const ast::Function* function = nullptr;
        const ast::Function* outermost = nullptr;
    };

    // parser.cpp: tokens, errors, limits, names.
    [[nodiscard]] bool at(TokenKind kind) const { return token_.kind == kind; }
    [[nodiscard]] std::string_view text_of(Span span) const { return source_.text().substr(span.offset, span.length); }
    Span advance();
    bool accept(TokenKind kind);
    Span expect(TokenKind kind, std::string_view purpose);
    Span expect_name(std::string_view what);
    void parse_list(TokenKind closer, std::string_view what, FunctionRef<void()> parse_item);
    void report(Span span, std::string_view code, std::string_view message, std::string_view hint = {});
    void report_mismatch(const Node& node, const std::optional<std::string>& message);
    [[noreturn]] void fail(Span span, std::string_view code, std::string_view message, std::string_view hint = {});
    [[noreturn]] void fail_expecting(std::string_view what, std::string_view hint = {});
    void skip_statement(std::uint32_t brace_depth, std::uint32_t start);
    void nest();
    void hold(Node& parent, const Node* child);
    ast::Nodes hold(Node& parent, const std::vector<const Node*>& children);
    const ast::Variable* declare(Span name, bool is_constant = false);
    [[nodiscard]] const Declaration* find_declaration(std::string_view name) const;
    const ast::Variable* resolve(std::string_view name);

    // parse_statements.cpp
    void parse_statements(ast::Block& block, TokenKind closer);
    void end_statement(const Node& statement, TokenKind closer);
    const Node* parse_statement();
    const Node* parse_block(std::string_view purpose);
    [[noreturn]] void fail_unclosed(Span opening);
    const Node* parse_assignment_or_expression();
    void check_assignable(const Node& target, Span operation);
    const Node* parse_let(bool is_exported);
    const Node* parse_import();
    const Node* parse_export();
    void parse_function();
    void parse_function_name(ast::Function& function);
    void parse_parameters(ast::Function& function, TokenKind closer);
    const Node* parse_closure();

    // parse_control.cpp
    const Node* parse_control();
    const Node* parse_header(std::string_view what);
    const Node* parse_condition();
    const Node* parse_loop_body();
    const Node* parse_if();
    const Node* parse_switch();
    ast::Switch::Case parse_case(ast::Switch& node, bool& has_range);
    const Node* parse_case_body(ast::Switch& node);
    const Node* parse_loop();
    const Node* parse_for();
    const Node* parse_try();
    const Node* parse_jump();

    // parse_expressions.cpp
    [[nodiscard]] bool at_expression() const;
    const Node* parse_expression();
    const Node* parse_pattern();
    const Node* parse_binary(int lowest_precedence, bool stops_at_pipe);
    const Node* parse_right_operand(TokenKind operation, bool stops_at_pipe);
    const Node* parse_unary();
    const Node* parse_chain(const Node* root);
    void parse_index(ast::Access& link);
    void parse_member(ast::Access& link);
    const Node* parse_primary();
    const Node* parse_literal();
    const Node* parse_group();
    const Node* parse_this();
    const Node* parse_name_or_call();
    ast::Nodes parse_items(Node& parent, TokenKind closer, std::string_view what);
    const Node* parse_map();
    const Node* parse_interpolation();
    const Node* make_literal(Span span, ast::Literal::Value value);

    template <class T>
    T& allocate() {
        static_assert(std::is_trivially_destructible_v<T>);
        return *std::pmr::polymorphic_allocator<>{script_.arena.get()}.new_object<T>();
    }

    template <class T>
    T& make(Span span) {
        T& node = allocate<T>();
        node.kind = T::own_kind;
        node.span = span;
        return node;
    }

    /// A copy of `items` in the arena.
    template <class Items, class Item = Items::value_type>
    std::span<const Item> keep(const Items& items) {
        if (items.empty()) return {};
        Item* copy = std::pmr::polymorphic_allocator<Item>{script_.arena.get()}.allocate(items.size());
        std::uninitialized_copy(items.begin(), items.end(), copy);
        return {copy, items.size()};
    }

    /// The content of the current string token, in the arena.
    std::string_view keep_text() { return std::string_view{keep(token_.text)}; }

    const SourceFile& source_;
    std::uint32_t max_nesting_;
    ast::Script script_;
    Lexer lexer_;
    Token token_;
    Span previous_;
    Context context_;
    /// Whether the statement just parsed needs no `;` or `,` after it.
    bool ends_with_block_ = false;
    /// The declarations in scope of each name, innermost last, and all their names in the order declared.
    std::unordered_map<std::string_view, std::vector<Declaration>> declarations_;
    std::vector<std::string_view> declared_;
    std::vector<const ast::Function*> functions_;
    std::set<std::tuple<std::string_view, std::string_view, std::size_t>> signatures_;
    Diagnostics errors_;
    /// Counts also those that were left out for sharing a line.
    std::size_t mistakes_ = 0;
};

} // namespace troupe::rhai
