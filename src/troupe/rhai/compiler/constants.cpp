#include "troupe/rhai/compiler/constants.hpp"

#include "troupe/rhai/compiler/nodes.hpp"
#include "troupe/vm/arithmetic.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <limits>

namespace troupe::rhai {
namespace {

using vm::Value;

struct ValueOfLiteral {
    Constants& constants;

    Value operator()(std::monostate) const { return {}; }
    Value operator()(bool value) const { return Value::boolean(value); }
    Value operator()(std::int64_t value) const { return Value::integer(value); }
    Value operator()(double value) const { return Value::number(value); }
    Value operator()(char32_t value) const { return Value::character(value); }
    Value operator()(std::string_view text) const { return constants.string(text); }
};

/// The constants of code that is compiled during a run are counted, and freezing would copy them again at each level.
bool is_foldable(const vm::Node& node) {
    return node.kind == vm::Kind::Constant && !node.value.is_counted();
}

std::optional<Value> evaluate_unary(vm::UnaryOp op, const Value& operand) {
    if (op == vm::UnaryOp::Not) {
        return operand.is(vm::Type::Bool) ? std::optional{Value::boolean(!operand.as_bool())} : std::nullopt;
    }
    if (operand.is(vm::Type::Float)) return Value::number(-operand.as_float());
    if (!operand.is(vm::Type::Int) || operand.as_int() == std::numeric_limits<std::int64_t>::min()) return std::nullopt;
    return Value::integer(-operand.as_int());
}

std::optional<Value> evaluate_binary(vm::BinaryOp op, const Value& left, const Value& right) {
    using enum vm::BinaryOp;
    const bool are_integers = left.is(vm::Type::Int) && right.is(vm::Type::Int);
    if (are_integers && vm::is_bitwise(op)) {
        return vm::with_operator<BitAnd, ShiftRight>(
            op, [&]<vm::BinaryOp Op> { return Value::integer(vm::bitwise<Op>(left.as_int(), right.as_int())); });
    }
    if (!left.is_number() || !right.is_number() || op > Remainder) return std::nullopt;
    return vm::with_operator<Add, Remainder>(op, [&]<vm::BinaryOp Op> -> std::optional<Value> {
        if (!are_integers) return Value::number(vm::arithmetic<Op>(left.to_float(), right.to_float()));
        std::int64_t result = 0;
        if (!vm::checked_arithmetic<Op>(left.as_int(), right.as_int(), result)) return std::nullopt;
        return Value::integer(result);
    });
}

} // namespace

Value Constants::literal(const ast::Literal& literal) {
    return std::visit(ValueOfLiteral{*this}, literal.value);
}

Value Constants::keys(std::span<const std::string_view> names) {
    Value map = vm::Map::make(scratch_);
    for (const std::string_view name : names) map.edit<vm::Map>(scratch_).at(string(name).as<vm::String>());
    return *literals_.freeze(map);
}

Value Constants::range(std::int64_t start, std::int64_t end, bool inclusive) {
    return *literals_.freeze(vm::make_range(scratch_, start, end, inclusive));
}

void Constants::fold(vm::Node& node) {
    if (!std::ranges::all_of(node.children, is_foldable)) return;
    if (auto value = evaluate(node)) node = ir::constant(std::move(*value), node.span);
}

std::optional<Value> Constants::evaluate(const vm::Node& node) {
    const auto operand = [&](std::size_t index) -> const Value& { return node.children[index].value; };
    switch (node.kind) {
    case vm::Kind::Unary: return evaluate_unary(node.unary, operand(0));
    case vm::Kind::Binary: return evaluate_binary(node.binary, operand(0), operand(1));
    case vm::Kind::NewArray: {
        Value array = vm::Array::make(scratch_, node.children.size());
        for (const vm::Node& item : node.children) array.edit<vm::Array>(scratch_).push(item.value);
        return literals_.freeze(array);
    }
    case vm::Kind::NewMap: {
        Value map = node.value;
        std::ranges::transform(node.children, map.edit<vm::Map>(scratch_).values().begin(), &vm::Node::value);
        return literals_.freeze(map);
    }
    default: return std::nullopt;
    }
}

} // namespace troupe::rhai
