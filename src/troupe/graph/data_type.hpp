#pragma once

// The types of a graph's ports, and the values that a graph can state without computing them.

#include "troupe/base/math.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace troupe::graph {

/// `Any` holds a value of one of the six types before it, or nil.
enum class DataType : std::uint8_t { Flow, Bool, Int, Float, String, Vec3, Entity, Any };

/// "Flow", "Bool" and so on.
[[nodiscard]] std::string_view name_of(DataType type);

/// Whether a wire may lead from an output of type `from` to an input of type `to`.
[[nodiscard]] bool fits(DataType from, DataType to);

using Nil = std::monostate;

/// What an input takes when it has no wire.
using Literal = std::variant<Nil, bool, std::int64_t, double, std::string, Vec3>;

/// `Any` for nil.
[[nodiscard]] DataType type_of(const Literal& literal);

/// The value as an input of type `to` receives it, or nothing if it does not convert. For an Entity input a String
/// stays a String, since the name is looked up only when the action runs.
[[nodiscard]] std::optional<Literal> convert_literal(const Literal& literal, DataType to);

/// What `Log` writes for it: `nil`, `3`, `3.0`, `(1.0, 2.5, 3.0)`.
[[nodiscard]] std::string text_of(const Literal& literal);

} // namespace troupe::graph
