#pragma once

// What flows along a data wire while a graph runs.

#include "troupe/base/entity.hpp"
#include "troupe/base/math.hpp"
#include "troupe/graph/data_type.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>

namespace troupe::graph {

/// In the order of the WASM ABI's tags.
using Value = std::variant<Nil, bool, std::int64_t, double, std::string, Vec3, Entity>;

/// Those that an instance has set, be it to nil.
using Variables = std::map<std::string, Value, std::less<>>;

[[nodiscard]] Value value_of(const Literal& literal);

/// `Any` for nil.
[[nodiscard]] DataType type_of(const Value& value);

/// The value as an input of type `to` receives it, or nothing if it does not convert. For an Entity input a String
/// stays a String, since the name is looked up only when the action runs.
[[nodiscard]] std::optional<Value> convert(const Value& value, DataType to);

/// What `Log` writes for it: `nil`, `3`, `3.0`, `(1.0, 2.5, 3.0)`, `Entity(7)`.
[[nodiscard]] std::string text_of(const Value& value);

} // namespace troupe::graph
