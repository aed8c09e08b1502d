#pragma once

#include "troupe/rhai/library/registry.hpp"

namespace troupe::rhai::library {

/// `Language::next`: over strings, BLOBs, and what `range`, `chars` and `bits` return.
bool next_item(const Value& iterable, Value& cursor, Value& item);

} // namespace troupe::rhai::library
