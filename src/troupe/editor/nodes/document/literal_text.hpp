#pragma once

// A literal as the text of a field.

#include "troupe/graph/data_type.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor::nodes {

/// With all its digits. A String is in quotes unless the field is for text alone.
[[nodiscard]] std::string field_text(const graph::Literal& literal, graph::DataType field);

/// The reverse; nothing if the field cannot take it. In a field for `Any`, what reads as nothing else is a String.
[[nodiscard]] std::optional<graph::Literal> parse_field(std::string_view text, graph::DataType field);

} // namespace troupe::editor::nodes
