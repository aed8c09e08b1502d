#pragma once

// Declared functions, called with a graph's values.

#include "troupe/base/function_ref.hpp"
#include "troupe/graph/value.hpp"
#include "troupe/script/script_function.hpp"

#include <span>

namespace troupe::graph {

[[nodiscard]] ScriptValue to_script_value(const Value& value);
/// Nil for a list or a map.
[[nodiscard]] Value from_script_value(const ScriptValue& value);

/// Whether it takes every value of that type. `Any` stands for nil.
[[nodiscard]] bool takes(const ScriptParameter& parameter, DataType type);

/// `args` are such as `FunctionIndex::match` accepts. It throws what the function throws.
[[nodiscard]] Value call_declared(const ScriptFunction& function, std::span<const Value> args,
                                  FunctionRef<WorldContext&()> context);

} // namespace troupe::graph
