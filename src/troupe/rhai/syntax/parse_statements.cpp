#include "troupe/rhai/syntax/parser.hpp"

#include <algorithm>
#include <format>

namespace troupe::rhai {

using enum TokenKind;

void Parser::parse_statements(ast::Block& block, TokenKind closer) {
    const std::uint32_t brace_depth = token_.brace_depth;
    std::vector<const Node*> statements;
    while (!at(closer) && !at(End)) {
        const std::uint32_t start = token_.span.offset;
        try {
            if (at(Fn) || at(Private)) {
                parse_function();
            } else if (!accept(Semicolon)) {
                statements.push_back(parse_statement());
                if (!ends_with_block_) end_statement(*statements.back(), closer);
            }
        } catch (const AbandonStatement&) {
            skip_statement(brace_depth, start);
        }
    }
    block.statements = hold(block, statements);
}

void Parser::end_statement(const Node& statement, TokenKind closer) {
    if (at(closer) || at(End) || accept(Semicolon)) return;
    std::string hint;
    const auto* name = statement.try_as<ast::Name>();
    if (name != nullptr && (name->name == "function" || name->name == "def" || name->name == "func")) {
        hint = "a function is declared with `fn`";
    } else if (token_.starts_line) {
        hint =
            std::format("is one missing at the end of line {}?", source_.line_of(previous_.offset + previous_.length));
    }
    fail_expecting("`;` to end the statement", hint);
}

const ast::Node* Parser::parse_statement() {
    const bool is_do = at(Do);
    // A statement that starts like a block ends with it: `if a { b } - 1` is two statements.
    const Node* statement = at(Try) ? parse_try() : parse_control();
    if (statement != nullptr) {
        ends_with_block_ = !is_do;
        return statement;
    }
    switch (token_.kind) {
    case Let:
    case Const: statement = parse_let(false); break;
    case Break:
    case Continue:
    case Return:
    case Throw: statement = parse_jump(); break;
    case Import: statement = parse_import(); break;
    case Export: statement = parse_export(); break;
    default: statement = parse_assignment_or_expression();
    }
    ends_with_block_ = false;
    return statement;
}

const ast::Node* Parser::parse_block(std::string_view purpose) {
    auto& block = make<ast::Block>(expect(LeftBrace, purpose));
    const Scope scope{*this};
    nest();
    context_.at_top_level = false;
    parse_statements(block, RightBrace);
    if (!accept(RightBrace)) fail_unclosed(block.span);
    return &block;
}

void Parser::fail_unclosed(Span opening) {
    fail_expecting(std::format("`}}` to close the block that opens on line {}", source_.line_of(opening.offset)));
}

const ast::Node* Parser::parse_assignment_or_expression() {
    const Node* target = parse_expression();
    if (!at(Assign) && !at(CompoundAssign)) return target;
    auto& node = make<ast::Assign>(token_.span);
    node.operation = at(Assign) ? Assign : token_.operation;
    advance();
    node.target = target;
    node.value = parse_expression();
    check_assignable(*target, node.span);
    hold(node, node.target);
    hold(node, node.value);
    return &node;
}

void Parser::check_assignable(const Node& target, Span operation) {
    const Node* root = &target;
    while (const auto* link = root->try_as<ast::Access>()) {
        if (link->form == ast::Access::Form::Method) {
            report(link->span, "InvalidAssignment", "cannot assign to the result of a call");
        }
        root = link->object;
    }
    if (const auto* name = target.try_as<ast::Name>(); name != nullptr && name->variable != nullptr) {
        // In a closure, Rhai only finds out at run time.
        if (name->variable->is_constant && find_declaration(name->name)->function == context_.function) {
            report(name->span, "AssignmentToConstant", std::format("cannot assign to the constant `{}`", name->name),
                   std::format("line {} declares it with `const`", source_.line_of(name->variable->span.offset)));
        }
    }
    if (root->kind != ast::Kind::Name && root->kind != ast::Kind::This) {
        report(root->span, "InvalidAssignment", "only a variable, or a property or item of one, can be assigned to",
               text_of(operation) == "=" ? "to compare, write `==`" : "");
    }
}

const ast::Node* Parser::parse_let(bool is_exported) {
    const bool is_constant = at(Const);
    auto& node = make<ast::Let>(advance());
    const Span name = expect_name("the name of a variable");
    if (accept(Assign)) node.value = parse_expression();
    node.variable = declare(name, is_constant);
    node.is_exported = is_exported;
    hold(node, node.value);
    return &node;
}

const ast::Node* Parser::parse_import() {
    auto& node = make<ast::Import>(advance());
    node.path = parse_expression();
    if (accept(As)) node.alias = text_of(expect_name("the name of a module"));
    hold(node, node.path);
    return &node;
}

const ast::Node* Parser::parse_export() {
    const Span keyword = advance();
    if (!context_.at_top_level) report(keyword, "MisplacedExport", "`export` can only be used at the top level");
    if (at(Let) || at(Const)) return parse_let(true);
    auto& name = make<ast::Name>(expect_name("the name of a variable to export"));
    name.name = text_of(name.span);
    name.variable = resolve(name.name);
    auto& node = make<ast::Export>(keyword);
    node.name = &name;
    node.alias = accept(As) ? text_of(expect_name("the name of an export")) : name.name;
    return &node;
}

void Parser::parse_function() {
    if (!context_.at_top_level) {
        const bool is_unindented = source_.position_of(token_.span.offset).column == 1;
        report(token_.span, "MisplacedFunction", "a function can only be defined at the top level",
               is_unindented ? "is a `}` missing before it?" : "a closure, `|x| ...`, can be defined anywhere");
        // Every later function would be reported too.
        if (is_unindented) throw AbandonScript{};
    }
    auto& function = allocate<ast::Function>();
    function.is_private = accept(Private);
    const Span keyword = expect(Fn, "after `private`");
    parse_function_name(function);

    const Scope scope{*this};
    context_ = {.function = &function, .outermost = &function, .nesting = context_.nesting, .at_top_level = false};
    expect(LeftParen, "to start the parameters");
    parse_parameters(function, RightParen);
    function.body = parse_block("to start the body of the function");

    const std::size_t arity = function.parameters.size();
    if (!signatures_.emplace(function.this_type, function.name, arity).second) {
        report(keyword, "DuplicateFunction",
               std::format("a function `{}` with {} parameter{} is already defined", function.name, arity,
                           arity == 1 ? "" : "s"));
    }
    functions_.push_back(&function);
}

void Parser::parse_function_name(ast::Function& function) {
    if (at(String)) {
        function.this_type = keep_text();
        advance();
        expect(Dot, "after the type of `this`");
    } else {
        function.span = expect_name("the name of a function");
        function.name = text_of(function.span);
        if (!accept(Dot)) return;
        function.this_type = function.name;
    }
    if (function.this_type == "int") function.this_type = "i64";
    if (function.this_type == "float") function.this_type = "f64";
    function.span = expect_name("the name of a function");
    function.name = text_of(function.span);
}

void Parser::parse_parameters(ast::Function& function, TokenKind closer) {
    std::vector<const ast::Variable*> parameters;
    std::unordered_set<std::string_view> names;
    parse_list(closer, "a parameter", [&] {
        const Span name = expect_name("the name of a parameter");
        if (!names.insert(text_of(name)).second) {
            report(name, "DuplicateParameter", std::format("there is already a parameter named `{}`", text_of(name)));
        }
        parameters.push_back(declare(name));
        if (at(Colon)) fail(token_.span, "UnexpectedToken", "a parameter is declared without a type");
        if (at(Assign)) {
            fail(token_.span, "UnexpectedToken", "a parameter cannot have a default value",
                 "define the function again with fewer parameters");
        }
    });
    function.parameters = keep(parameters);
}

const ast::Node* Parser::parse_closure() {
    const bool has_parameters = at(Pipe);
    auto& node = make<ast::Closure>(advance());
    auto& function = allocate<ast::Function>();
    function.span = node.span;
    node.function = &function;

    Captures captures{.closure = &function, .enclosing = context_.captures};
    const Scope scope{*this};
    context_.function = &function;
    context_.captures = &captures;
    context_.in_loop = false;
    context_.at_top_level = false;
    if (has_parameters) parse_parameters(function, Pipe);
    if (!at(LeftBrace)) nest();
    function.body = parse_statement();
    function.captures = keep(captures.in_order);
    hold(node, function.body);
    return &node;
}

} // namespace troupe::rhai
