#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/ron/value.hpp"
#include "troupe/ron/visitor.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::ron {

enum class Style : std::uint8_t {
    /// One line: `(a: 1, b: [2, 3])`.
    Compact,
    /// A line for each field, list item and map entry, so that one edit changes one line. Tuples stay on theirs.
    Pretty,
};

/// Whether `text` can be written as the name of a field, struct or variant, with `r#` before it if need be.
[[nodiscard]] bool is_name(std::string_view text);

/// Text that `parse` reads back as an equal value, in any locale. It has no final newline.
/// Invalid UTF-8 in a string becomes U+FFFD, so that the text can always be read.
[[nodiscard]] std::string write(const Value& value, Style style = Style::Compact);

/// The text of the one value that `produce` gives to its visitor, with no tree in between.
[[nodiscard]] std::string write(FunctionRef<void(Visitor&)> produce, Style style = Style::Compact);

/// The tree of the one value that `produce` gives to its visitor.
[[nodiscard]] Value build(FunctionRef<void(Visitor&)> produce);

} // namespace troupe::ron
