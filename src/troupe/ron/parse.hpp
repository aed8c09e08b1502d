#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <cstdint>
#include <expected>

namespace troupe::ron {

/// Values are copied, written and destroyed by recursion, so no setting of `Limits::nesting` allows more than this.
inline constexpr std::uint64_t deepest_nesting = 1'024;

/// Reads a whole document, in linear time. The value does not refer to `file`, but its spans are places in it.
/// The first error ends the reading; its code is `RonSyntax`, `InvalidUtf8` or `NestingLimit` (`limits.nesting`).
[[nodiscard]] std::expected<Value, Diagnostic> parse(const SourceFile& file, const Limits& limits = {});

} // namespace troupe::ron
