#pragma once

// The natives through which a host gives its own types properties, indexers, operators and text.

#include "troupe/rhai/library/registry.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace troupe::rhai::library {

/// The native of that name that takes these arguments and names the type of a `Foreign` one among them, or null.
[[nodiscard]] const vm::Native* find_host_native(Machine& machine, std::string_view name, const Value& first,
                                                 std::span<const Value> rest);

/// Calls that native, if there is one. It may change `first`, and move from `rest`.
std::optional<Value> call_host(Machine& machine, std::string_view name, Value& first, std::span<Value> rest);

} // namespace troupe::rhai::library
