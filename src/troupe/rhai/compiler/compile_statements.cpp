#include "troupe/rhai/compiler/function_compiler.hpp"

namespace troupe::rhai {
namespace {

using ir::Kind;
using ir::Node;

/// The `x + y` of `x = x + y`, which Rhai runs as `x += y`.
const ast::Binary* as_update(const ast::Assign& syntax) {
    const auto* target = syntax.target->try_as<ast::Name>();
    const auto* value = syntax.value->try_as<ast::Binary>();
    if (syntax.operation != TokenKind::Assign || target == nullptr || value == nullptr) return nullptr;
    const auto* left = value->left->try_as<ast::Name>();
    if (left == nullptr || left->name != target->name || !left->path.empty() || !target->path.empty()) return nullptr;
    const auto op = binary_op_of(value->operation);
    return op && !vm::is_comparison(*op) ? value : nullptr;
}

/// `kind` over `operands`, or the only one of them.
Node combine(Kind kind, ir::Nodes operands) {
    const Span span = operands.front().span;
    return operands.size() == 1 ? std::move(operands.front()) : ir::make(kind, span, std::move(operands));
}

} // namespace

Node store(TokenKind operation, Span span, Node place, Node source) {
    Node node = ir::make(Kind::Assign, span, ir::list(std::move(place), std::move(source)));
    if (const auto op = binary_op_of(operation)) {
        node.kind = Kind::Update;
        node.binary = *op;
    }
    return node;
}

/// A block, or a statement that stands in place of one.
Node FunctionCompiler::body(const ast::Node& syntax) {
    return scoped(syntax.span, [&](Nodes& out) { statements(syntax, out); });
}

void FunctionCompiler::statements(const ast::Node& syntax, Nodes& out) {
    const ast::Node* const lone = &syntax;
    const auto* block = syntax.try_as<ast::Block>();
    for (const ast::Node* statement : block != nullptr ? block->statements : ast::Nodes{&lone, 1}) {
        if (const auto* declaration = statement->try_as<ast::Let>()) {
            let(*declaration, out);
        } else {
            out.push_back(expression(*statement));
        }
    }
}

Node FunctionCompiler::assignment(const ast::Assign& syntax) {
    if (const auto* target = syntax.target->try_as<ast::Access>()) return chain(*target, &syntax);
    Node place = root_place(*syntax.target, Use::Write);
    if (const ast::Binary* update = as_update(syntax)) {
        return store(update->operation, update->span, std::move(place), expression(*update->right));
    }
    return store(syntax.operation, syntax.span, std::move(place), expression(*syntax.value));
}

Node FunctionCompiler::conditional(const ast::If& syntax) {
    const ast::Node* otherwise = syntax.otherwise;
    Nodes children;
    for (const ast::If::Branch& branch : syntax.branches) {
        Node condition = expression(*branch.condition);
        const bool is_settled = condition.kind == Kind::Constant && condition.value.is(vm::Type::Bool);
        if (!is_settled || module_.environment->keeps_dead_code) {
            children.push_back(std::move(condition));
            children.push_back(body(*branch.body));
        } else if (condition.value.as_bool()) {
            otherwise = branch.body;
            break;
        }
    }
    children.push_back(otherwise != nullptr ? body(*otherwise) : ir::unit(syntax.span));
    return children.size() == 1 ? std::move(children.front()) : ir::make(Kind::If, syntax.span, std::move(children));
}

Node FunctionCompiler::selection(const ast::Switch& syntax) {
    Node subject = expression(*syntax.subject);
    Nodes guards;
    for (const ast::Switch::Case& each : syntax.cases) {
        guards.push_back(each.guard != nullptr ? expression(*each.guard) : Node{});
    }
    Nodes out;
    if (!ir::is_trivial(subject) || ir::effects_of(subject).conflicts_with(ir::effects_of(guards))) {
        subject = hoist(std::move(subject), out);
    }
    Nodes children;
    for (std::size_t i = 0; i < syntax.cases.size(); ++i) {
        const ast::Switch::Case& each = syntax.cases[i];
        Nodes conditions = ir::list(matches(subject, each));
        if (each.guard != nullptr) conditions.push_back(std::move(guards[i]));
        children.push_back(combine(Kind::And, std::move(conditions)));
        children.push_back(body(*each.body));
    }
    children.push_back(syntax.otherwise != nullptr ? body(*syntax.otherwise) : ir::unit(syntax.span));
    out.push_back(combine(Kind::If, std::move(children)));
    return ir::sequence(syntax.span, std::move(out));
}

Node FunctionCompiler::matches(const Node& subject, const ast::Switch::Case& syntax) {
    using enum vm::BinaryOp;
    const auto compare = [&](vm::BinaryOp op, const ast::Node& bound) {
        return ir::binary(op, bound.span, subject, expression(bound));
    };
    Nodes alternatives;
    for (const ast::Node* pattern : syntax.patterns) {
        const ast::Binary* bounds = ast::as_range(*pattern);
        if (bounds == nullptr) {
            alternatives.push_back(compare(Same, *pattern));
            continue;
        }
        // Ordering a number against any other type is false, not an error.
        const vm::BinaryOp below = bounds->operation == TokenKind::Range ? Less : LessEqual;
        alternatives.push_back(
            combine(Kind::And, ir::list(compare(GreaterEqual, *bounds->left), compare(below, *bounds->right))));
    }
    return combine(Kind::Or, std::move(alternatives));
}

Node FunctionCompiler::loop(const ast::Loop& syntax) {
    using Form = ast::Loop::Form;
    const bool tests_last = syntax.form == Form::DoWhile || syntax.form == Form::DoUntil;
    const LoopLabels labels{add_label(), tests_last ? add_label() : 0};
    Node node{.kind = Kind::Loop, .label = labels.loop, .span = syntax.span};
    if (syntax.form == Form::While) node.children.push_back(expression(*syntax.condition));
    loops_.push_back(labels);
    node.children.push_back(body(*syntax.body));
    loops_.pop_back();
    if (tests_last) {
        Node turn{.kind = Kind::Block, .label = labels.body, .span = syntax.span, .children = std::move(node.children)};
        Nodes test = ir::list(expression(*syntax.condition), ir::leave(labels.loop, ir::unit(syntax.span)), ir::unit());
        if (syntax.form == Form::DoWhile) std::swap(test[1], test[2]);
        node.children =
            ir::list(ir::sequence(syntax.span, ir::list(std::move(turn), combine(Kind::If, std::move(test)))));
    }
    return node;
}

/// A `ForRange` or a `ForEach`, without its variable, label and body.
Node FunctionCompiler::for_header(const ast::Node& sequence) {
    if (const ast::Binary* bounds = ast::as_range(sequence)) {
        Node node = ir::make(Kind::ForRange, sequence.span, expressions(std::array{bounds->left, bounds->right}));
        node.flag = bounds->operation == TokenKind::RangeInclusive;
        return node;
    }
    // `range(from, to)` counts too, but unless `from` is plainly an integer it could be `range(range, step)`.
    const auto* call = sequence.try_as<ast::Call>();
    if (call != nullptr && call->name == "range" && call->arguments.size() == 2 && call->path.empty() &&
        ast::literal_of<std::int64_t>(*call->arguments.front()) != nullptr && !module_.has_function("range")) {
        return ir::make(Kind::ForRange, sequence.span, expressions(call->arguments));
    }
    return ir::make(Kind::ForEach, sequence.span, ir::list(expression(sequence)));
}

Node FunctionCompiler::for_loop(const ast::For& syntax) {
    Node node = for_header(*syntax.sequence);
    node.index = add_local();
    node.label = add_label();
    return scoped(syntax.span, [&](Nodes& out) {
        Nodes turn;
        // One cell serves the whole loop, so closures that are made in it all see the last value.
        const auto set_each_turn = [&](const ast::Variable& variable, Node value) {
            if (can_be_plain_local(variable)) {
                declare(variable, std::move(value), turn);
            } else {
                declare(variable, ir::unit(variable.span), out);
                turn.push_back(ir::assign(declared_variable(variable, variable.span, Use::Write), std::move(value)));
            }
        };
        if (can_be_plain_local(*syntax.item)) {
            bind(*syntax.item, node.index);
        } else {
            set_each_turn(*syntax.item, ir::local(node.index, syntax.item->span));
        }
        if (syntax.counter != nullptr) {
            const Node count = hoist(ir::constant(vm::Value::integer(0), syntax.counter->span), out);
            set_each_turn(*syntax.counter, count);
            turn.push_back(ir::make(Kind::Update, count.span, ir::list(count, ir::constant(vm::Value::integer(1)))));
        }
        loops_.push_back({node.label});
        turn.push_back(body(*syntax.body));
        loops_.pop_back();
        node.children.push_back(ir::sequence(syntax.body->span, std::move(turn)));
        out.push_back(std::move(node));
    });
}

Node FunctionCompiler::try_catch(const ast::Try& syntax) {
    Node node = ir::make(Kind::Try, syntax.span, ir::list(body(*syntax.body)));
    node.index = add_local();
    const auto outer = std::exchange(caught_, node.index);
    node.children.push_back(scoped(syntax.handler->span, [&](Nodes& out) {
        if (syntax.error != nullptr) declare(*syntax.error, ir::local(node.index, syntax.error->span), out);
        statements(*syntax.handler, out);
        out.push_back(ir::unit());
    }));
    caught_ = outer;
    return node;
}

Node FunctionCompiler::jump(const ast::Jump& syntax) {
    Node node =
        ir::make(Kind::Return, syntax.span, ir::list(syntax.value != nullptr ? expression(*syntax.value) : ir::unit()));
    if (syntax.keyword == TokenKind::Throw) {
        node.kind = Kind::Throw;
        if (syntax.value == nullptr && caught_) node.children.front() = ir::local(*caught_, syntax.span);
    } else if (syntax.keyword == TokenKind::Break ||
               (syntax.keyword == TokenKind::Continue && loops_.back().body != 0)) {
        node.kind = Kind::Break;
        node.label = syntax.keyword == TokenKind::Break ? loops_.back().loop : loops_.back().body;
    } else if (syntax.keyword == TokenKind::Continue) {
        node = {.kind = Kind::Continue, .label = loops_.back().loop, .span = syntax.span};
    }
    return node;
}

} // namespace troupe::rhai
