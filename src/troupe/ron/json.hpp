#pragma once

#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <expected>

namespace troupe::ron {

/// Reads JSON into values that know their places: an object is a `Map`, an array a `List`, and `null` is `None`.
/// The first error ends the reading; its code is `JsonSyntax`, `InvalidUtf8` or `NestingLimit`.
[[nodiscard]] std::expected<Value, Diagnostic> parse_json(const SourceFile& file);

} // namespace troupe::ron
