#include "troupe/rhai/library/operators.hpp"

#include "troupe/rhai/library/equality.hpp"
#include "troupe/rhai/library/host_types.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/rhai/library/maps.hpp"
#include "troupe/rhai/library/sequences.hpp"
#include "troupe/rhai/library/text.hpp"

#include <algorithm>
#include <cmath>
#include <format>

namespace troupe::rhai::library {
namespace {

using vm::BinaryOp;

bool is_text(const Value& value) {
    return text_types.has(value.type());
}

bool involves_foreign(const Value& left, const Value& right) {
    return left.is(Type::Foreign) || right.is(Type::Foreign);
}

[[noreturn]] void fail_operands(BinaryOp op, const Value& left, const Value& right) {
    const bool has_unit = left.is(Type::Unit) || right.is(Type::Unit);
    vm::fail("FunctionNotFound",
             std::format("`{}` is not defined for {} and {}", vm::symbol_of(op), language().type_name(left),
                         language().type_name(right)),
             has_unit ? "a missing map key, and a function that returns nothing, give ()" : "");
}

/// In whole nanoseconds, as in Rhai, so that `(t + 2) - t` is exactly 2.
double seconds_between(const Value& later, const Value& earlier) {
    return std::round((later.as_timestamp() - earlier.as_timestamp()) * 1e9) / 1e9;
}

bool satisfies(BinaryOp op, std::partial_ordering order) {
    switch (op) {
    case BinaryOp::NotEqual: return order != 0;
    case BinaryOp::Less: return order < 0;
    case BinaryOp::LessEqual: return order <= 0;
    case BinaryOp::Greater: return order > 0;
    case BinaryOp::GreaterEqual: return order >= 0;
    default: return order == 0;
    }
}

/// Nothing for two values of one type that has no order.
std::optional<std::partial_ordering> order_of(Machine& machine, const Value& left, const Value& right) {
    if (is_text(left) && is_text(right)) return compare_texts(machine, left, right);
    if (left.type() != right.type() || left.is(Type::Unit)) return std::partial_ordering::unordered;
    switch (left.type()) {
    case Type::Bool: return left.as_bool() <=> right.as_bool();
    case Type::Timestamp: return seconds_between(left, right) <=> 0.0;
    case Type::Entity: return left.as_entity() <=> right.as_entity();
    case Type::Foreign:
        if (language().type_name(left) == language().type_name(right)) return std::nullopt;
        return std::partial_ordering::unordered;
    default: return std::nullopt;
    }
}

/// For two values of one type that has no order. Nothing if they cannot be told equal either.
std::optional<bool> equality_of(Machine& machine, BinaryOp op, const Value& left, const Value& right) {
    switch (left.type()) {
    case Type::Array:
    case Type::Map: return have_equal_items(machine, left, right);
    case Type::Blob:
        machine.charge_bytes(std::min(left.as<Blob>().size(), right.as<Blob>().size()));
        return std::ranges::equal(left.as<Blob>().items(), right.as<Blob>().items());
    case Type::Range: {
        const auto& a = left.as<vm::Range>();
        const auto& b = right.as<vm::Range>();
        // In Rhai, `..` and `..=` are types that only `!=` can compare.
        if (a.inclusive != b.inclusive && op == BinaryOp::Equal) return std::nullopt;
        return a.inclusive == b.inclusive && a.start == b.start && a.end == b.end;
    }
    default: return std::nullopt;
    }
}

bool compare(Machine& machine, BinaryOp op, const Value& left, const Value& right) {
    if (const std::optional<std::partial_ordering> order = order_of(machine, left, right)) return satisfies(op, *order);
    if (op == BinaryOp::Equal || op == BinaryOp::NotEqual) {
        if (const std::optional<bool> equal = equality_of(machine, op, left, right)) {
            return *equal != (op == BinaryOp::NotEqual);
        }
    }
    fail_operands(op, left, right);
}

/// `target += right`, where that is also what `+` gives. Returns false for other types.
bool add_in_place(Machine& machine, Value& target, const Value& right) {
    if (target.is(Type::String)) {
        append_to_string(machine, target, right);
    } else if (target.is(Type::Array) && right.is(Type::Array)) {
        extend<Array>(machine, target, right.as<Array>().items());
    } else if (target.is(Type::Map) && right.is(Type::Map)) {
        merge_maps(machine, target, right.as<Map>(), OnClash::Replace);
    } else if (target.is(Type::Blob) && (right.is(Type::Blob) || right.is(Type::Char))) {
        append_to_blob(machine, target, right);
    } else {
        return false;
    }
    return true;
}

Value join(Machine& machine, const Value& left, const Value& right) {
    const Text tail{right};
    const std::string head = left.is(Type::Blob) ? text_of_blob(machine, left) : display_text(machine, left);
    machine.charge_bytes(head.size());
    Value joined = vm::make_string(machine.heap(), head, head.size() + tail.view().size());
    machine.append(joined, tail.view());
    return joined;
}

Value shifted_time(const Value& timestamp, double seconds) {
    // Rhai holds whole seconds in an Int.
    if (!(std::abs(seconds) <= 0x1p63)) {
        vm::fail("Overflow", std::format("a timestamp cannot be moved by {} seconds", seconds));
    }
    return Value::timestamp(timestamp.as_timestamp() + seconds);
}

Value compute(Machine& machine, BinaryOp op, Value left, const Value& right) {
    if (op == BinaryOp::Add) {
        if (add_in_place(machine, left, right)) return left;
        if (right.is(Type::String) || (is_text(left) && is_text(right))) return join(machine, left, right);
        if (left.is(Type::Timestamp) && right.is_number()) return shifted_time(left, right.to_float());
    } else if (op == BinaryOp::Subtract) {
        if (left.is(Type::String) && is_text(right)) {
            replace_all(machine, left, Text{right}.view(), "");
            return left;
        }
        if (left.is(Type::Timestamp) && right.is_number()) return shifted_time(left, -right.to_float());
        if (left.is(Type::Timestamp) && right.is(Type::Timestamp)) {
            return Value::number(seconds_between(left, right));
        }
    }
    fail_operands(op, left, right);
}

std::optional<Value> call_host_operator(Machine& machine, std::string_view symbol, Value& left, Value right) {
    return call_host(machine, symbol, left, {&right, 1});
}

std::optional<Value> apply_host_operator(Machine& machine, BinaryOp op, Value& left, const Value& right) {
    std::optional<Value> result = call_host_operator(machine, vm::symbol_of(op), left, right);
    if (result || op != BinaryOp::NotEqual) return result;
    result = call_host_operator(machine, "==", left, right);
    return result && result->is(Type::Bool) ? std::optional{Value::boolean(!result->as_bool())} : std::nullopt;
}

} // namespace

Value apply_binary(Machine& machine, BinaryOp op, Value left, const Value& right) {
    if (involves_foreign(left, right)) {
        if (std::optional<Value> result = apply_host_operator(machine, op, left, right)) return std::move(*result);
    }
    if (vm::is_comparison(op)) return Value::boolean(compare(machine, op, left, right));
    // The result is a new value, even where it is made of the left one.
    left.set_tag(0);
    return compute(machine, op, std::move(left), right);
}

void apply_update(Machine& machine, BinaryOp op, Value& target, const Value& right) {
    if (involves_foreign(target, right) &&
        call_host_operator(machine, std::string{vm::symbol_of(op)} + '=', target, right)) {
        return;
    }
    if (op == BinaryOp::Add) {
        if (add_in_place(machine, target, right)) return;
        if (target.is(Type::Array)) {
            machine.edit<Array>(target).push(right);
            return;
        }
        if (target.is(Type::Blob) && blob_parts.has(right.type())) {
            append_to_blob(machine, target, right);
            return;
        }
    }
    target = apply_binary(machine, op, target, right);
}

void append_displayed(Machine& machine, Value& string, const Value& value) {
    if (is_text(value)) {
        machine.append(string, Text{value}.view());
    } else {
        machine.append(string, display_text(machine, value));
    }
}

void append_to_string(Machine& machine, Value& string, const Value& value) {
    if (value.is(Type::Blob)) {
        machine.append(string, text_of_blob(machine, value));
    } else {
        append_displayed(machine, string, value);
    }
}

std::strong_ordering compare_texts(Machine& machine, const Value& left, const Value& right) {
    if (left.is(Type::Char) && right.is(Type::Char)) return left.as_char() <=> right.as_char();
    const Text a{left};
    const Text b{right};
    machine.charge_bytes(std::min(a.view().size(), b.view().size()));
    return a.view() <=> b.view();
}

} // namespace troupe::rhai::library
