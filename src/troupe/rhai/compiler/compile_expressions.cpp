#include "troupe/rhai/compiler/function_compiler.hpp"

namespace troupe::rhai {

using ir::Kind;
using ir::Node;

std::optional<vm::BinaryOp> binary_op_of(TokenKind kind) {
    using Op = vm::BinaryOp;
    switch (kind) {
    case TokenKind::Plus: return Op::Add;
    case TokenKind::Minus: return Op::Subtract;
    case TokenKind::Star: return Op::Multiply;
    case TokenKind::Slash: return Op::Divide;
    case TokenKind::Percent: return Op::Remainder;
    case TokenKind::Power: return Op::Power;
    case TokenKind::Ampersand: return Op::BitAnd;
    case TokenKind::Pipe: return Op::BitOr;
    case TokenKind::Caret: return Op::BitXor;
    case TokenKind::ShiftLeft: return Op::ShiftLeft;
    case TokenKind::ShiftRight: return Op::ShiftRight;
    case TokenKind::Equal: return Op::Equal;
    case TokenKind::NotEqual: return Op::NotEqual;
    case TokenKind::Less: return Op::Less;
    case TokenKind::LessEqual: return Op::LessEqual;
    case TokenKind::Greater: return Op::Greater;
    case TokenKind::GreaterEqual: return Op::GreaterEqual;
    default: return std::nullopt;
    }
}

Node FunctionCompiler::expression(const ast::Node& syntax) {
    switch (syntax.kind) {
    case ast::Kind::Literal: return literal(syntax.as<ast::Literal>());
    case ast::Kind::Interpolation: return interpolation(syntax.as<ast::Interpolation>());
    case ast::Kind::Array: return array(syntax.as<ast::Array>());
    case ast::Kind::Map: return map(syntax.as<ast::Map>());
    case ast::Kind::Name: return name(syntax.as<ast::Name>(), Use::Read);
    case ast::Kind::This: return ir::make(Kind::Self, syntax.span);
    case ast::Kind::Unary: return unary(syntax.as<ast::Unary>());
    case ast::Kind::Binary: return binary(syntax.as<ast::Binary>());
    case ast::Kind::Call: return call(syntax.as<ast::Call>());
    case ast::Kind::Access: return chain(syntax.as<ast::Access>());
    case ast::Kind::Closure: return closure(syntax.as<ast::Closure>());
    case ast::Kind::If: return conditional(syntax.as<ast::If>());
    case ast::Kind::Switch: return selection(syntax.as<ast::Switch>());
    case ast::Kind::Loop: return loop(syntax.as<ast::Loop>());
    case ast::Kind::For: return for_loop(syntax.as<ast::For>());
    case ast::Kind::Try: return try_catch(syntax.as<ast::Try>());
    case ast::Kind::Jump: return jump(syntax.as<ast::Jump>());
    case ast::Kind::Assign: return assignment(syntax.as<ast::Assign>());
    case ast::Kind::Import: return import(syntax.as<ast::Import>());
    case ast::Kind::Export: return export_variable(syntax.as<ast::Export>());
    case ast::Kind::Block:
    case ast::Kind::Let: break;
    }
    return body(syntax);
}

ir::Nodes FunctionCompiler::expressions(ast::Nodes syntax) {
    Nodes nodes;
    nodes.reserve(syntax.size());
    for (const ast::Node* each : syntax) nodes.push_back(expression(*each));
    return nodes;
}

Node FunctionCompiler::literal(const ast::Literal& syntax) {
    return ir::constant(constants_.literal(syntax), syntax.span);
}

Node FunctionCompiler::interpolation(const ast::Interpolation& syntax) {
    return ir::make(Kind::Interpolate, syntax.span, expressions(syntax.parts));
}

Node FunctionCompiler::array(const ast::Array& syntax) {
    Node node = ir::make(Kind::NewArray, syntax.span, expressions(syntax.items));
    constants_.fold(node);
    return node;
}

Node FunctionCompiler::map(const ast::Map& syntax) {
    Node node = ir::make(Kind::NewMap, syntax.span, expressions(syntax.values));
    node.value = constants_.keys(syntax.keys);
    constants_.fold(node);
    return node;
}

Node FunctionCompiler::unary(const ast::Unary& syntax) {
    Nodes operand = expressions({&syntax.operand, 1});
    if (syntax.operation == TokenKind::Plus) return call_by_name("+", syntax.span, std::move(operand), false);
    Node node = ir::make(Kind::Unary, syntax.span, std::move(operand));
    node.unary = syntax.operation == TokenKind::Minus ? vm::UnaryOp::Negate : vm::UnaryOp::Not;
    constants_.fold(node);
    return node;
}

/// Walks up from the leftmost operand, so that a long `a + b + c ...` takes no stack.
Node FunctionCompiler::binary(const ast::Binary& syntax) {
    std::vector<const ast::Binary*> spine{&syntax};
    while (const auto* inner = spine.back()->left->try_as<ast::Binary>()) spine.push_back(inner);
    Node result = expression(*spine.back()->left);
    for (; !spine.empty(); spine.pop_back()) apply_operator(*spine.back(), result, expression(*spine.back()->right));
    return result;
}

/// Replaces `left` by the whole operation.
void FunctionCompiler::apply_operator(const ast::Binary& syntax, Node& left, Node&& right) {
    switch (syntax.operation) {
    case TokenKind::And:
    case TokenKind::Or: {
        const Kind kind = syntax.operation == TokenKind::And ? Kind::And : Kind::Or;
        if (left.kind != kind) left = ir::make(kind, syntax.span, ir::list(std::move(left)));
        left.children.push_back(std::move(right));
        break;
    }
    case TokenKind::In:
    case TokenKind::NotIn: left = membership(syntax, std::move(left), std::move(right)); break;
    case TokenKind::Range:
    case TokenKind::RangeInclusive: left = range(syntax, std::move(left), std::move(right)); break;
    case TokenKind::Coalesce: left = coalesce(syntax.span, std::move(left), std::move(right)); break;
    default:
        left = ir::binary(*binary_op_of(syntax.operation), syntax.span, std::move(left), std::move(right));
        constants_.fold(left);
    }
}

Node FunctionCompiler::membership(const ast::Binary& syntax, Node item, Node collection) {
    Node test = call_by_name("contains", syntax.span, ir::list(std::move(collection), std::move(item)),
                             is_variable(*syntax.right));
    if (syntax.operation == TokenKind::In) return test;
    return {.kind = Kind::Unary, .unary = vm::UnaryOp::Not, .span = syntax.span, .children = ir::list(std::move(test))};
}

Node FunctionCompiler::range(const ast::Binary& syntax, Node start, Node end) {
    const auto is_integer = [](const Node& bound) {
        return bound.kind == Kind::Constant && bound.value.is(vm::Type::Int);
    };
    if (is_integer(start) && is_integer(end)) {
        const bool inclusive = syntax.operation == TokenKind::RangeInclusive;
        return ir::constant(constants_.range(start.value.as_int(), end.value.as_int(), inclusive), syntax.span);
    }
    return call_by_name(spelling_of(syntax.operation), syntax.span, ir::list(std::move(start), std::move(end)), false);
}

Node FunctionCompiler::coalesce(Span span, Node value, Node fallback) {
    Nodes out;
    const Node held = ir::is_trivial(value) ? std::move(value) : hoist(std::move(value), out);
    out.push_back(ir::if_unit(held, std::move(fallback), held));
    return ir::sequence(span, std::move(out));
}

} // namespace troupe::rhai
