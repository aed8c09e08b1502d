#pragma once

#include "troupe/rhai/library/registry.hpp"
#include "troupe/vm/operators.hpp"

namespace troupe::rhai::library {

/// Whether two arrays, or two maps, are `==` item by item. They may nest to any depth, and
/// a pair of parts that they share many times over is not compared as many times.
[[nodiscard]] bool have_equal_items(Machine& machine, const Value& left, const Value& right);

/// `left == right`, as a search needs it.
[[nodiscard]] inline bool are_equal(Machine& machine, const Value& left, const Value& right) {
    if (left.is(Type::Int) && right.is(Type::Int)) return left.as_int() == right.as_int();
    if (left.is(Type::String) && right.is(Type::String)) {
        const auto& text = left.as<String>();
        if (text.size == right.as<String>().size) machine.charge_bytes(text.size);
        return text.equals(right.as<String>());
    }
    if (left.is(Type::Range) && right.is(Type::Range) &&
        left.as<vm::Range>().inclusive != right.as<vm::Range>().inclusive) {
        return false;
    }
    const Value equal = vm::apply(machine, vm::BinaryOp::Equal, left, right);
    return equal.is(Type::Bool) && equal.as_bool();
}

} // namespace troupe::rhai::library
