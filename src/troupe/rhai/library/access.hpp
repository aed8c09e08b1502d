#pragma once

// Properties and indexing, for the types that the VM leaves to the language. See `vm::Language`.

#include "troupe/rhai/library/registry.hpp"

namespace troupe::rhai::library {

[[nodiscard]] Value get_property(Machine& machine, const Value& base, const String& name);
/// Null unless the library has that property.
[[nodiscard]] const vm::Native* library_getter(Type type, std::string_view name);
bool set_property(Machine& machine, Value& base, const String& name, Value value);

[[nodiscard]] Value get_item(Machine& machine, const Value& base, const Value& index);
void set_item(Machine& machine, Value& base, const Value& index, Value value);

/// Fails unless `tag` fits in 32 bits.
void set_tag(Value& value, std::int64_t tag);

} // namespace troupe::rhai::library
