#pragma once

// Questions about what a function may come to do, answered from its IR.

#include "troupe/vm/program.hpp"

#include <functional>

namespace troupe::rhai {

using NodeTest = std::function<bool(const vm::Node&)>;

/// Whether `test` holds for `node` or one below it.
[[nodiscard]] bool has_node(const vm::Node& node, const NodeTest& test);

/// Whether it holds for a node of `function`, or of one that it leads to by direct calls, methods and closures.
[[nodiscard]] bool reaches_node(const vm::Function& function, const NodeTest& test);

/// Whether the node may give a new closure or function pointer, or runs code that is not known until then.
[[nodiscard]] bool may_make_function(const vm::Node& node);

} // namespace troupe::rhai
