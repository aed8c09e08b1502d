#include "troupe/rhai/syntax/literal_checks.hpp"
#include "troupe/rhai/syntax/parser.hpp"

#include <format>

namespace troupe::rhai {

using enum TokenKind;

/// Parses one of the constructs that serve both as a statement and as an expression, or gives null.
const ast::Node* Parser::parse_control() {
    switch (token_.kind) {
    case LeftBrace: return parse_block({});
    case If: return parse_if();
    case Switch: return parse_switch();
    case Do:
    case Loop:
    case While: return parse_loop();
    case For: return parse_for();
    default: return nullptr;
    }
}

/// The expression between a keyword and its block.
const ast::Node* Parser::parse_header(std::string_view what) {
    if (at(LeftBrace)) fail_expecting(what);
    const Scope scope{*this};
    nest();
    return parse_expression();
}

const ast::Node* Parser::parse_condition() {
    const Node* condition = parse_header("a condition");
    report_mismatch(*condition, check_condition(*condition));
    if (at(Assign)) fail(token_.span, "InvalidAssignment", "a condition cannot assign", "did you mean `==`?");
    return condition;
}

const ast::Node* Parser::parse_loop_body() {
    const Scope scope{*this};
    context_.in_loop = true;
    return parse_block("to start the body of the loop");
}

const ast::Node* Parser::parse_if() {
    auto& node = make<ast::If>(advance());
    std::vector<ast::If::Branch> branches;
    while (true) {
        const Node* condition = parse_condition();
        branches.push_back({condition, parse_block("after the condition")});
        hold(node, condition);
        hold(node, branches.back().body);
        if (!accept(Else)) break;
        if (accept(If)) continue;
        node.otherwise = parse_block("or `if` after `else`");
        break;
    }
    node.branches = keep(branches);
    hold(node, node.otherwise);
    return &node;
}

const ast::Node* Parser::parse_switch() {
    auto& node = make<ast::Switch>(advance());
    const Scope scope{*this};
    nest();
    context_.at_top_level = false;
    node.subject = parse_expression();
    hold(node, node.subject);
    const Span opening = expect(LeftBrace, "to start the cases");

    std::vector<ast::Switch::Case> cases;
    bool has_range = false;
    Span default_case;
    while (!accept(RightBrace)) {
        if (at(End)) fail_unclosed(opening);
        if (node.otherwise != nullptr) fail(default_case, "InvalidCase", "the `_` case must be the last");
        if (at(Underscore)) {
            default_case = advance();
            if (at(If)) fail(token_.span, "InvalidCase", "the `_` case cannot have a condition");
            node.otherwise = parse_case_body(node);
        } else {
            cases.push_back(parse_case(node, has_range));
        }
    }
    node.cases = keep(cases);
    return &node;
}

ast::Switch::Case Parser::parse_case(ast::Switch& node, bool& has_range) {
    std::vector<const Node*> patterns;
    do {
        const Node& pattern = *patterns.emplace_back(parse_pattern());
        if (!is_literal_pattern(pattern)) {
            report(pattern.span, "InvalidCase", "a case must be a literal or a range of integer literals",
                   "to compare with anything else, use `if`");
        } else if (has_range && (ast::literal_of<std::int64_t>(pattern) || ast::literal_of<double>(pattern))) {
            report(pattern.span, "InvalidCase", "a number case must come before the range cases");
        }
        has_range = has_range || ast::as_range(pattern) != nullptr;
    } while (accept(Pipe));

    ast::Switch::Case result{.patterns = hold(node, patterns)};
    if (accept(If)) result.guard = parse_condition();
    hold(node, result.guard);
    result.body = parse_case_body(node);
    return result;
}

const ast::Node* Parser::parse_case_body(ast::Switch& node) {
    expect(Arrow, "after the case");
    const Scope scope{*this};
    // The braces of the switch and of this body count as one level, as those of an `if` do.
    if (at(LeftBrace)) --context_.nesting;
    const Node* body = parse_statement();
    hold(node, body);
    if (!accept(Comma) && !at(RightBrace) && !ends_with_block_) fail_expecting("`,` or `}` after the case");
    return body;
}

const ast::Node* Parser::parse_loop() {
    using Form = ast::Loop::Form;
    const TokenKind keyword = token_.kind;
    auto& node = make<ast::Loop>(advance());
    if (keyword == While) {
        node.form = Form::While;
        node.condition = parse_condition();
    }
    node.body = parse_loop_body();
    if (keyword == Do) {
        node.form = at(While) ? Form::DoWhile : Form::DoUntil;
        if (!accept(While) && !accept(Until)) fail_expecting("`while` or `until` after the body of `do`");
        node.condition = parse_condition();
    }
    hold(node, node.condition);
    hold(node, node.body);
    return &node;
}

const ast::Node* Parser::parse_for() {
    auto& node = make<ast::For>(advance());
    const bool has_counter = accept(LeftParen);
    const Span item = expect_name("the name of the loop's variable");
    Span counter;
    if (has_counter) {
        expect(Comma, "between the loop's variable and its counter");
        counter = expect_name("the name of the loop's counter");
        if (text_of(counter) == text_of(item)) {
            report(counter, "DuplicateVariable", "the loop's variable and its counter need different names");
        }
        expect(RightParen, "after the loop's counter");
    }
    expect(In, "after the loop's variable");
    node.sequence = parse_header("something to walk");
    report_mismatch(*node.sequence, check_sequence(*node.sequence));

    const Scope scope{*this};
    context_.at_top_level = false;
    node.item = declare(item);
    if (has_counter) node.counter = declare(counter);
    node.body = parse_loop_body();
    hold(node, node.sequence);
    hold(node, node.body);
    return &node;
}

const ast::Node* Parser::parse_try() {
    auto& node = make<ast::Try>(advance());
    node.body = parse_block("after `try`");
    expect(Catch, "after the body of `try`");
    const Scope scope{*this};
    context_.at_top_level = false;
    if (accept(LeftParen)) {
        node.error = declare(expect_name("the name of the caught error"));
        expect(RightParen, "after the name of the caught error");
    }
    node.handler = parse_block("or `(name)` after `catch`");
    hold(node, node.body);
    hold(node, node.handler);
    return &node;
}

const ast::Node* Parser::parse_jump() {
    const TokenKind keyword = token_.kind;
    auto& node = make<ast::Jump>(advance());
    node.keyword = keyword;
    if ((keyword == Break || keyword == Continue) && !context_.in_loop) {
        report(node.span, "OutsideLoop", std::format("`{}` can only be used inside a loop", spelling_of(keyword)));
    }
    if (keyword != Continue && at_expression()) node.value = parse_expression();
    hold(node, node.value);
    return &node;
}

} // namespace troupe::rhai
