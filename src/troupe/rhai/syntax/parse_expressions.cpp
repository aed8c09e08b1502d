#include "troupe/rhai/syntax/literal_checks.hpp"
#include "troupe/rhai/syntax/parser.hpp"

#include <format>
#include <limits>

namespace troupe::rhai {
namespace {

using enum TokenKind;

/// How tightly a binary operator binds, from 1; 0 for any other token.
constexpr int precedence_of(TokenKind kind) {
    // clang-format off
    switch (kind) {
    case Or: case Pipe: case Caret: return 1;
    case And: case Ampersand: return 2;
    case Equal: case NotEqual: return 3;
    case In: case NotIn: return 4;
    case Less: case LessEqual: case Greater: case GreaterEqual: return 5;
    case Coalesce: return 6;
    case Range: case RangeInclusive: return 7;
    case Plus: case Minus: return 8;
    case Star: case Slash: case Percent: return 9;
    case Power: return 10;
    case ShiftLeft: case ShiftRight: return 11;
    default: return 0;
    }
    // clang-format on
}

constexpr bool is_range(TokenKind kind) {
    return kind == Range || kind == RangeInclusive;
}

constexpr bool starts_link(TokenKind kind) {
    return kind == Dot || kind == QuestionDot || kind == LeftBracket || kind == QuestionBracket;
}

/// The literal that a sign before `operand` makes, if `operand` is a number.
std::optional<ast::Literal::Value> apply_sign(TokenKind sign, const ast::Node& operand) {
    if (const auto* number = ast::literal_of<double>(operand)) return sign == Minus ? -*number : *number;
    const auto* integer = ast::literal_of<std::int64_t>(operand);
    if (integer == nullptr) return std::nullopt;
    if (sign == Plus) return *integer;
    if (*integer == std::numeric_limits<std::int64_t>::min()) return -static_cast<double>(*integer);
    return -*integer;
}

} // namespace

bool Parser::at_expression() const {
    // clang-format off
    switch (token_.kind) {
    case Name: case Integer: case Float: case Character: case String: case TextPart: case True: case False: case This:
    case BuiltinFunction: case BuiltinMethod: case LeftParen: case LeftBracket: case LeftBrace: case MapStart:
    case If: case Switch: case Do: case Loop: case While: case For:
    case Plus: case Minus: case Bang: case Pipe: case Or: case Range: case RangeInclusive: return true;
    default: return false;
    }
    // clang-format on
}

const ast::Node* Parser::parse_expression() {
    return parse_binary(1, false);
}

const ast::Node* Parser::parse_pattern() {
    return parse_binary(1, true);
}

const ast::Node* Parser::parse_binary(int lowest_precedence, bool stops_at_pipe) {
    // A range with no start begins at 0.
    const bool is_open = is_range(token_.kind) && lowest_precedence <= precedence_of(Range);
    const Node* left = is_open ? make_literal(token_.span, std::int64_t{0}) : parse_unary();
    while (precedence_of(token_.kind) >= lowest_precedence && !(stops_at_pipe && at(Pipe))) {
        const TokenKind operation = token_.kind;
        auto& node = make<ast::Binary>(advance());
        node.operation = operation;
        node.left = left;
        node.right = parse_right_operand(operation, stops_at_pipe);
        if (operation == And || operation == Or) {
            report_mismatch(*node.left, check_condition(*node.left));
            report_mismatch(*node.right, check_condition(*node.right));
        }
        hold(node, node.left);
        hold(node, node.right);
        left = &node;
    }
    return left;
}

const ast::Node* Parser::parse_right_operand(TokenKind operation, bool stops_at_pipe) {
    if (is_range(operation) && !at_expression())
        return make_literal(previous_, std::numeric_limits<std::int64_t>::max());
    const bool is_jump = operation == Coalesce && (at(Break) || at(Continue) || at(Return) || at(Throw));
    if (!is_jump && operation != Power) return parse_binary(precedence_of(operation) + 1, stops_at_pipe);
    const Scope scope{*this};
    nest();
    return is_jump ? parse_jump() : parse_binary(precedence_of(Power), stops_at_pipe);
}

const ast::Node* Parser::parse_unary() {
    if (!at(Minus) && !at(Plus) && !at(Bang)) return parse_chain(parse_primary());
    const TokenKind operation = token_.kind;
    const Span span = advance();
    const Scope scope{*this};
    nest();
    const Node* operand = parse_unary();
    if (operation != Bang) {
        if (const auto number = apply_sign(operation, *operand)) return make_literal(span, *number);
    }
    auto& node = make<ast::Unary>(span);
    node.operation = operation;
    node.operand = operand;
    hold(node, operand);
    return &node;
}

const ast::Node* Parser::parse_chain(const Node* root) {
    const Node* chain = root;
    while (starts_link(token_.kind)) {
        const TokenKind opener = token_.kind;
        auto& link = make<ast::Access>(advance());
        link.is_optional = opener == QuestionDot || opener == QuestionBracket;
        link.object = chain;
        hold(link, chain);
        if (opener == Dot || opener == QuestionDot) {
            parse_member(link);
        } else {
            parse_index(link);
        }
        chain = &link;
    }
    return chain;
}

void Parser::parse_index(ast::Access& link) {
    const Scope scope{*this};
    nest();
    const std::uint32_t start = token_.span.offset;
    const Node* index = parse_expression();
    report_mismatch(*index, check_index(*link.object, *index));
    link.form = ast::Access::Form::Index;
    link.span = {start, previous_.offset + previous_.length - start};
    link.operands = hold(link, std::vector{index});
    expect(RightBracket, "after the index");
}

void Parser::parse_member(ast::Access& link) {
    if (at(BuiltinFunction)) {
        fail(token_.span, "ReservedWord", std::format("`{}` cannot be a property or a method", text_of(token_.span)),
             "call it as a function");
    }
    const bool must_be_called = at(BuiltinMethod);
    link.span = must_be_called ? advance() : expect_name("the name of a property or a method");
    link.name = text_of(link.span);
    if (accept(LeftParen)) {
        link.form = ast::Access::Form::Method;
        link.operands = parse_items(link, RightParen, "an argument");
    } else if (must_be_called) {
        fail(link.span, "ReservedWord", std::format("`{}` is a reserved word, so it can only be called", link.name));
    } else if (at(Bang)) {
        fail(token_.span, "UnexpectedToken", "a method cannot be called in its caller's scope with `!`");
    }
}

const ast::Node* Parser::parse_primary() {
    switch (token_.kind) {
    case Name:
    case BuiltinFunction:
    case BuiltinMethod: return parse_name_or_call();
    case This: return parse_this();
    case LeftParen: return parse_group();
    case MapStart: return parse_map();
    case TextPart: return parse_interpolation();
    case Pipe:
    case Or: return parse_closure();
    case LeftBracket: {
        auto& node = make<ast::Array>(advance());
        node.items = parse_items(node, RightBracket, "an item");
        return &node;
    }
    default: break;
    }
    const Node* control = parse_control();
    return control != nullptr ? control : parse_literal();
}

const ast::Node* Parser::parse_literal() {
    ast::Literal::Value value;
    switch (token_.kind) {
    case True:
    case False: value = at(True); break;
    case Integer: value = token_.integer; break;
    case Float: value = token_.number; break;
    case Character: value = static_cast<char32_t>(token_.integer); break;
    case String: value = keep_text(); break;
    case Try: fail_expecting("an expression", "`try` is a statement, and has no value");
    case Else: fail_expecting("an expression", "`else` must come right after the `}` of an `if`");
    default: fail_expecting("an expression");
    }
    return make_literal(advance(), value);
}

const ast::Node* Parser::make_literal(Span span, ast::Literal::Value value) {
    auto& node = make<ast::Literal>(span);
    node.value = value;
    return &node;
}

const ast::Node* Parser::parse_group() {
    const Span opening = advance();
    if (at(RightParen)) {
        if (token_.span.offset != opening.offset + 1)
            fail_expecting("an expression", "the empty value is `()`, with no space");
        advance();
        return make_literal({opening.offset, 2}, {});
    }
    const Scope scope{*this};
    nest();
    const Node* inner = parse_expression();
    if (at(Assign) || at(CompoundAssign)) fail_expecting("`)`", "an assignment is a statement, and has no value");
    expect(RightParen, "to close the `(`");
    return inner;
}

const ast::Node* Parser::parse_this() {
    const bool in_function = context_.function != context_.outermost || !context_.function->name.empty();
    if (!in_function) report(token_.span, "MisplacedThis", "`this` can only be used inside a function");
    return &make<ast::This>(advance());
}

const ast::Node* Parser::parse_name_or_call() {
    const bool must_be_called = !at(Name);
    const Span first = advance();
    std::vector<std::string_view> path;
    std::string_view name = text_of(first);
    while (!must_be_called && accept(DoubleColon)) {
        path.push_back(std::exchange(name, text_of(expect_name("a name in a module"))));
    }
    const Span span{first.offset, previous_.offset + previous_.length - first.offset};

    if (at(LeftParen) || at(Bang)) {
        auto& call = make<ast::Call>(span);
        call.path = keep(path);
        call.name = name;
        call.in_callers_scope = path.empty() && accept(Bang);
        const bool is_scoped = call.in_callers_scope || name == "eval";
        if (is_scoped) script_.has_scoped_calls = true;
        if (is_scoped || name == "is_def_var") context_.outermost->exposes_scope = true;
        expect(LeftParen, "to start the arguments");
        call.arguments = parse_items(call, RightParen, "an argument");
        return &call;
    }
    if (must_be_called)
        fail(span, "ReservedWord", std::format("`{}` is a reserved word, so it can only be called", name));
    auto& node = make<ast::Name>(span);
    node.path = keep(path);
    node.name = name;
    if (path.empty()) node.variable = resolve(name);
    if (!path.empty() && path.front() == "global") script_.names_global = true;
    return &node;
}

ast::Nodes Parser::parse_items(Node& parent, TokenKind closer, std::string_view what) {
    const Scope scope{*this};
    nest();
    std::vector<const Node*> items;
    parse_list(closer, what, [&] { items.push_back(parse_expression()); });
    return hold(parent, items);
}

const ast::Node* Parser::parse_map() {
    auto& node = make<ast::Map>(advance());
    const Scope scope{*this};
    nest();
    std::vector<std::string_view> keys;
    std::vector<const Node*> values;
    std::unordered_set<std::string_view> seen;
    parse_list(RightBrace, "a property", [&] {
        if (at(String)) {
            keys.push_back(keep_text());
            advance();
        } else {
            keys.push_back(text_of(expect_name("the name of a property, unless it is in quotes")));
        }
        if (!seen.insert(keys.back()).second)
            report(previous_, "DuplicateProperty", "the map already has this property");
        expect(Colon, "after the name of the property");
        values.push_back(parse_expression());
    });
    node.keys = keep(keys);
    node.values = hold(node, values);
    return &node;
}

const ast::Node* Parser::parse_interpolation() {
    auto& node = make<ast::Interpolation>(token_.span);
    std::vector<const Node*> parts;
    while (true) {
        if (at(Invalid)) fail_expecting({});
        if (!token_.text.empty()) parts.push_back(make_literal(token_.span, keep_text()));
        if (accept(TextEnd)) break;
        advance();
        parts.push_back(parse_block({}));
    }
    node.parts = hold(node, parts);
    return &node;
}

} // namespace troupe::rhai
