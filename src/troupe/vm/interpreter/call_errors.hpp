#pragma once

#include "troupe/vm/machine.hpp"

#include <span>

namespace troupe::vm {

/// Says why nothing called `name` takes these arguments: a type, their number, or the name itself.
/// `first` is null if there are none.
[[noreturn]] void fail_no_function(Machine& machine, const Value& name, const Value* first, std::span<const Value> rest,
                                   bool as_method);

[[noreturn]] void fail_closure_arity(const Fn& closure, std::size_t given);

} // namespace troupe::vm
