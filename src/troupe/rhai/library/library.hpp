#pragma once

// Rhai's standard library, and what its operators, properties and indexers mean.
//
// The compiler reaches these through natives:
// - `type_of(value)`, `print()`, `print(value)`, `debug()` and `debug(value)`. The last four write to the `Host`;
// - `contains(collection, item)`, for `item in collection`;
// - `..`(from, to) and `..=`(from, to), for ranges; an open end is given as the largest Int;
// - `+`(number), for unary plus.
//
// A host adds to them with natives of these names, which are looked up for its own (`Foreign`) types:
// `get$name`(object), `set$name`(object, value), `index$get`(object, index), `index$set`(object, index, value),
// an operator's symbol (`+`, `+=`, `==`), `to_string`(object) and `to_debug`(object).

#include "troupe/vm/language.hpp"
#include "troupe/vm/machine.hpp"
#include "troupe/vm/native.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::rhai {

/// How a closure's name starts.
inline constexpr std::string_view closure_prefix = "anon$";

/// It has no state. In a `Fault`, it and the library use the VM's codes, and `PropertyNotFound`, `IndexingType`,
/// `NotIterable`, `StringBounds`, `BitFieldBounds`, `InvalidJson` and `NestingLimit`. Of the compiler's codes,
/// `catch` knows `VariableNotFound`, `ModuleNotFound` and `Syntax`; any other is Rhai's `ErrorRuntime`.
/// The `variable`, `function` or `module` of a caught error is the first name that its message has in backquotes.
[[nodiscard]] const vm::Language& language();

/// Everything but the functions that are built into the language (`Fn`, `call`, `curry`, `eval`, `is_def_fn`,
/// `is_def_var`, `is_shared`) and `get_fn_metadata_list`, which belong to the compiler.
void add_standard_library(vm::Natives& natives);

/// What `to_string` and `to_debug` give, during a run. They charge `machine`, and throw a `Fault` past a limit.
[[nodiscard]] std::string display_text(vm::Machine& machine, const vm::Value& value);
[[nodiscard]] std::string debug_text(vm::Machine& machine, const vm::Value& value);

/// The same outside a run. They never fail: a text longer than `max_bytes` is cut, and ends in "...". A host's own
/// types are shown by name.
[[nodiscard]] std::string display_text(const vm::Value& value, std::size_t max_bytes = Limits{}.value_bytes);
[[nodiscard]] std::string debug_text(const vm::Value& value, std::size_t max_bytes = Limits{}.value_bytes);

} // namespace troupe::rhai
