#pragma once

// What the operators mean for the types that the VM leaves to the language.

#include "troupe/rhai/library/registry.hpp"
#include "troupe/vm/operators.hpp"

#include <compare>

namespace troupe::rhai::library {

[[nodiscard]] Value apply_binary(Machine& machine, vm::BinaryOp op, Value left, const Value& right);
void apply_update(Machine& machine, vm::BinaryOp op, Value& target, const Value& right);

/// Appends `value` as `${value}` shows it.
void append_displayed(Machine& machine, Value& string, const Value& value);
/// `string += value`, which is the same but for reading a BLOB as UTF-8.
void append_to_string(Machine& machine, Value& string, const Value& value);

/// Orders two Strings or Chars by code point.
[[nodiscard]] std::strong_ordering compare_texts(Machine& machine, const Value& left, const Value& right);

} // namespace troupe::rhai::library
