#pragma once

// Questions about what a function may come to do, answered from its IR.

#include "troupe/vm/program.hpp"
#include "troupe/vm/runner.hpp"

#include <functional>
#include <optional>

namespace troupe::rhai {

using NodeTest = std::function<bool(const vm::Node&)>;

/// Whether `test` holds for `node` or one below it.
[[nodiscard]] bool has_node(const vm::Node& node, const NodeTest& test);

/// Whether it holds for a node of `function`, or of one that it leads to by direct calls, methods and closures.
[[nodiscard]] bool reaches_node(const vm::Function& function, const NodeTest& test);

/// For a script that has never had a node that `may_make_function`. Nothing if a native may call back into it.
[[nodiscard]] std::optional<vm::Reach> reach_of(const vm::Function& function);

/// Whether the node may give a new closure or function pointer, or runs code that is not known until then.
[[nodiscard]] bool may_make_function(const vm::Node& node);

} // namespace troupe::rhai
