#pragma once

#include "troupe/rhai/library/registry.hpp"
#include "troupe/vm/objects.hpp"

namespace troupe::rhai::library {

/// `Language::next`: over strings, BLOBs, and what `range`, `chars` and `bits` return.
bool next_item(const Value& iterable, Value& cursor, Value& item);

/// Whether both are what `range`, `chars` or `bits` return, made from the same arguments. No script can ask this.
[[nodiscard]] bool are_same_iterables(const vm::ForeignData& left, const vm::ForeignData& right);

} // namespace troupe::rhai::library
