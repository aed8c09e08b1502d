#pragma once

// A function that uses `eval`, `is_def_var` or `f!()` cannot settle its names while compiling, so it keeps its
// variables in a *scope*: a value that is `()`, or an array of the latest variable and the scope before it. A scope is
// never changed, only extended, so a block ends by dropping its own and a closure captures one by copying it.

#include "troupe/vm/machine.hpp"

#include <string_view>
#include <vector>

namespace troupe::rhai {

/// The items of a scope's array.
enum ScopeItem : std::uint8_t { ScopeName, ScopeCell, ScopeIsConstant, ScopeRest, ScopeItemCount };

struct ScopeEntry {
    /// Null if there is no such variable.
    const vm::Value* cell = nullptr;
    bool is_constant = false;
};

/// The latest variable of that name. Charges `machine` for the search.
[[nodiscard]] ScopeEntry find_in_scope(vm::Machine& machine, const vm::Value& scope, std::string_view name);

[[nodiscard]] std::vector<std::string_view> names_in_scope(const vm::Value& scope);

} // namespace troupe::rhai
